"""When each note was last known to be true."""

import os
from collections.abc import Sequence
from datetime import date, datetime
from pathlib import Path
from typing import Literal

from msgspec import Struct

from memlint.codebase.git import find_checkout
from memlint.codebase.repositories import Repositories
from memlint.memory.document import Document
from memlint.memory.entry import Entry, entries
from memlint.memory.extract import per_file
from memlint.memory.memory import Memory

Basis = Literal["validated", "updated", "committed", "written", "created", ""]


class NoteAge(Struct, frozen=True):
    """A note, or one entry of a longer page. With no date to go by, `since` is None."""

    document: Document
    entry: Entry
    type: str
    since: date | None
    basis: Basis


class _Stated(Struct, array_like=True):
    entry: Entry
    type: str
    validated: date | None
    updated: date | None
    created: date | None


@per_file(list[_Stated])
def _stated(document: Document) -> list[_Stated]:
    return [
        _Stated(
            entry,
            entry.text("type").strip("*_` ").casefold(),
            *(entry.date("last-validated"), entry.date("updated"), entry.date("created")),
        )
        for entry in entries(document)
        if not entry.retired
    ]


def ages(memory: Memory, documents: Sequence[Document]) -> list[NoteAge]:
    _stated.prepare(documents)
    notes = [(document, stated) for document in documents for stated in _stated(document)]
    own = [_own_date(stated, memory.today) for _, stated in notes]
    undated = {document for (document, _), dated in zip(notes, own, strict=True) if not dated}
    saved = _last_saved(memory, undated)
    found = []
    for (document, stated), dated in zip(notes, own, strict=True):
        created: tuple[date | None, Basis] = (stated.created, "created" if stated.created else "")
        # A page is saved for any of its entries, so an entry's own date says more.
        own_section = stated.entry.is_section and stated.created
        since, basis = dated or (None if own_section else saved.get(document)) or created
        found.append(NoteAge(document, stated.entry, stated.type, since, basis))
    return found


def _own_date(stated: _Stated, today: date) -> tuple[date, Basis] | None:
    """A date in the future is a slip, and must not keep a note fresh for ever."""
    dates: list[tuple[date | None, Basis]] = [
        (stated.validated, "validated"),
        (stated.updated, "updated"),
    ]
    return max(((d, basis) for d, basis in dates if d and (d - today).days <= 1), default=None)


def _last_saved(memory: Memory, documents: set[Document]) -> dict[Document, tuple[date, Basis]]:
    """A tracked file's time is that of the clone, so its last commit is asked instead."""
    by_store: dict[Path, list[Document]] = {}
    for document in documents:
        by_store.setdefault(document.store.root, []).append(document)
    saved: dict[Document, tuple[date, Basis]] = {}
    repos = memory.shared(Repositories)
    for root, held in by_store.items():
        checkout = find_checkout(root)
        repo = repos.at(checkout) if checkout else None
        if checkout and not (repo and repo.has_git):
            repos.own.weakened("git is missing or cannot read this repository")
            continue
        edited = repo.uncommitted_in(root) if repo else set()
        for document in held:
            path = repo and repo.relative(document.path)
            commit = repo.history.last_change(path) if repo and path else None
            if commit is None or path in edited:
                if day := _file_day(document.path, memory.environment.now):
                    saved[document] = (day, "written")
            elif commit.size:
                saved[document] = (commit.day, "committed")
    return saved


def _file_day(path: Path, now: datetime) -> date | None:
    try:
        moment = os.stat(path).st_mtime
        # Archives and package stores set every time to 1970 or 1980.
        return datetime.fromtimestamp(moment, now.tzinfo).date() if moment > 1e9 else None
    except (OSError, OverflowError, ValueError):
        return None
