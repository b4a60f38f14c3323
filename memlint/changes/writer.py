"""The one writer: lock, journal, recheck, replace. docs/safety.md gives its invariants."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from memlint.changes import files
from memlint.changes.boundary import Boundary
from memlint.changes.journal import Journal, Run, Write, open_journal
from memlint.memory.memory import Memory
from memlint.memory.project import Project
from memlint.model.environment import Environment
from memlint.model.errors import MemlintError
from memlint.model.plan import Change, Plan
from memlint.state.folders import make_private_folder

MAX_ATTEMPTS = 5
LOCK_SECONDS = 120


class Outcome(Struct, frozen=True):
    plan: Plan
    run: Run | None = None  # None if nothing was written


def apply(
    load: Callable[[], Memory],
    planner: Callable[[Memory], Plan],
    project: Project,
    command: str,
    named: Sequence[Path] = (),
) -> Outcome:
    """Read, plan and write, starting over whenever another writer gets in between.

    `named` are places outside the project that the user gave on the command line.
    """
    with locked_journal(project.environment) as journal:
        finish_interrupted(journal, project)
        for _ in range(MAX_ATTEMPTS):
            memory = load()
            plan = planner(memory)
            require_allowed(plan, Boundary(memory, named))
            try:
                return Outcome(plan, execute(plan, journal, project, command))
            except files.Moved as moved:
                busy = moved.path
    raise MemlintError(
        f"{busy} keeps changing while memlint works on it; try again when it is quiet"
    )


def require_allowed(plan: Plan, boundary: Boundary) -> None:
    for change in plan.changes:
        if cause := boundary.refusal(change.path):
            raise MemlintError(f"will not write {change.path}: {cause}")


@contextmanager
def locked_journal(environment: Environment) -> Iterator[Journal]:
    """The journal, with every other memlint kept from writing. The lock dies with its process."""
    from filelock import FileLock, Timeout

    lock = FileLock(make_private_folder(environment.state_dir) / "writer.lock", mode=0o600)
    try:
        with lock.acquire(timeout=LOCK_SECONDS), open_journal(environment) as journal:
            yield journal
    except Timeout:
        raise MemlintError(
            f"another memlint has held {lock.lock_file} for {LOCK_SECONDS} s"
        ) from None


def execute(plan: Plan, journal: Journal, project: Project, command: str) -> Run | None:
    """Carry out a plan under the lock. Raises `Moved` if it no longer fits the files."""
    changes = sorted(
        (c for c in plan.changes if c.before != c.after), key=lambda change: change.step
    )
    if not changes:
        return None
    for path, content in (*plan.premises, *((change.path, change.before) for change in changes)):
        if not files.holds(path, content):
            raise files.Moved(path)
    writes = [_describe(change) for change in changes]
    if len({write.path for write in writes}) < len(writes):
        raise ValueError("a plan may change each file only once")
    time = project.environment.now.isoformat(timespec="seconds")
    run = Run(os.urandom(4).hex(), project.main, time, command, "pending")
    journal.begin(run, plan.actions, writes)
    _write_all(run, writes, journal)
    return replace(run, state="applied")


def finish_interrupted(journal: Journal, project: Project) -> None:
    """Go on with any run that a crash cut short, for as long as its files are as it left them."""
    for run in reversed(journal.runs(project.main)):
        if run.state == "pending":
            with suppress(files.Moved):
                _write_all(run, journal.writes(run), journal, resuming=True)


def _describe(change: Change) -> Write:
    path = Path(os.path.realpath(change.path))
    try:
        files.require_writable(path)
    except OSError as error:
        raise MemlintError(
            f"cannot write {error.filename}: {error.strerror}; nothing was changed"
        ) from None
    status = path.stat() if change.before is not None else None
    mode, mtime = (status.st_mode, status.st_mtime_ns) if status else (None, None)
    new_folders = sum(not parent.exists() for parent in path.parents)
    return Write(path, change.before, change.after, mode, mtime, change.keep_mtime, new_folders)


def _write_all(run: Run, writes: Sequence[Write], journal: Journal, resuming: bool = False) -> None:
    for number, write in enumerate(writes):
        try:
            if Path(os.path.realpath(write.path)) != write.path:
                raise files.Moved(write.path)
            if not (resuming and files.holds(write.path, write.after)):
                mtime = write.mtime_ns if write.keep_mtime else None
                files.swap(write.path, write.before, write.after, write.mode, mtime)
        except (files.Moved, OSError) as error:
            # After a crash we cannot tell what was written, so the archive has to stay.
            if not number and not resuming:
                journal.forget(run)
            elif isinstance(error, files.Moved) or resuming:
                journal.finish(run, "stopped", number)
            if isinstance(error, files.Moved):
                raise
            rest = (
                f"nothing is lost, and the next run goes on from here, or `memlint undo {run.id}`"
            )
            raise MemlintError(
                f"cannot write {write.path}: {error.strerror}; "
                f"{rest if number else 'nothing was changed'}"
            ) from error
    journal.finish(run, "applied", len(writes))
