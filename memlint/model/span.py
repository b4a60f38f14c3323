"""Positions in a text."""

from msgspec import Struct


class Span(Struct, frozen=True, array_like=True, gc=False):
    """Character offsets into a document's text; `end` is exclusive."""

    start: int
    end: int

    def covers(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end
