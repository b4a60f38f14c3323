"""What an audit finds."""

from collections import Counter
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path

from msgspec import Struct

from memlint.memory.document import Document
from memlint.memory.store import Store
from memlint.model.kinds import ENTRY_KINDS
from memlint.model.wording import count
from memlint.usage.calls import Use


class Verdict(StrEnum):
    NEVER_READ = "never-read"
    UPKEEP_ONLY = "upkeep-only"
    TOO_NEW = "too-new"
    NO_DATA = "no-data"
    READ = "read"
    ALWAYS_LOADED = "always-loaded"


class Window(Struct, frozen=True):
    """The evidence: `sessions` includes those of upkeep."""

    first: datetime | None
    last: datetime | None
    sessions: int
    upkeep_sessions: int
    skipped_lines: int

    @property
    def days(self) -> int:
        """Whole days, and at least one if there is any session."""
        if self.first is None or self.last is None:
            return 0
        return max(round((self.last - self.first).total_seconds() / 86_400), 1)

    def __str__(self) -> str:
        if self.first is None or self.last is None:
            return "no sessions"
        dates = f"{self.first.astimezone():%Y-%m-%d} to {self.last.astimezone():%Y-%m-%d}"
        return f"{count(self.sessions, 'session')} over {count(self.days, 'day')} ({dates})"


class Occurrence(Struct, frozen=True, gc=False):
    """One event behind a count."""

    time: float
    use: Use
    upkeep: bool
    host: str
    session: str
    transcript: str
    line: int

    @property
    def moment(self) -> datetime:
        return datetime.fromtimestamp(self.time, UTC)


class FileUse(Struct, frozen=True):
    """`reads`, `sessions` and `last_read` leave out sessions of upkeep.

    `uses` are invocations of a skill, command or subagent, and queries of a graph. They count
    toward `sessions`, `last_read` and the verdict as reads do.
    """

    document: Document
    verdict: Verdict
    reads: int
    upkeep_reads: int
    sessions: int
    last_read: datetime | None
    loads: int
    searches: int
    uses: int
    is_cold: bool  # no working session opened it, and it is old enough for that to mean something
    occurrences: list[Occurrence]

    @property
    def path(self) -> Path:
        return self.document.path


class Tally(Struct, frozen=True):
    """Of the files that a session has to choose to open: notes, wiki pages and vault pages."""

    notes: int
    never_opened: int
    never_opened_at_work: int  # those above, and those that only upkeep opened
    too_new: int
    no_data: int


class Audit(Struct, frozen=True):
    window: Window
    store_windows: dict[Store, Window]
    files: list[FileUse]
    searches: dict[Store, int]  # of a folder or a pattern; those of one file are the file's
    other_sessions: int  # on record, but of other projects

    @property
    def notes(self) -> list[FileUse]:
        return [
            file
            for file in self.files
            if file.document.kind in ENTRY_KINDS and file.verdict is not Verdict.ALWAYS_LOADED
        ]

    @property
    def tally(self) -> Tally:
        verdicts = Counter(note.verdict for note in self.notes)
        return Tally(
            verdicts.total(),
            verdicts[Verdict.NEVER_READ],
            verdicts[Verdict.NEVER_READ] + verdicts[Verdict.UPKEEP_ONLY],
            verdicts[Verdict.TOO_NEW],
            verdicts[Verdict.NO_DATA],
        )
