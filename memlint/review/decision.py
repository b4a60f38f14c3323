"""An open question about memory, and the answers that it can have."""

from enum import StrEnum
from typing import Literal

from msgspec import Struct

from memlint.gc.observations import Observation
from memlint.memory.document import Document
from memlint.memory.doubt import Page
from memlint.model.span import Span


class Choice(StrEnum):
    KEEP = "keep"
    REPLACE = "replace"
    REVALIDATE = "revalidate"
    ARCHIVE = "archive"
    NOT_A_CONFLICT = "not-a-conflict"
    PROMOTE = "promote"


class Side(Struct, frozen=True):
    """An observation, or a statement of a Markdown file with its entry if it has one."""

    document: Document
    span: Span
    text: str
    observation: Observation | None = None
    page: Page | None = None

    @property
    def entity(self) -> str | None:
        return self.observation.entity.name if self.observation else None


Topic = Literal[
    "conflict", "contested", "weakened", "provisional", "expired", "suggestion", "promotion"
]


class Decision(Struct, frozen=True):
    """The first side is the one in question."""

    id: str
    kind: Topic
    summary: str
    sides: tuple[Side, ...]

    @property
    def is_conflict(self) -> bool:
        return self.kind in ("conflict", "contested") and len(self.sides) > 1

    @property
    def is_marked(self) -> bool:
        """Whether the doubt is written in the entry, so that settling it changes the file."""
        return self.kind in ("contested", "weakened")

    @property
    def choices(self) -> dict[Choice, str]:
        """What each possible answer does."""
        if self.is_conflict:
            return self._conflict_choices()
        if self.kind == "promotion":
            return {
                Choice.KEEP: "leave it in the graph, and never promote it",
                Choice.PROMOTE: "give it a provisional entry in the wiki",
            }
        keep = "it is right: take the mark off" if self.is_marked else "leave it as it is"
        if self.sides[0].observation:
            return {Choice.KEEP: keep, Choice.ARCHIVE: "archive the observation"}
        return {
            Choice.KEEP: keep,
            Choice.REVALIDATE: "you have checked it: stamp it with today's date",
            Choice.ARCHIVE: "archive the entry",
        }

    def _conflict_choices(self) -> dict[Choice, str]:
        first, second = self.sides
        is_rewritten = second.observation and not first.observation
        choices = {
            Choice.KEEP: "the first is right: archive the second",
            Choice.REPLACE: "the second is right: "
            + ("write it in place of the first" if is_rewritten else "archive the first"),
        }
        if first.page:
            choices[Choice.REVALIDATE] = "as keep, and stamp the first with today's date"
        if first.page or first.observation:
            choices[Choice.ARCHIVE] = "archive the first" + ("'s whole entry" if first.page else "")
        return choices | {Choice.NOT_A_CONFLICT: "both are right: leave them"}
