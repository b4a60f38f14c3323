"""`<!-- memlint: ignore[name] -->` and what it covers."""

import re
import sys
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from msgspec import Struct

from memlint.formats.markdown import Block
from memlint.lint.selection import matching
from memlint.memory.document import Document
from memlint.memory.extract import per_file
from memlint.model.finding import Finding
from memlint.model.rule import Rule
from memlint.model.span import Span

# Other linters' verbs are matched too, with no names, so that they are reported and not passed by.
_DIRECTIVE = (
    r"memlint: ?(?:(?P<verb>ignore(?:-file)?)\b ?(?:\[(?P<names>[^\]\n]{0,500})\])?|disable|noqa)"
)
_IN_COMMENT = re.compile(rf"(?i)<!--\s*{_DIRECTIVE}")
_IN_FRONTMATTER = re.compile(rf"(?i)# ?{_DIRECTIVE}.*")


class Ignore(Span, frozen=True):
    selectors: list[str]
    first_line: int
    last_line: int


class UnusedIgnore(Struct, frozen=True):
    document: Document
    comment: Ignore
    idle: list[str]  # its selectors whose rules ran and found nothing here
    unknown: list[str]  # those that name no rule


@per_file(list[Ignore])
def _ignores(document: Document) -> list[Ignore]:
    found = []
    for match in _IN_FRONTMATTER.finditer(document.text, 0, document.frontmatter.end):
        span = Span(*match.span())
        line = document.line_of(span)
        found.append(_ignore(span, match, line, line + _stands_alone(document, span)))
    blocks = [block for block in document.markdown.blocks if block.kind != "html"]
    starts = [block.start for block in blocks]
    for comment in document.markdown.comments:
        if directive := _IN_COMMENT.match(document.text, comment.start, comment.end):
            reach = _reach(document, comment, blocks, bisect_left(starts, comment.start))
            lines = (document.source.position(offset)[0] for offset in (reach.start, reach.end))
            found.append(_ignore(comment, directive, *lines))
    return found


def _ignore(span: Span, match: re.Match[str], first: int, last: int) -> Ignore:
    selectors = (match["names"] or "").replace(",", " ").split()
    if (match["verb"] or "").lower() == "ignore-file":
        first, last = 1, sys.maxsize
    return Ignore(span.start, span.end, selectors, first, last)


def _reach(document: Document, comment: Span, blocks: list[Block], following: int) -> Span:
    """A comment covers the block that it is in, or else the next; a heading covers its section."""
    previous = blocks[following - 1] if following else None
    start, end = comment.start, comment.end
    if previous and previous.end > comment.start:
        start, covered = previous.start, following - 1
    elif _stands_alone(document, comment):
        covered = following
        # At the top of a page or section, it also covers the title and the frontmatter.
        if not previous or (following == 1 and previous.kind == "heading" and previous.level == 1):
            start = 0
        elif previous.kind == "heading":
            start = previous.start
    else:
        return comment
    if covered < len(blocks):
        block = blocks[covered]
        end = max(end, block.end)
        for number in range(covered + 1, len(blocks)) if block.kind == "heading" else ():
            if blocks[number].kind == "heading" and blocks[number].level <= block.level:
                break
            end = blocks[number].end
    return Span(start, end)


def _stands_alone(document: Document, span: Span) -> bool:
    return not document.text[document.whole_lines(span).start : span.start].strip()


class Suppressions:
    def __init__(self, documents: Sequence[Document], rules: Sequence[Rule]) -> None:
        self._rules = rules
        self._comments = {
            document.path: (document, _ignores(document))
            for document in documents
            if b"emlint:" in document.data
        }
        self._matches: dict[str, set[str]] = {}
        self._used: set[tuple[Document, int, str]] = set()

    def hides(self, finding: Finding) -> bool:
        document, comments = self._comments.get(finding.path, (None, ()))
        hits = {
            (document, comment.start, selector)
            for comment in comments
            if document and comment.first_line <= finding.line <= comment.last_line
            for selector in comment.selectors
            if finding.name in self._names(selector)
        }
        self._used |= hits
        return bool(hits)

    def unused(self, ran: set[str]) -> Iterator[UnusedIgnore]:
        for document, comments in self._comments.values():
            for comment in comments:
                unknown = [selector for selector in comment.selectors if not self._names(selector)]
                idle = [
                    selector
                    for selector in comment.selectors
                    if selector not in unknown
                    and self._names(selector) <= ran
                    and (document, comment.start, selector) not in self._used
                ]
                if idle or unknown or not comment.selectors:
                    yield UnusedIgnore(document, comment, idle, unknown)

    def _names(self, selector: str) -> set[str]:
        if selector not in self._matches:
            self._matches[selector] = {rule.name for rule in matching(selector, self._rules)}
        return self._matches[selector]
