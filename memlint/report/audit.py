"""An audit with all that is shown beside it, and the sentences that every format shares."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from memlint.memory.document import Document
from memlint.memory.store import Store
from memlint.model.environment import Environment
from memlint.model.kinds import Kind, Tier
from memlint.model.wording import count
from memlint.usage.results import Audit, FileUse, Verdict, Window

if TYPE_CHECKING:
    from memlint.usage.activity import PastAction
    from memlint.usage.filing.homes import Filing
    from memlint.usage.filing.moves import Moves

# With less evidence than this, a note may simply not have been needed yet.
_THIN_SESSIONS = 10
_THIN_DAYS = 7
_ORDER = {verdict: rank for rank, verdict in enumerate(Verdict)}


class Refusal(Struct, frozen=True):
    time: datetime | None
    session: str
    transcript: Path
    line: int


class Replay(Struct, frozen=True):
    """The past actions that one guard would have refused."""

    guard: str
    refused: list[Refusal]
    examples: "list[PastAction]"  # the latest few
    judged: int
    problems: list[str]

    @property
    def sessions(self) -> int:
        return len({action.session for action in self.refused})

    def __str__(self) -> str:
        actions = count(self.judged, "action")
        text = f"{self.guard} would have refused {len(self.refused):,} of {actions}"
        if self.refused:
            text += f", in {count(self.sessions, 'session')}"
        return "; ".join([text, *self.problems])


class Section(Struct, frozen=True):
    store: Store
    window: Window
    searches: int
    files: list[FileUse]

    @property
    def facts(self) -> str:
        sessions = (
            f"{count(self.window.sessions, 'session')}, {self.window.upkeep_sessions:,} upkeep"
        )
        searches = f"; searched {count(self.searches, 'time')}" if self.searches else ""
        return f"{self.store.tier}; {sessions}{searches}"


class AuditReport(Struct, frozen=True):
    environment: Environment
    project: str
    since: datetime | None
    audit: Audit
    moves: "Moves | None"  # None if no note is cold
    replays: list[Replay]
    problems: list[str]

    @property
    def filings(self) -> "dict[Document, Filing]":
        return self.moves.filings if self.moves else {}

    @property
    def sections(self) -> list[Section]:
        """A store at a time: the coldest and largest files first, then the most read."""
        sections = {
            store: Section(store, window, self.audit.searches[store], [])
            for store, window in self.audit.store_windows.items()
        }
        for file in sorted(self.audit.files, key=_rank):
            sections[file.document.store].files.append(file)
        tiers = list(Tier)
        return sorted(sections.values(), key=lambda s: (tiers.index(s.store.tier), s.store.scope))

    @property
    def evidence(self) -> str:
        window, others = self.audit.window, self.audit.other_sessions
        if not window.sessions:
            found = f"only {count(others, 'session')} of other projects" if others else "none"
            period = f" since {day(self.since)}" if self.since else ""
            return f"No data: looked for transcripts of {self.project}{period} and found {found}."
        text = f"{window}, {window.upkeep_sessions:,} of them upkeep."
        if window.skipped_lines:
            text += f" Skipped {count(window.skipped_lines, 'unreadable line')}."
        return text

    @property
    def headline(self) -> str:
        tally = self.audit.tally
        if tally.notes == tally.no_data:
            return ""
        text = (
            f"Of {count(tally.notes, 'note')}, {tally.never_opened:,} never opened at all, "
            f"and {tally.never_opened_at_work:,} never opened by a working session."
        )
        if tally.too_new:
            text += f" Too new to judge: {tally.too_new:,}."
        return text + (f" No data: {tally.no_data:,}." if tally.no_data else "")

    @property
    def caveat(self) -> str:
        window = self.audit.window
        is_thin = (
            window.sessions - window.upkeep_sessions < _THIN_SESSIONS or window.days < _THIN_DAYS
        )
        if is_thin and self.audit.tally.never_opened_at_work:
            return "That is little evidence: an unread note may not have been needed yet."
        return ""

    @property
    def filing_summary(self) -> Iterator[str]:
        if not self.moves:
            return
        homes = Counter(filing.home.value for filing in self.filings.values())
        shares = ", ".join(f"{number:,} {home}" for home, number in sorted(homes.items()))
        yield f"{count(homes.total(), 'cold note')}: {shares}."
        indexes = sum(file.document.kind is Kind.INDEX for file in self.audit.files)
        for index in self.moves.indexes:
            name = self.environment.display(index.path) if indexes > 1 else index.path.name
            before, after = index.before, index.after
            yield (
                f"{name} would go from {before.lines:,} to {count(after.lines, 'line')}, "
                f"and from {before.tokens:,} to {count(after.tokens, 'token')}."
            )

    def name(self, document: Document) -> str:
        """A file's path within its store."""
        path, root = document.path, document.store.root
        if path != root and path.is_relative_to(root):
            return path.relative_to(root).as_posix()
        return self.environment.display(path)

    def place(self, store: Store) -> str:
        shown = self.environment.display(store.root)
        return self.project if shown == "." else shown

    def advice(self, document: Document) -> str:
        filing = self.filings.get(document)
        return filing.advice if filing else ""


def day(moment: datetime | None) -> str:
    return f"{moment.astimezone():%Y-%m-%d}" if moment else ""


def _rank(file: FileUse) -> tuple[int, int, int, str]:
    return _ORDER[file.verdict], -file.reads - file.uses, -len(file.document.data), str(file.path)
