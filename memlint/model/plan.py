"""A change to memory, worked out in full before any of it is written."""

from collections.abc import Iterable
from enum import IntEnum
from pathlib import Path
from typing import Literal

from msgspec import Struct


class Edit(Struct, frozen=True):
    """Replaces a range of a file's bytes."""

    path: Path
    start: int
    end: int
    replacement: bytes = b""


class Removal(Struct, frozen=True):
    """Something that leaves memory, with what `restore` needs to put it back."""

    kind: Literal["file", "text", "observation", "record"]
    path: Path
    content: bytes  # a file or passage as it was, or the JSON of an observation or a graph line
    # For text, the line that stood before it. For an observation, its entity with no observations.
    anchor: bytes = b""


class Action(Struct, frozen=True):
    """One decision and its reason, as the plan and the log show it."""

    kind: str
    path: Path
    reason: str
    text: str = ""
    entity: str | None = None
    removed: tuple[Removal, ...] = ()


class Step(IntEnum):
    """Files are written in this order, so that a crash leaves a spare and never a hole."""

    CREATE = 0
    INDEX = 1
    EDIT = 2
    REMOVE = 3


class Change(Struct, frozen=True):
    """A file's bytes as they were read and as they will be; None is no file."""

    path: Path
    before: bytes | None
    after: bytes | None
    step: Step = Step.EDIT
    keep_mtime: bool = False  # the host shows a note's mtime as its age


class Plan(Struct, frozen=True):
    """At most one change a file. Suggestions are shown and never carried out."""

    actions: tuple[Action, ...] = ()
    changes: tuple[Change, ...] = ()
    suggestions: tuple[Action, ...] = ()
    # Files that justify the plan without changing. If one moves, the plan is made again.
    premises: tuple[tuple[Path, bytes], ...] = ()


def splice(data: bytes, edits: Iterable[Edit]) -> bytes:
    """Apply edits that do not overlap; insertions at one place keep their order."""
    pieces = []
    position = 0
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
        if edit.start < position:
            raise ValueError(f"overlapping edits to {edit.path}")
        pieces += [data[position : edit.start], edit.replacement]
        position = edit.end
    return b"".join([*pieces, data[position:]])
