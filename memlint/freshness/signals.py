"""The built-in signals: named files, git activity on them, and named services."""

import os
from collections.abc import Iterator, Sequence

from msgspec import Struct

from memlint.codebase.comparison.notes import Note, as_note
from memlint.codebase.comparison.places import locate, places
from memlint.codebase.facts.history import Commit
from memlint.codebase.reading.mentions import mentions
from memlint.codebase.reading.stance import Stance
from memlint.freshness.ages import NoteAge
from memlint.freshness.services import services_running
from memlint.freshness.signal import Reading, Signal
from memlint.memory.document import Document
from memlint.memory.evidence import citations
from memlint.memory.memory import Memory
from memlint.model.wording import count

RECENT_DAYS = 30


class _Named(Struct):
    """The files and folders that a note names, less other notes."""

    present: list[str] = []
    gone: list[str] = []
    changes: list[tuple[Commit, str]] = []  # the last commit to each of those in the repository


def known_signals() -> list[Signal]:
    return [
        Signal("files", files_exist),
        Signal("git-activity", git_activity),
        Signal("systemd", services_running),
    ]


def files_exist(memory: Memory, notes: Sequence[NoteAge]) -> Iterator[Reading | None]:
    for note in notes:
        named = _named(memory, note)
        if named.gone:
            yield Reading(False, f"`{named.gone[0]}` is gone")
        elif number := len(named.present):
            all_of_them = f"the {number} paths that it names still exist"
            yield Reading(True, all_of_them if number > 1 else f"`{named.present[0]}` still exists")
        else:
            yield None


def git_activity(memory: Memory, notes: Sequence[NoteAge]) -> Iterator[Reading | None]:
    for note in notes:
        changes = _named(memory, note).changes
        if not changes:
            yield None
            continue
        commit, path = max(changes)
        days = max((memory.today - commit.day).days, 0)
        yield Reading(days <= RECENT_DAYS, f"`{path}` last changed {count(days, 'day')} ago")


def _named(memory: Memory, age: NoteAge) -> _Named:
    known = memory.shared(_remembered)
    key = (age.document, age.entry.start)
    if key not in known:
        known[key] = _look_up(memory, age)
    return known[key]


def _remembered(memory: Memory) -> dict[tuple[Document, int], _Named]:
    return {}


def _look_up(memory: Memory, age: NoteAge) -> _Named:
    note, named = as_note(memory, age.document), _Named()
    paths = {m.text: m for m in mentions(age.document).paths if age.entry.covers(m)}
    cited = [c for c in citations(age.document) if c.kind == "path" and age.entry.covers(c)]
    for text, span in ({c.target: c for c in cited} | paths).items():
        if text.endswith(".md"):
            continue
        if note and (path := locate(note.repo, note.bases, text)):
            named.present.append(path)
            named.changes += _last_change(note, path)
        elif text.startswith(("/", "~/")) and os.path.isfile(memory.environment.absolute(text)):
            named.present.append(text)
        elif (
            note
            and any(map(note.repo.history.removal, places(note.repo, note.bases, text)))
            and (text not in paths or note.stance_of(span) is not Stance.DENIED)
        ):
            named.gone.append(text)
    return named


def _last_change(note: Note, path: str) -> list[tuple[Commit, str]]:
    # Something in a top folder such as `src` changes every day.
    is_specific = "/" in path or path in note.repo.tree.files
    commit = note.repo.history.last_change(path) if is_specific else None
    return [(commit, path)] if commit and commit.size else []
