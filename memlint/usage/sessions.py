"""Transcripts gathered into sessions, and which of those belong to a project or a store."""

import os
from collections.abc import Iterable
from functools import cache, cached_property
from pathlib import Path

from msgspec import Struct

from memlint.memory.host_settings import project_slug
from memlint.memory.project import Project
from memlint.memory.store import Store
from memlint.usage.calls import slug_of, stand_in_for, unstated_folder
from memlint.usage.history import StoredTranscript


class PastSession(Struct, eq=False):
    """A main thread with its subagents. `transcripts[0]` is the one that began first."""

    id: str
    transcripts: list[StoredTranscript]
    first: float
    last: float

    @property
    def host(self) -> str:
        return self.transcripts[0].host

    @property
    def skipped(self) -> int:
        # A transcript that the host moved or compressed is on record under both names.
        by_name = {os.path.basename(t.path).partition(".")[0]: t.skipped for t in self.transcripts}
        return sum(by_name.values())


def gather(transcripts: Iterable[StoredTranscript]) -> list[PastSession]:
    """Oldest first, so that an original comes before its forks."""
    dated = sorted((t for t in transcripts if t.first), key=lambda t: t.first or 0)
    parents = {(t.host, t.session): t.parent for t in dated if t.parent}
    sessions: dict[tuple[str, str], PastSession] = {}
    for transcript in dated:
        key = (transcript.host, transcript.session)
        for _ in range(len(parents)):  # bounded, in case of a loop
            if key not in parents:
                break
            key = (transcript.host, parents[key])
        first = transcript.first or 0
        session = sessions.setdefault(key, PastSession(key[1], [], first, first))
        session.transcripts.append(transcript)
        session.last = max(session.last, transcript.last or 0)
    return sorted(sessions.values(), key=lambda session: (session.first, session.last, session.id))


class Membership:
    """Decides by where a session was started."""

    def __init__(self, project: Project, sessions: list[PastSession]) -> None:
        self._project = project
        self._sessions = sessions
        self._main = str(project.main)
        self._slug = project_slug(project.main)

    @cached_property
    def checkouts(self) -> set[str]:
        """Every folder that has stood for the project's root."""
        transcripts = [t for session in self._sessions for t in session.transcripts]
        roots = {str(self._project.root), self._main}
        roots.update(t.checkout for t in transcripts if t.checkout and t.project == self._main)
        slugs = [self._slug, ""] if any(t.guest for t in transcripts) else [self._slug]
        return {*roots, *map(stand_in_for, roots), *map(unstated_folder, slugs)}

    @cached_property
    def of_project(self) -> list[PastSession]:
        below = () if self._project.is_everything else tuple(r + os.sep for r in self.checkouts)
        verdicts: dict[tuple[str | None, str | None], bool] = {}

        def belongs(transcript: StoredTranscript) -> bool:
            cwd, main = place = transcript.cwd, transcript.project
            if place not in verdicts:
                spellings = (cwd, os.path.realpath(cwd)) if cwd else ()
                inside = any(path in self.checkouts or path.startswith(below) for path in spellings)
                # A repository inside the project has a memory of its own.
                is_nested = main is not None and main.startswith(self._main + os.sep)
                verdicts[place] = main == self._main or (inside and not is_nested)
            slug = slug_of(transcript.path)
            # One named on the command line is meant for this project, unless it says otherwise.
            return verdicts[place] or slug == self._slug or (transcript.guest and not (cwd or slug))

        return [session for session in self._sessions if belongs(session.transcripts[0])]

    def of_store(self, store: Store) -> list[PastSession]:
        """The sessions that had the store at hand."""
        if store.scope == "user":
            return self._sessions
        slug = host_slug(store)
        if slug is None or slug == self._slug:
            found = self.of_project
        else:
            found = [s for s in self._sessions if slug in _slugs(s.transcripts[0])]
        # No other host is told of Claude Code's own memory folder.
        return [session for session in found if slug is None or session.host == "claude"]


def host_slug(store: Store) -> str | None:
    """The project's name in `projects/<slug>/memory`, if the store is such a folder."""
    root = store.root
    return (
        root.parent.name if (root.name, root.parent.parent.name) == ("memory", "projects") else None
    )


def _slugs(transcript: StoredTranscript) -> tuple[str, str]:
    return slug_of(transcript.path), _cached_slug(transcript.project or transcript.cwd or "")


@cache
def _cached_slug(folder: str) -> str:
    return project_slug(Path(folder))
