"""What sessions did beyond memory: the files that they changed, and the commands that they ran."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from msgspec import Struct

from memlint.memory.project import Project
from memlint.model.environment import Environment
from memlint.usage.calls import Call, Use
from memlint.usage.events import Collector, absolute_path
from memlint.usage.history import open_history
from memlint.usage.intake import reader_for
from memlint.usage.scan import scan, shell_variables, transcripts_under
from memlint.usage.sessions import Membership, gather
from memlint.usage.transcript import Transcript, TranscriptReader, parse_time


class PastAction(Struct, frozen=True):
    """A shell command or an edit that a session attempted. It has one of `command` and `path`."""

    command: str | None
    path: Path | None
    cwd: str | None
    time: datetime | None
    session: str
    transcript: Path
    line: int


def take_in_session(
    environment: Environment, readers: list[TranscriptReader], transcript: Path
) -> list[Path]:
    """Add one session, subagents included, to the history. Gives the files that it changed."""
    places = [place for place in (transcript, transcript.with_suffix("")) if os.path.exists(place)]
    if not places:
        return []
    scan(environment, readers, places)
    changed: dict[str, None] = {}
    for path in (path for place in places for path in transcripts_under(place)):
        if reader := reader_for(path, readers):
            opened = Transcript(path)
            collector = Collector(opened, shell_variables(environment))
            collector.collect(reader.read(opened))
            writes = [e for e in collector.events() if e.use is Use.WRITE and not e.glob]
            changed.update(dict.fromkeys(event.subject for event in writes))
    return list(map(Path, changed))


def past_actions(
    project: Project,
    readers: list[TranscriptReader],
    folders: Sequence[Path] = (),
    since: datetime | None = None,
) -> Iterator[PastAction]:
    """Each action once, from the project's transcripts that were scanned and still exist."""
    with open_history(project.environment, guests=bool(folders)) as history:
        sessions = gather(history.transcripts(folders))
    by_host = {reader.name: reader for reader in readers}
    home = str(project.environment.home)
    seen: set[tuple[str, str]] = set()
    start = since.timestamp() if since else 0
    for session in Membership(project, sessions).of_project:
        for stored in session.transcripts:
            if stored.host not in by_host or session.last < start:
                continue
            transcript = Transcript(Path(stored.path))
            with suppress(OSError):
                for call in by_host[stored.host].read(transcript):
                    if not isinstance(call, Call) or call.use not in (Use.SHELL, Use.WRITE):
                        continue
                    time = parse_time(call.time)
                    path = call.use is Use.WRITE and absolute_path(call.subject, call.cwd, home)
                    key = (call.id, path or call.subject)
                    if (call.id and key in seen) or (time or start) < start:
                        continue
                    seen.add(key)
                    yield PastAction(
                        call.subject if call.use is Use.SHELL else None,
                        Path(path) if path else None,
                        call.cwd,
                        datetime.fromtimestamp(time, UTC) if time else None,
                        session.id,
                        transcript.path,
                        transcript.line,
                    )
