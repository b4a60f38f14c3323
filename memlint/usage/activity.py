"""What sessions did beyond memory: the files that they changed, and the commands that they ran."""

import os
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from msgspec import Struct

from memlint.memory.project import Project
from memlint.model.environment import Environment
from memlint.usage.calls import Call, Use
from memlint.usage.events import Collector, absolute_path
from memlint.usage.history import StoredTranscript, open_history
from memlint.usage.intake import reader_for
from memlint.usage.peeking import parse_time
from memlint.usage.scan import scan, shell_variables, transcripts_under
from memlint.usage.sessions import Membership, gather
from memlint.usage.transcript import Transcript, TranscriptReader


class PastAction(Struct, frozen=True):
    """A shell command or an edit that a session attempted. It has one of `command` and `path`."""

    command: str | None
    path: Path | None
    cwd: str | None
    time: datetime | None
    session: str
    transcript: Path
    line: int
    id: str = ""  # the same in a fork's copy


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


def project_transcripts(
    project: Project, folders: Sequence[Path], since: float
) -> Iterator[tuple[str, StoredTranscript]]:
    """Those that were scanned, each with its session's id. An original comes before its forks."""
    with open_history(project.environment, guests=bool(folders)) as history:
        sessions = gather(history.transcripts(folders))
    for session in Membership(project, sessions).of_project:
        if session.last >= since:
            yield from ((session.id, transcript) for transcript in session.transcripts)


def actions_in(
    path: Path, session: str, reader: TranscriptReader, home: str
) -> Iterator[PastAction]:
    transcript = Transcript(path)
    with suppress(OSError):
        for call in reader.read(transcript):
            if isinstance(call, Call) and call.use in (Use.SHELL, Use.WRITE):
                edited = call.use is Use.WRITE and absolute_path(call.subject, call.cwd, home)
                time = parse_time(call.time)
                checksum = zlib.crc32((edited or call.subject).encode(errors="replace"))
                yield PastAction(
                    call.subject if call.use is Use.SHELL else None,
                    Path(edited) if edited else None,
                    call.cwd,
                    datetime.fromtimestamp(time, UTC) if time else None,
                    session,
                    path,
                    transcript.line,
                    f"{call.id or (session, path.name, transcript.line)}:{checksum:x}",
                )
