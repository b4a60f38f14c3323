"""How much of `MEMORY.md` Claude Code loads."""

from collections.abc import Iterable
from itertools import dropwhile

from msgspec import Struct

from memlint.config.schema import LimitSettings
from memlint.hosts.content import block_comments, loaded_lines
from memlint.memory.document import Document
from memlint.memory.extract import per_file
from memlint.model.kinds import Kind


class _Line(Struct, frozen=True, array_like=True, gc=False):
    number: int
    units: int  # UTF-16 code units, without the line end
    ending: int  # units in the line end
    size: int  # UTF-8 bytes
    blank: bool


class IndexFit(Struct, frozen=True):
    """An index as the host counts it."""

    lines: int
    units: int
    loaded_size: int  # UTF-8 bytes that reach the model
    first_lost: int | None  # the number in the file of the first line that is cut
    lost_lines: int


def index_fit(index: Document, limits: LimitSettings, addition: str = "") -> IndexFit:
    """Measure an index, as it would be with these whole lines appended."""
    lines = _counted_lines(index)
    if addition:
        ending = 2 if b"\r\n" in index.data else 1
        first = index.data.count(b"\n") + 1
        lines = lines + _count(enumerate(addition.split("\n"), first), ending)
    lines = _trimmed(lines)
    position = end = size = 0
    cut = None
    for place, line in enumerate(lines):
        # The carriage return of a line counts before the host looks for its line feed.
        end = position + line.units + (line.ending - 1 if line is not lines[-1] else 0)
        if cut is None and (place >= limits.index_lines or end > limits.index_units):
            cut = place
        if cut is None:
            size += line.size + 1
        position += line.units + line.ending
    if cut is None:
        return IndexFit(len(lines), end, size, None, 0)
    lost = _trimmed(lines[cut:])
    return IndexFit(len(lines), end, size or limits.index_units, lost[0].number, len(lost))


def index_has_room(index: Document, addition: str, limits: LimitSettings) -> bool:
    """Whether these lines, once appended, would load. A wiki's index has no limit."""
    return index.kind is not Kind.INDEX or index_fit(index, limits, addition).first_lost is None


@per_file(list[_Line])
def _counted_lines(index: Document) -> list[_Line]:
    # Removing a comment also turns CRLF into LF.
    crlf = b"\r\n" in index.data and not block_comments(index)
    return _count(loaded_lines(index), 2 if crlf else 1)


def _count(lines: Iterable[tuple[int, str]], ending: int) -> list[_Line]:
    return [
        _Line(
            number,
            len(text.encode("utf-16-le", "replace")) // 2,
            ending,
            len(text.encode(errors="replace")),
            not text.strip(),
        )
        for number, text in lines
    ]


def _trimmed(lines: list[_Line]) -> list[_Line]:
    kept = list(dropwhile(lambda line: line.blank, lines))
    while kept and kept[-1].blank:
        kept.pop()
    return kept
