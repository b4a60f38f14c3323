"""At a session's start: catch up on what was missed, and brief the agent."""

import time
from contextlib import suppress
from subprocess import TimeoutExpired

from memlint.memory.project import Project
from memlint.model.errors import MemlintError
from memlint.report.terminal import one_line
from memlint.session.background import ENDED, start_job
from memlint.session.brief import write_brief
from memlint.session.event import Event, Reply
from memlint.session.loading import load_memory, project_at
from memlint.session.scratch import Scratch
from memlint.session.touched import LOOKED
from memlint.state.sessions import Session, is_due, last_run, open_records

CATCH_UP_SECONDS = 3  # a longer run goes on in the background, and the next brief has it
_IN_HAND_SECONDS = 30  # after an end this recent, its job is probably still at work


def start_session(event: Event) -> Reply | None:
    try:
        return event.tell_agent(_start(event))
    except MemlintError as error:
        return {"systemMessage": one_line(f"memlint is not running: {error}")}


def _start(event: Event) -> list[str]:
    project = project_at(event.folder)
    failure = _gc_failure(project)
    missed = _catch_up(event, project)
    with open_records(project.environment, project.main) as records:
        records.add_unsettled(Session(event.session, project.root, event.text("transcript_path")))
    Scratch(event.variables, event.session).stamp(LOOKED)
    memory = load_memory(event)
    brief = write_brief(memory, missed=missed, earlier_failure=failure)
    with open_records(project.environment, project.main) as records:
        records.mark_told(brief.told)
    if memory.documents and is_due(project.environment, project.main, "lint"):
        start_job("lint-if-due", event.folder)
    if project.user_config.notify.urls and is_due(project.environment, project.main, "freshness"):
        start_job("freshness", event.folder)
    return brief.lines


def _catch_up(event: Event, project: Project) -> bool:
    """Settle earlier sessions. True if the end of one was missed.

    One that is still running looks the same as one that was killed. Settling it early is as
    safe as another session's end would be, and its own end settles it again.
    """
    with open_records(project.environment, project.main) as records:
        earlier = [session for session in records.unsettled() if session.id != event.session]
    if not earlier or event.text("source") == "compact":
        return False
    ends = [Scratch(event.variables, session.id).stamped(ENDED) or 0 for session in earlier]
    missed = min(ends) < time.time() - _IN_HAND_SECONDS
    job = start_job("catch-up", event.folder, event.session)
    if missed or _gc_failure(project) or event.text("source") == "clear":
        with suppress(TimeoutExpired):
            job.wait(CATCH_UP_SECONDS)
    return missed


def _gc_failure(project: Project) -> str:
    run = last_run(project.environment, project.main, "gc")
    return run.failure if run else ""
