"""Unattended work: `python -m memlint.session.jobs JOB FOLDER ...`.

Nobody watches these runs, so each leaves its outcome where the next brief finds it.
"""

import gc
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from filelock import FileLock
from msgspec.structs import replace

from memlint.codebase.git import main_checkout
from memlint.memory.project import Project, find_root
from memlint.model.errors import MemlintError
from memlint.report.terminal import one_line
from memlint.session.alerts import send_alerts
from memlint.session.loading import environment_at
from memlint.session.settling import settle_ended, settle_others
from memlint.session.weekly import lint_if_due, weekly_lint
from memlint.state.folders import folder_key, make_private_folder
from memlint.state.sessions import Job, JobRun, last_run, open_records

_LOCK_SECONDS = 600
_USAGE = "usage: python -m memlint.session.jobs lint|freshness FOLDER"


def main(arguments: Sequence[str]) -> str | None:
    """Gives the failure, if there was one."""
    match arguments:
        case ["lint", folder]:
            return _run("lint", folder, weekly_lint)
        case ["lint-if-due", folder]:
            return _run("lint", folder, lint_if_due)
        case ["freshness", folder]:
            return _run("freshness", folder, send_alerts)
        case ["end", folder, session, transcript]:
            return _run("gc", folder, lambda project: settle_ended(project, session, transcript))
        case ["catch-up", folder, running]:
            return _run("gc", folder, lambda project: settle_others(project, running))
    return _USAGE


def _run(job: Job, folder: str, work: Callable[[Project], JobRun | None]) -> str | None:
    if not Path(folder).is_dir():
        return f"memlint: {folder} is no folder"
    environment = environment_at(folder)
    root = find_root(environment.cwd, environment)
    checkout = main_checkout(root).resolve()
    # One of a kind at a time in a project. The lock dies with its process.
    lock = make_private_folder(environment.state_dir / "locks") / f"{folder_key(checkout)}-{job}"
    with FileLock(lock, timeout=_LOCK_SECONDS, mode=0o600):
        try:
            run = work(Project(root, environment))
        except Exception as error:
            earlier = last_run(environment, checkout, job) or JobRun(environment.now)
            run = replace(earlier, time=environment.now, failure=_explain(error), news=[])
        if run:
            with open_records(environment, checkout) as records:
                records.set_last_run(job, run)
    return f"memlint: {run.failure}" if run and run.failure else None


def _explain(error: Exception) -> str:
    is_ours = isinstance(error, MemlintError)
    return one_line(str(error) if is_ours else f"{type(error).__name__}: {error}")


if __name__ == "__main__":
    gc.disable()
    sys.exit(main(sys.argv[1:]))
