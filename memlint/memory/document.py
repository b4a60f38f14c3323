"""One memory file: read once, and parsed once, when first asked."""

import os
from collections.abc import Iterable
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Any

from memlint.formats.frontmatter import Frontmatter, parse_frontmatter
from memlint.formats.markdown import Markdown, may_nest_too_deep, parse_markdown
from memlint.formats.text import MEBIBYTE, Fault, Source, encoding_fault, read_bytes
from memlint.memory.store import Store
from memlint.model.finding import Finding, Fix, Related, Severity
from memlint.model.kinds import MARKDOWN_KINDS, Kind
from memlint.model.plan import Change, Edit, Removal, Step, splice
from memlint.model.span import Span

if TYPE_CHECKING:
    from memlint.formats.graph import Graph
    from memlint.memory.extract import Shelves

MAX_TEXT_BYTES = 8 * MEBIBYTE
MAX_GRAPH_BYTES = 256 * MEBIBYTE


class Document:
    """A file that cannot be read whole has a `fault`, and empty `data` and `text`."""

    def __init__(
        self, path: Path, kind: Kind, store: Store, content: bytes | Fault, shelves: "Shelves"
    ) -> None:
        self.path = path
        self.key = os.fsencode(path)  # its name in a cache
        self.kind = kind
        self.store = store
        self.aliases: list[Path] = []  # symlinks that lead to the same file
        self.fault = content if isinstance(content, Fault) else encoding_fault(content)
        self.data = content if isinstance(content, bytes) and not self.fault else b""
        self.shelves = shelves
        self.extracted: dict[object, Any] = {}

    def __repr__(self) -> str:
        return f"<{self.kind} {self.path}>"

    @cached_property
    def digest(self) -> bytes:
        """Changes whenever the content or the kind does."""
        digest = sha256(f"{self.kind} {self.fault}".encode())
        digest.update(self.data)
        return digest.digest()[:16]

    @cached_property
    def source(self) -> Source:
        return Source(self.data)

    @cached_property
    def text(self) -> str:
        """The whole file, with no BOM and `\\n` line ends. Every span indexes this."""
        return self.source.text

    @cached_property
    def frontmatter(self) -> Frontmatter:
        return parse_frontmatter(self.text) if self.kind in MARKDOWN_KINDS else Frontmatter()

    @cached_property
    def markdown(self) -> Markdown:
        if self.kind not in MARKDOWN_KINDS:
            return Markdown()
        return parse_markdown(self.text, self.frontmatter.end)

    @property
    def too_deep(self) -> bool:
        return may_nest_too_deep(self.data) and self.markdown.too_deep

    @cached_property
    def graph(self) -> "Graph":
        from memlint.formats.graph import parse_graph

        return parse_graph(self.text if self.kind is Kind.GRAPH else "")

    def __getitem__(self, span: Span) -> str:
        return self.text[span.start : span.end]

    def line_of(self, span: Span) -> int:
        return self.source.position(span.start)[0]

    def line(self, number: int) -> Span:
        """A line, counted from 1, without its line end."""
        starts = self.source.line_starts
        number = min(number, len(starts))
        return Span(
            starts[number - 1], starts[number] - 1 if number < len(starts) else len(self.text)
        )

    def whole_lines(self, span: Span) -> Span:
        """The lines that a span touches, with the last one's line end."""
        end = self.text.find("\n", max(span.start, span.end - 1)) + 1
        return Span(self.text.rfind("\n", 0, span.start) + 1, end or len(self.text))

    def finding(
        self,
        span: Span | None,
        message: str,
        *,
        severity: Severity | None = None,
        related: Iterable[Related] = (),
        fix: Fix | None = None,
        cause: str = "",
    ) -> Finding:
        """A finding at a span, or with None, about the file as a whole."""
        start = self.source.position(span.start) if span else (1, 1)
        end = self.source.position(span.end) if span else (1, 1)
        return Finding(self.path, message, *start, *end, severity, tuple(related), fix, cause)

    def related(self, span: Span, message: str = "") -> Related:
        return Related(self.path, self.line_of(span), message)

    def edit(self, span: Span, replacement: str = "") -> Edit:
        """Replace a span, in the file's own line ends."""
        start, end = self.source.byte_offset(span.start), self.source.byte_offset(span.end)
        return Edit(self.path, start, end, self.source.encode(replacement))

    def append(self, lines: str) -> Edit:
        """Add whole lines at the end of the file."""
        separator = "\n" if self.text and not self.text.endswith("\n") else ""
        return self.edit(Span(len(self.text), len(self.text)), separator + lines)

    def cut(self, span: Span) -> tuple[Edit, Removal]:
        """Remove the lines that a span touches, and keep them for the archive."""
        edit = self.edit(self.whole_lines(span))
        before = self.data[: edit.start].rstrip(b"\r\n").rpartition(b"\n")[2]
        return edit, Removal("text", self.path, self.data[edit.start : edit.end], before)

    def removal(self) -> Removal:
        """The whole file, for the archive."""
        return Removal("file", self.path, self.data)

    def change(
        self, edits: Iterable[Edit], step: Step = Step.EDIT, keep_mtime: bool = True
    ) -> Change:
        return Change(self.path, self.data, splice(self.data, edits), step, keep_mtime)


def read_content(path: Path, kind: Kind) -> bytes | Fault:
    content = read_bytes(path, MAX_GRAPH_BYTES if kind is Kind.GRAPH else MAX_TEXT_BYTES)
    # Discovery hands over a folder only when it could not go into it.
    if isinstance(content, Fault) and os.path.isdir(path):
        if not os.access(path, os.R_OK | os.X_OK):
            return Fault("permission to list this folder is denied")
        if path.is_symlink():
            return Fault("it is a symlink loop, to a folder that holds it")
    return content
