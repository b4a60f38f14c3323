"""One transcript as a reader sees it: a stream of typed records that can be resumed."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Protocol, TypeVar

from msgspec import Struct, json, structs
from stringzilla import count, find

from memlint.model.environment import Environment
from memlint.usage.calls import Call, Outcome
from memlint.usage.jsonl import (
    UNDECODABLE,
    Block,
    blocks,
    line_at,
    malformed_lines,
    open_stream,
    positions,
    salvage,
)
from memlint.usage.peeking import first_string, outer_time
from memlint.usage.relevance import hints_at_memory, is_memory_folder

T = TypeVar("T")

_LONGEST_WAIT = 4 << 20  # bytes after a call within which its outcome may still be written


class Bookmark(Struct):
    """Where the next run starts, and what a reader would by then have learned."""

    offset: int = 0
    lines: int = 0
    skipped: int = 0
    cwd: str | None = None


class Session(Struct):
    id: str | None = None
    parent: str | None = None  # the session that a subagent works for, if it has its own id
    cwd: str | None = None
    first: float | None = None
    last: float | None = None

    def include(self, time: float | None) -> None:
        """Widen the session to this time. Records are not always in order."""
        if time:
            self.first, self.last = min(time, self.first or time), max(time, self.last or time)


class Transcript:
    """A reader fills in `session`, and keeps `cwd` current if its calls do not say where.

    When it is `selective`, only calls that may concern memory are wanted.
    """

    def __init__(
        self,
        path: Path,
        session: Session | None = None,
        bookmark: Bookmark | None = None,
        selective: bool = False,
    ) -> None:
        self.path = path
        self.selective = selective
        self.session = session or Session()
        self._start = bookmark or Bookmark()
        self._end = structs.replace(self._start)
        self.cwd = self._start.cwd
        self.line = 0  # of the record in hand
        self.has_marks = False
        self.fields: dict[str, str] = {}
        self.awaiting: dict[str, Bookmark] = {}
        self._record_offset = self._start.offset
        self._skipped: set[int] = set()

    def records(
        self,
        shape: type[T],
        marks: Sequence[bytes],
        outcome_mark: bytes | None = None,
        fields: Sequence[str] = (),
        subject: re.Pattern[bytes] | None = None,
    ) -> Iterator[T]:
        """Decode the lines that hold one of `marks`, or `outcome_mark` while one is awaited.

        The first string under each key in `fields` is put in `self.fields` on the way. A mark at
        which `subject` matches may be passed over, if its first group has no hint of memory.
        """
        decode = json.Decoder(shape).decode
        offset, lines = self._start.offset, self._start.lines
        with open_stream(self.path, offset) as stream:
            for block, end in blocks(stream):
                self._note_fields(block, end, fields)
                view = memoryview(block)
                first_line, counted = lines + 1, 0
                hits = self._hits(block, end, marks, subject)
                for start, stop in self._marked_lines(block, end, hits, outcome_mark):
                    lines += count(block, b"\n", counted, start)
                    self.line, self._record_offset, counted = lines + 1, offset + start, start
                    try:
                        record = decode(view[start:stop])
                    except UNDECODABLE:
                        yield from self._salvage(bytes(view[start:stop]), shape)
                    else:
                        yield record
                lines += count(block, b"\n", counted, end)
                offset += end
                is_whole = block[end - 1] == ord("\n")
                in_block = lines - first_line + 1 if is_whole else 1
                self._skipped.update(first_line + n for n in malformed_lines(block, end, in_block))
                if is_whole:
                    self._end = Bookmark(offset, lines, cwd=self.cwd)

    def document(self, shape: type[T]) -> Iterator[T]:
        """Decode a file that is one JSON document. It is read again whenever it changes."""
        self.line = 1
        data = self.path.read_bytes()
        try:
            yield json.decode(data, type=shape)
        except UNDECODABLE:
            yield from self._salvage(data, shape)

    def await_outcome(self, call: str) -> None:
        self.awaiting[call] = Bookmark(self._record_offset, self.line - 1, cwd=self.cwd)

    @property
    def skipped(self) -> int:
        return self._start.skipped + len(self._skipped)

    def bookmark(self) -> Bookmark:
        """The end of the last whole line, or the first recent call that has no outcome yet."""
        recent = [b for b in self.awaiting.values() if self._end.offset - b.offset < _LONGEST_WAIT]
        place = min([self._end, *recent], key=lambda bookmark: bookmark.offset)
        skipped = self._start.skipped + sum(line <= place.lines for line in self._skipped)
        return structs.replace(place, skipped=skipped)

    def _hits(
        self, block: Block, end: int, marks: Sequence[bytes], subject: re.Pattern[bytes] | None
    ) -> list[int]:
        hits = sorted([hit for mark in marks for hit in positions(block, end, mark)])
        self.has_marks |= bool(hits)
        cwd = self.session.cwd or self.fields.get("cwd")
        if subject is None or not self.selective or is_memory_folder(cwd):
            return hits
        match = subject.match
        return [
            hit
            for hit in hits
            if not (found := match(block, hit)) or hints_at_memory(found[1] or b"")
        ]

    def _marked_lines(
        self, block: Block, end: int, hits: list[int], outcome_mark: bytes | None
    ) -> Iterator[tuple[int, int]]:
        stop = 0
        for hit in [*hits, end]:
            while stop <= hit:
                position = -1
                if self.awaiting and outcome_mark:
                    position = find(block, outcome_mark, stop, hit)
                if position < 0:
                    if hit == end:
                        return
                    position = hit
                start, stop = line_at(block, position, end)
                yield start, stop

    def _salvage(self, line: bytes, shape: type[T]) -> Iterator[T]:
        objects, is_all = salvage(line)
        if not is_all:
            self._skipped.add(self.line)
        for data in objects:
            try:
                yield json.decode(data, type=shape)
            except UNDECODABLE:
                self._skipped.add(self.line)

    def _note_fields(self, block: Block, end: int, keys: Sequence[str]) -> None:
        for key in keys:
            if key not in self.fields and (value := first_string(block, end, key)):
                self.fields[key] = value
        if self.session.first is None:
            self.session.include(outer_time(block, end, last=False))
        self.session.include(outer_time(block, end, last=True))


class TranscriptReader(Protocol):
    """Reads one host's transcripts. It is sent to other processes, so it must be picklable."""

    name: str

    def folders(self, environment: Environment) -> list[Path]:
        """Where the host keeps transcripts, at any depth."""

    def recognises(self, path: Path, head: bytes) -> bool:
        """Whether a `.json`, `.jsonl` or `.jsonl.zst` file that begins so is this host's."""

    def read(self, transcript: Transcript) -> Iterator[Call | Outcome]:
        """Yield calls and outcomes in order, and have `transcript.session` filled in by the end."""
