"""A whole `audit` run. Each step imports what it needs, since most runs take few of them."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime, time, timedelta
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from memlint.cli.common import named_paths, project_of
from memlint.memory.document import Document
from memlint.memory.memory import Memory
from memlint.memory.project import Project
from memlint.model.environment import Environment
from memlint.model.errors import MemlintError
from memlint.model.finding import Finding
from memlint.model.kinds import Kind, Tier
from memlint.model.plan import Plan
from memlint.model.wording import did_you_mean
from memlint.plugins import Plugins
from memlint.report.audit import AuditReport, Replay
from memlint.usage.audits import stored_audit
from memlint.usage.results import Audit, FileUse
from memlint.usage.scan import OnProgress, scan

if TYPE_CHECKING:
    from rich.progress import Progress

    from memlint.usage.filing.moves import Moves

_LONG_SCAN = 200 << 20  # bytes


class Auditor(Struct, frozen=True):
    project: Project
    plugins: Plugins
    folders: list[Path]  # of transcripts; with none, the hosts' own
    since: datetime | None

    def scan(self) -> list[str]:
        """Bring the history up to date, and say what could not be read."""
        environment, readers = self.project.environment, self.plugins.transcript_readers()
        with _progress_bar() as on_progress:
            return scan(environment, readers, self.folders, on_progress, guests=bool(self.folders))

    def audit(self, memory: Memory) -> Audit:
        return stored_audit(memory, self.folders, self.since)

    def report(self, memory: Memory, problems: list[str]) -> AuditReport:
        audit = self.audit(memory)
        moves, replays = _moves(memory, audit), self._replays(memory)
        name = self.project.main.name
        return AuditReport(memory.environment, name, self.since, audit, moves, replays, problems)

    def plan(self, memory: Memory) -> Plan:
        moves = _moves(memory, self.audit(memory))
        return moves.plan() if moves else Plan()

    def findings(self) -> list[Finding]:
        """What `check` would show, less the USE rules, which say what the audit does."""
        from memlint.cli.checking import Checker
        from memlint.lint.selection import Selection
        from memlint.report.checked import Checked

        checked = Checked(self.project.environment)
        selection = Selection(ignore=("never-read", "unused-skill"))
        Checker(self.project, self.plugins, selection, tuple(Tier), True, None).report(checked)
        self.plugins.failures[:] = checked.failures
        return [finding for finding, _ in checked.findings]

    def _replays(self, memory: Memory) -> list[Replay]:
        if not self.project.config.guards:
            return []
        from memlint.cli.replaying import Replayer

        return Replayer(memory, self.folders, self.since).replays()


def parse_since(text: str, environment: Environment) -> datetime:
    from memlint.formats.dates import parse_date, parse_days

    if hours := re.fullmatch(r"(?i)\s*(\d{1,5}) ?(?:h|hours?)\s*", text):
        return environment.now - timedelta(hours=int(hours[1]))
    with suppress(ValueError, OverflowError):
        return datetime.fromisoformat(text).astimezone()
    text = text.strip().removesuffix(" ago")
    days, written = parse_days(text), parse_date(text)
    if written.value and written.end == len(text):
        return datetime.combine(written.value, time.min).astimezone()
    if days is None:
        problem = written.problem or "is not a date"
        raise MemlintError(f"--since {text} {problem}; write it as 2026-01-31, 30d or 8w")
    return environment.now - timedelta(min(days, 36_500))


def spelled_out(names: list[str], all_projects: bool) -> list[str]:
    """Paths as they are, and a file's name as the report shows it turned into its path."""
    if all(map(os.path.exists, names)):
        return names
    project = project_of(None, all_projects=all_projects)
    memory = Memory(project, Plugins(project.environment))
    found = (None if os.path.exists(name) else _ending_with(name, memory) for name in names)
    return [str(file.path) if file else name for name, file in zip(names, found, strict=True)]


def find_file(name: str, memory: Memory, audit: Audit) -> FileUse:
    """By its path, or by the end of it as the report shows it."""
    path = named_paths([name], memory.environment)[0]
    document = memory.document(path) or _ending_with(name, memory)
    if file := next((file for file in audit.files if file.document is document), None):
        return file
    names = (file.path.name for file in audit.files)
    raise MemlintError(f"{name} is not one of the audited files{did_you_mean(name, names)}")


def _ending_with(name: str, memory: Memory) -> Document | None:
    endings = (f"/{name}", f"/{name}.md", f"/{name}/SKILL.md")
    judged = (document for document in memory.documents if document in memory.judged)
    found = [document for document in judged if document.path.as_posix().endswith(endings)]
    if len(found) > 1:
        first, second, *_ = (memory.environment.display(document.path) for document in found)
        raise MemlintError(f"{name} could be {first} or {second}; give its whole path")
    return found[0] if found else None


def _moves(memory: Memory, audit: Audit) -> "Moves | None":
    if not any(file.is_cold and file.document.kind is Kind.NOTE for file in audit.files):
        return None
    from memlint.usage.filing.moves import Moves

    return Moves(memory, audit)


@contextmanager
def _progress_bar() -> Iterator[OnProgress]:
    @cache
    def bar() -> "Progress":
        from rich.console import Console
        from rich.progress import Progress

        progress = Progress(console=Console(stderr=True), auto_refresh=False, transient=True)
        progress.add_task("Reading transcripts")
        return stack.enter_context(progress)

    def advance(done: int, total: int) -> None:
        if total >= _LONG_SCAN and sys.stderr.isatty():
            bar().update(bar().task_ids[0], completed=done, total=total, refresh=True)

    with ExitStack() as stack:
        yield advance
