"""Reading what is new in one transcript. This runs in worker processes, away from the database."""

import os
import zlib
from pathlib import Path

from msgspec import Struct

from memlint.usage.events import Collector, Event
from memlint.usage.jsonl import open_stream
from memlint.usage.transcript import Bookmark, Session, Transcript, TranscriptReader

_HEAD_BYTES = 64 << 10
_SEAL_BYTES = 256


class Progress(Struct):
    """How far a transcript has been read."""

    host: str
    session: Session
    bookmark: Bookmark
    seal: int  # a checksum of the bytes that were read, to tell an append from a rewrite


class Task(Struct):
    path: str
    size: int
    mtime: int
    host: str | None = None  # whose folder it lies in
    earlier: Progress | None = None

    @property
    def unread(self) -> int:
        return max(self.size - (self.earlier.bookmark.offset if self.earlier else 0), 0)


class Intake(Struct):
    task: Task
    progress: Progress
    skipped: int
    calls: list[str]  # ids whose stored events these replace
    events: list[Event]
    listed: list[tuple[tuple[str, ...], float]]


class Unreadable(Struct):
    path: str
    reason: str


def take_in(
    task: Task, readers: list[TranscriptReader], variables: dict[str, str]
) -> Intake | Unreadable | None:
    """None for a file that is no transcript."""
    path = Path(task.path)
    try:
        reader = reader_for(path, readers, task.host)
        if reader is None:
            return None
        earlier = task.earlier
        transcript = Transcript(path, selective=True)
        if earlier and earlier.bookmark.offset and earlier.seal == _seal(path, earlier.bookmark):
            transcript = Transcript(path, earlier.session, earlier.bookmark, selective=True)
        collector = Collector(transcript, variables)
        collector.collect(reader.read(transcript))
        if transcript.has_marks and not transcript.session.first:
            transcript.session.include(task.mtime / 1e9)
        if "\0" in (transcript.session.cwd or ""):  # no file system call would take it
            transcript.session.cwd = None
        bookmark = Bookmark() if path.suffix == ".zst" else transcript.bookmark()
        progress = Progress(reader.name, transcript.session, bookmark, _seal(path, bookmark))
    except FileNotFoundError:  # the host has just cleaned it up
        return None
    except OSError as error:
        return Unreadable(task.path, error.strerror or str(error))
    except Exception as error:  # one odd transcript, or a plugin's fault, must not cost the rest
        return Unreadable(task.path, f"{type(error).__name__}: {error}")
    calls = list(collector.calls) if earlier else []
    listed = list(collector.listed.items())
    return Intake(task, progress, transcript.skipped, calls, collector.events(), listed)


def reader_for(
    path: Path, readers: list[TranscriptReader], host: str | None = None
) -> TranscriptReader | None:
    """The reader whose folder holds the file, or else the one that knows it by its content."""
    # Hosts also keep settings and notes as `.json`.
    if host and path.suffix != ".json":
        return next(reader for reader in readers if reader.name == host)
    with open_stream(path) as stream:
        head = stream.read(_HEAD_BYTES)
    return next((reader for reader in readers if reader.recognises(path, head)), None)


def _seal(path: Path, bookmark: Bookmark) -> int:
    length = min(bookmark.offset, _SEAL_BYTES)
    with open(path, "rb", buffering=0) as stream:
        opening = stream.read(length)
        stream.seek(bookmark.offset - length, os.SEEK_SET)
        return zlib.crc32(opening + stream.read(length))
