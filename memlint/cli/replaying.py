"""Guards, replayed over past sessions. A transcript is judged again only when it has changed."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from msgspec import Struct

from memlint.config.schema import Guard
from memlint.memory.memory import Memory
from memlint.report.audit import Refusal, Replay
from memlint.session.replay import replay_guards
from memlint.usage.activity import PastAction, actions_in, project_transcripts

_CACHE_NAME = "replays"
_EXAMPLES_A_GUARD = 3


class _Source(Struct, frozen=True):
    path: Path
    host: str
    session: str
    stamp: tuple[int, int]  # size and mtime


class _Judged(Struct, array_like=True):
    """What the guards made of one transcript's actions, by id. It holds no command's text."""

    source: _Source
    times: dict[str, float | None]
    refused: list[dict[str, int]]  # for each guard, the lines


class _Cached(Struct):
    guards: tuple[Guard, ...]
    transcripts: list[_Judged]


class Replayer:
    def __init__(self, memory: Memory, folders: Sequence[Path], since: datetime | None) -> None:
        self._memory, self._folders = memory, folders
        self._since = since.timestamp() if since else 0
        self._guards = memory.project.config.guards
        self._readers = {reader.name: reader for reader in memory.plugins.transcript_readers()}

    def replays(self) -> list[Replay]:
        sources = list(self._sources())
        cached = self._memory.cache.load(_CACHE_NAME, _Cached)
        earlier = cached.transcripts if cached and cached.guards == self._guards else []
        known = {judged.source: judged for judged in earlier}
        fresh = {
            s.path: _Judged(s, {}, [{} for _ in self._guards]) for s in sources if s not in known
        }
        results = replay_guards(self._memory.project, self._noted_actions(list(fresh.values())))
        for number, result in enumerate(results):
            for action in result.refused:
                fresh[action.transcript].refused[number].setdefault(action.id, action.line)
        transcripts = [known.get(source) or fresh[source.path] for source in sources]
        if fresh:
            self._memory.cache.save(_CACHE_NAME, _Cached(self._guards, transcripts))
        actions = {
            action
            for judged in transcripts
            for action, time in judged.times.items()
            if time is None or time >= self._since
        }
        return [
            Replay(r.guard.name, *self._refusals(transcripts, n, actions), len(actions), r.problems)
            for n, r in enumerate(results)
        ]

    def _sources(self) -> Iterator[_Source]:
        for session, stored in project_transcripts(
            self._memory.project, self._folders, self._since
        ):
            with suppress(OSError):
                status = os.stat(stored.path)
                if stored.host in self._readers:
                    stamp = (status.st_size, status.st_mtime_ns)
                    yield _Source(Path(stored.path), stored.host, session, stamp)

    def _actions(self, source: _Source) -> Iterator[PastAction]:
        home = str(self._memory.environment.home)
        return actions_in(source.path, source.session, self._readers[source.host], home)

    def _noted_actions(self, transcripts: list[_Judged]) -> Iterator[PastAction]:
        for judged in transcripts:
            for action in self._actions(judged.source):
                judged.times.setdefault(action.id, action.time.timestamp() if action.time else None)
                yield action

    def _refusals(
        self, transcripts: list[_Judged], guard: int, actions: set[str]
    ) -> tuple[list[Refusal], list[PastAction]]:
        """Each refused action once, and the last few in full, from their transcripts."""
        found: dict[str, tuple[_Source, Refusal]] = {}
        for judged in transcripts:
            source = judged.source
            for action, line in judged.refused[guard].items():
                if action in actions and action not in found:
                    time = judged.times[action]
                    moment = datetime.fromtimestamp(time, UTC) if time else None
                    found[action] = source, Refusal(moment, source.session, source.path, line)
        latest = list(found)[-_EXAMPLES_A_GUARD:]
        sources = dict.fromkeys(found[action][0] for action in latest)
        examples = {a.id: a for source in sources for a in self._actions(source) if a.id in latest}
        return [refusal for _, refusal in found.values()], list(examples.values())
