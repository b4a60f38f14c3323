"""Putting a whole run back, byte for byte."""

import os
from contextlib import suppress
from pathlib import Path

from memlint.changes import files
from memlint.changes.journal import Journal, Run, Write
from memlint.changes.writer import locked_journal
from memlint.memory.project import Project
from memlint.model.errors import MemlintError


def undo(project: Project, run_id: str | None = None) -> tuple[Run, list[Path]]:
    """Undo a run, by default the project's last. Refuses if any of its files has moved on."""
    with locked_journal(project.environment) as journal:
        run = journal.run(run_id) if run_id else _last_run(journal, project)
        if run.state == "undone":
            raise MemlintError(f"run {run.id} has already been undone")
        writes = [
            write
            for write in journal.writes(run)
            if (write.written or run.state == "pending")
            and not files.holds(write.path, write.before)
        ]
        for write in writes:
            if not files.holds(write.path, write.after) or os.path.realpath(write.path) != str(
                write.path
            ):
                raise _edited_since(run, write.path)
            files.require_writable(write.path)
        journal.finish(run, "undoing", len(journal.writes(run)) if run.state == "pending" else None)
        # In reverse, so that what was removed is back before its replacement goes.
        for write in reversed(writes):
            try:
                files.swap(write.path, write.after, write.before, write.mode, write.mtime_ns)
            except files.Moved:
                raise _edited_since(run, write.path) from None
            _remove_new_folders(write)
        journal.finish(run, "undone")
    return run, [write.path for write in writes]


def _last_run(journal: Journal, project: Project) -> Run:
    if run := next((run for run in journal.runs(project.main) if run.state != "undone"), None):
        return run
    raise MemlintError(
        f"there is nothing to undo in {project.root}; `memlint log --all-projects` lists every run"
    )


def _edited_since(run: Run, path: Path) -> MemlintError:
    return MemlintError(
        f"will not undo run {run.id}: {path} has been changed since. `memlint log {run.id}` shows "
        "what the run did, and `memlint restore ID` brings back one item beside the later edits"
    )


def _remove_new_folders(write: Write) -> None:
    with suppress(OSError):  # one that now holds something else stays
        for folder in write.path.parents[: write.new_folders]:
            folder.rmdir()
