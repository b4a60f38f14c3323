"""Unattended work: `python -m memlint.session.jobs JOB FOLDER ...`.

Nobody watches these runs, so each leaves its outcome where the next brief finds it.
"""

import gc
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from filelock import FileLock
from msgspec.structs import replace

from memlint.codebase.git import main_checkout
from memlint.memory.project import Project, find_root
from memlint.model.errors import MemlintError
from memlint.report.terminal import one_line
from memlint.session.alerts import send_alerts
from memlint.session.loading import environment_at
from memlint.session.scratch import forget_old_sessions
from memlint.session.settling import settle, settle_others
from memlint.session.weekly import lint_if_due, weekly_lint
from memlint.state.folders import folder_key, make_private_folder
from memlint.state.sessions import Job, JobRun, Session, last_run, open_records

_LOCK_SECONDS = 600
_USAGE = "usage: python -m memlint.session.jobs lint|freshness FOLDER"


def main(arguments: Sequence[str]) -> str | None:
    """Gives the failure, if there was one."""
    match arguments:
        case [_, folder, *_] if not Path(folder).is_dir():
            return f"memlint: {folder} is no folder"
        case ["lint", folder]:
            return _Runner(folder).run("lint", weekly_lint)
        case ["lint-if-due", folder]:
            return _Runner(folder).run("lint", lint_if_due)
        case ["freshness", folder]:
            return _Runner(folder).run("freshness", send_alerts)
        case ["end", folder, session, transcript]:
            return _Runner(folder).end(session, transcript)
        case ["catch-up", folder, running]:
            return _Runner(folder).run("gc", partial(settle_others, running))
    return _USAGE


class _Runner:
    """Finds a project's records without its settings, which may be the very thing that fails."""

    def __init__(self, folder: str) -> None:
        self._environment = environment_at(folder)
        self._root = find_root(self._environment.cwd, self._environment)
        self._main = main_checkout(self._root).resolve()

    def end(self, id: str, transcript: str) -> str | None:
        session = Session(id, self._root, transcript)
        with open_records(self._environment, self._main) as records:
            records.add_unsettled(session)
        forget_old_sessions(self._environment.variables)
        return self.run("gc", partial(settle, [session]))

    def run(self, job: Job, work: Callable[[Project], JobRun | None]) -> str | None:
        """One of a kind at a time in a project. The lock dies with its process."""
        environment = self._environment
        locks = make_private_folder(environment.state_dir / "locks")
        with FileLock(locks / f"{folder_key(self._main)}-{job}", _LOCK_SECONDS, mode=0o600):
            try:
                run = work(Project(self._root, environment))
            except Exception as error:
                earlier = last_run(environment, self._main, job) or JobRun(environment.now)
                run = replace(earlier, time=environment.now, failure=_explain(error), news=[])
            if run:
                with open_records(environment, self._main) as records:
                    records.set_last_run(job, run)
        return f"memlint: {run.failure}" if run and run.failure else None


def _explain(error: Exception) -> str:
    is_ours = isinstance(error, MemlintError)
    return one_line(str(error) if is_ours else f"{type(error).__name__}: {error}")


if __name__ == "__main__":
    gc.disable()
    try:
        sys.exit(main(sys.argv[1:]))
    except (MemlintError, OSError) as error:  # our own records or lock, so it cannot be noted there
        sys.exit(f"memlint: {_explain(error)}")
