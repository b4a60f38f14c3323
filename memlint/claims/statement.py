"""A statement, and two that bear on each other."""

import datetime
from bisect import bisect_right

from msgspec import Struct
from msgspec.structs import replace

from memlint.claims.relation import Relation
from memlint.memory.document import Document
from memlint.memory.entry import Entry, entries
from memlint.model.span import Span
from memlint.state.answers import decision_id


class Statement(Span, frozen=True):
    text: str
    context: tuple[str, ...] = ()
    """What it stands under, outermost first: title and headings, or a graph's entity."""
    leads: tuple[str, ...] = ()
    """The prose that leads up to it: a lead-in, parent items, its paragraph's first sentence."""
    date: datetime.date | None = None
    """The date that it opens with, or else its entry's latest. Never a file's time."""
    entity: str | None = None
    target: str = ""
    """The page that an index line summarises."""


class Located(Struct, frozen=True):
    document: Document
    statement: Statement

    @property
    def text(self) -> str:
        return self.statement.text

    @property
    def entry(self) -> Entry | None:
        found = entries(self.document)
        after = bisect_right(found, self.statement.start, key=lambda entry: entry.start)
        return found[after - 1] if after and found[after - 1].covers(self.statement) else None


class Verdict(Struct, frozen=True, array_like=True):
    """How two statements relate where they stand. A proof holds for their subjects too."""

    relation: Relation
    """With the second statement as the later one."""
    reverse: Relation
    """With the first statement as the later one."""
    likely: bool
    """False if their headings leave it open whether they speak of one thing."""

    @property
    def is_conflict(self) -> bool:
        return self.relation.kind == "conflict"

    def unproven(self) -> "Verdict":
        return Verdict(
            replace(self.relation, proof=False), replace(self.reverse, proof=False), self.likely
        )


class Pair(Struct, frozen=True):
    """`b` is the later statement, if both have dates or both belong to one entity."""

    a: Located
    b: Located
    verdict: Verdict

    @property
    def id(self) -> str:
        """The same on every run, for as long as both texts stay in their files."""
        sides = ((s.document.path, s.statement.entity, s.text) for s in (self.a, self.b))
        return decision_id(*sides)


class Match(Struct, frozen=True):
    """A statement in memory, as the first side, against one sentence of a new text."""

    held: Located
    sentence: str
    verdict: Verdict

    @property
    def covers(self) -> bool:
        """Whether the statement in memory says all that the sentence does."""
        return self.verdict.likely and self.verdict.reverse.kind in ("duplicate", "refines")
