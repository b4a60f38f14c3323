"""What a freshness signal is, for the packs that add one."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

if TYPE_CHECKING:
    from memlint.freshness.ages import NoteAge
    from memlint.memory.memory import Memory


class Reading(Struct, frozen=True):
    fresh: bool
    detail: str  # a clause for the finding, such as "`api.service` is running"


class Signal(Struct, frozen=True):
    """`read` gets all the notes that would be stale, so that it can ask about them at once.

    It gives one result for each, in order: None where the note names nothing that it can check.
    """

    name: str
    read: Callable[["Memory", Sequence["NoteAge"]], Iterable[Reading | None]]
