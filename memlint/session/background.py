"""Handing work to a process of its own, which the host's time limit cannot cut."""

import os
import subprocess
import sys

from memlint.session.event import Event, Reply
from memlint.session.scratch import Scratch

ENDED = "ended"


def end_session(event: Event) -> Reply | None:
    Scratch(event.variables, event.session).stamp(ENDED)
    start_job("end", event.folder, event.session, event.text("transcript_path"))
    return None


def job_command(job: str, folder: str, *arguments: str) -> list[str]:
    # -P: a repository's own `memlint` or `json.py` must never be what gets imported.
    return [sys.executable, "-P", "-m", "memlint.session.jobs", job, folder, *arguments]


def start_job(job: str, folder: str, *arguments: str) -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        job_command(job, os.path.abspath(folder), *arguments),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        cwd=sys.prefix,  # the session's own folder may be a worktree that is about to go
        start_new_session=True,
        creationflags=getattr(subprocess, "DETACHED_PROCESS", 0),
    )
