"""What an entry's evidence points at."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from memlint.formats.text import read_bytes
from memlint.memory.document import MAX_TEXT_BYTES, Document
from memlint.memory.entry import entries
from memlint.memory.extract import per_file
from memlint.memory.fields import Field
from memlint.memory.outlines import outline, outside
from memlint.model.span import Span

_TOKEN = re.compile(r"`([^`\n]+)`|[^\s,;()\[\]\"'`]+")
_PATH = re.compile(
    r"(?P<path>[^:#*?<>{}$|=@]+\.[A-Za-z]\w{0,9})(?:(?::|#L)(?P<first>\d{1,9})(?:[-–]L?(?P<last>\d{1,9}))?.*|(?:::?|#).*)?"
)
_COMMIT = re.compile(r"(?i)\bcommits? `?([0-9a-f]{7,40})\b")
_HOST = re.compile(
    r"[\w.-]+\.(?:com|org|net|io|dev|ai|app|co|edu|gov|md|me|sh|rs|so|gg|tv|xyz|[a-z]{2})/"
)
_BARE_FILE = re.compile(
    r"[\w.-]+\.(?:py|tsx?|jsx|go|rs|rb|java|kt|cpp|cs|php|sql|toml|ya?ml|json|md|txt|cfg|ini|lock)"
)


class Citation(Span, frozen=True):
    """A file or commit that evidence names in plain text. Links are in the page's outline."""

    kind: Literal["path", "commit"]
    target: str
    first_line: int = 0
    last_line: int = 0


@per_file(list[Citation])
def citations(document: Document) -> list[Citation]:
    fields = {field.start: field for entry in entries(document) for field in entry.evidence}
    found = [citation for field in fields.values() for citation in _read(document, field)]
    return outside([*document.markdown.links, *outline(document).links], found) if found else []


def count_lines(path: Path) -> int | None:
    """How many lines a cited file has; None if it cannot be read."""
    data = read_bytes(path, MAX_TEXT_BYTES)
    return len(data.splitlines()) if isinstance(data, bytes) else None


def _read(document: Document, field: Field) -> Iterator[Citation]:
    text = document.text
    if text.startswith(("```", "~~~"), field.start):
        return
    for commit in _COMMIT.finditer(text, field.start, field.end):
        yield Citation(*commit.span(1), "commit", commit[1].lower())
    whole = (
        field.place == "frontmatter"
        and re.match(r"[\w.-]+/[^:,;]* ", field.text)
        and _PATH.fullmatch(field.text)
    )
    if whole and "." not in whole["path"].rpartition(" ")[0]:  # one path, with spaces in it
        yield _citation(field, whole)
        return
    for token in _TOKEN.finditer(text, field.start, field.end):
        written = token[1] or token[0].rstrip(".:")
        path = (
            len(written) < 300
            and "://" not in written
            and " " not in written
            and _PATH.fullmatch(written)
        )
        if (
            path
            and not _HOST.match(written)
            and ("/" in path["path"] or path["first"] or _BARE_FILE.fullmatch(path["path"]))
        ):
            start = token.start(1) if token[1] else token.start()
            yield _citation(Span(start, start + len(written)), path)


def _citation(span: Span, path: re.Match[str]) -> Citation:
    first = int(path["first"] or 0)
    return Citation(
        span.start,
        span.end,
        "path",
        path["path"].replace("\\", "/"),
        first,
        int(path["last"] or first),
    )
