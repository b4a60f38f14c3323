"""The built-in signals: named files, git activity on them, and named services."""

import os
from collections.abc import Iterator, Sequence

from msgspec import Struct

from memlint.codebase.comparison.notes import Note, project_note, repository
from memlint.codebase.comparison.places import places
from memlint.codebase.reading.mentions import mentions
from memlint.codebase.reading.stance import Stance
from memlint.codebase.repository import Repository
from memlint.freshness.ages import NoteAge
from memlint.freshness.services import services_running
from memlint.freshness.signal import Reading, Signal
from memlint.memory.evidence import citations
from memlint.memory.memory import Memory
from memlint.memory.outlines import outline
from memlint.model.wording import count

RECENT_DAYS = 30


class _Named(Struct):
    """The files and folders that a note names, less other notes."""

    here: list[str] = []
    elsewhere: list[str] = []
    gone: list[str] = []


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
        elif number := len(named.here) + len(named.elsewhere):
            verb = "exists" if number == 1 else "exist"
            yield Reading(True, f"the {count(number, 'path')} that it names still {verb}")
        else:
            yield None


def git_activity(memory: Memory, notes: Sequence[NoteAge]) -> Iterator[Reading | None]:
    repo = repository(memory)
    for note in notes:
        changes = [
            (commit, path)
            for path in _named(memory, note).here
            # Something in a top folder such as `src` changes every day.
            if ("/" in path or path in repo.tree.files)
            and (commit := repo.history.last_change(path))
            and commit.size
        ]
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
        known[key] = named = _Named()
        note = project_note(memory, age.document)
        for text in _spellings(age):
            if text.startswith(("/", "~/")) and os.path.isfile(memory.environment.absolute(text)):
                inside = repository(memory).relative(memory.environment.absolute(text))
                (named.here if inside else named.elsewhere).append(inside or text)
            elif note:
                _locate(repository(memory), note, text, named)
    return known[key]


def _remembered(memory: Memory) -> dict[object, _Named]:
    return {}


def _spellings(age: NoteAge) -> list[str]:
    document, entry = age.document, age.entry
    texts = [m.text for m in mentions(document).paths if entry.covers(m) and m.stance < Stance.GONE]
    texts += (c.target for c in citations(document) if c.kind == "path" and entry.covers(c))
    links = outline(document).links
    texts += (link.target for link in links if entry.covers(link) and not link.wikilink)
    return [text for text in dict.fromkeys(texts) if text and not text.endswith(".md")]


def _locate(repo: Repository, note: Note, text: str, named: _Named) -> None:
    candidates = places(repo, note.bases, text)
    found = [place for place in candidates if place in repo.tree or repo.exists(place)]
    if not found and candidates:
        found = repo.tree.ending_with(candidates[-1])
    if found:
        named.here.append(found[0])
    elif any(map(repo.history.removal, candidates)):
        named.gone.append(text)
