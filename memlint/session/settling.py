"""What follows a session: take in its transcript, and collect the graph."""

import os
from collections.abc import Sequence
from datetime import timedelta
from pathlib import Path

from memlint.memory.project import Project
from memlint.plugins import Plugins
from memlint.state.sessions import JobRun, Session, Work, open_records

MAX_FILES_KEPT = 1000
_SAME_SITTING = timedelta(minutes=30)  # sessions that end this close together share one record


def settle_others(running: str, project: Project) -> JobRun | None:
    with open_records(project.environment, project.main) as records:
        sessions = [session for session in records.unsettled() if session.id != running]
    return settle(sessions, project) if sessions else None


def settle(sessions: Sequence[Session], own: Project) -> JobRun:
    """After a failure the sessions stay unsettled, for the next start to try again."""
    from memlint.gc import collect_unattended

    environment = own.environment
    plugins = Plugins(environment)
    news: list[str] = []
    for root in dict.fromkeys(session.root for session in sessions):
        # A session may have run in another worktree, and that may have been removed since.
        project = Project(root, environment) if root != own.root and root.is_dir() else own
        here = [session for session in sessions if session.root == root]
        try:
            for session in here:
                _take_in(session, project, plugins)
        finally:
            plan = collect_unattended(project, plugins, here[-1].id).plan
        news += (
            f"gc left {environment.display(action.path)} alone: {action.reason}"
            for action in plan.suggestions
            if action.kind == "not-collected"
        )
        with open_records(environment, own.main) as records:
            for session in here:
                records.settle(session)
    return JobRun(environment.now, news=news)


def _take_in(session: Session, project: Project, plugins: Plugins) -> None:
    if not (files := changed_files(project, plugins, session.transcript)):
        return
    now = project.environment.now
    with open_records(project.environment, project.main) as records:
        earlier = records.last_work(session.root)
        if earlier and now - earlier.time < _SAME_SITTING:
            own = set(files)
            files = [path for path in earlier.files if path not in own] + files
        records.set_last_work(session.root, Work(now, files[-MAX_FILES_KEPT:]))


def changed_files(project: Project, plugins: Plugins, transcript: str) -> list[Path]:
    """Add a transcript to the read history, and give the project's files that it changed."""
    from memlint.usage import take_in_session

    if not os.path.isfile(transcript):
        return []
    changed = take_in_session(project.environment, plugins.transcript_readers(), Path(transcript))
    return list(filter(project.holds, dict.fromkeys(Path(os.path.realpath(p)) for p in changed)))
