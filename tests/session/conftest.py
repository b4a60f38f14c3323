"""Sending hook events, in this process or to the real program."""

import json
import os
import time
from types import SimpleNamespace

import pytest

from memlint.session import background, jobs, start
from memlint.session.event import Event
from memlint.session.hook import respond


@pytest.fixture
def event(workspace):
    def make(name, session="s1", **fields):
        return {"hook_event_name": name, "session_id": session, "cwd": str(workspace.root)} | fields

    return make


@pytest.fixture
def send(workspace, event, monkeypatch):
    """The reply to an event. Background jobs run to their end first, in this process."""

    def run_now(*arguments):
        jobs.main(arguments)
        return SimpleNamespace(wait=lambda seconds: 0)

    for module in (background, start):
        monkeypatch.setattr(module, "start_job", run_now)

    def call(name, session="s1", **fields):
        monkeypatch.setenv("MEMLINT_NOW", workspace.variables["MEMLINT_NOW"])
        return respond(Event(event(name, session, **fields), dict(os.environ)))

    return call


@pytest.fixture
def hear(send):
    """What the agent is told about an event."""

    def call(name, session="s1", **fields):
        reply = send(name, session, **fields)
        return reply["hookSpecificOutput"]["additionalContext"] if reply else ""

    return call


@pytest.fixture
def write(workspace, hear):
    """Write a file as the agent's Write tool would, and hear the answer."""

    def call(name, text, session="s1"):
        path = workspace.path(name)
        original = path.read_text() if path.exists() else None
        workspace.write({name: text})
        tool = {"tool_input": {"file_path": str(path)}, "tool_response": {"originalFile": original}}
        return hear("PostToolUse", session, tool_name="Write", **tool)

    return call


@pytest.fixture
def transcript(workspace):
    """Save a session in which the agent said `words` and edited these files."""

    def save(session, *names, words="Done."):
        blocks = [
            {"type": "tool_use", "id": f"{session}-{number}", "name": "Edit"}
            | {"input": {"file_path": str(workspace.path(name))}}
            for number, name in enumerate(names)
        ]
        common = {
            "type": "assistant",
            "sessionId": session,
            "cwd": str(workspace.root),
            "timestamp": f"{workspace.today}T10:00:00Z",
        }
        records = [
            common | {"uuid": f"{session}-{number}", "message": {"content": [block]}}
            for number, block in enumerate([*blocks, {"type": "text", "text": words}])
        ]
        name = f"~memory/../{session}.jsonl"
        lines = (json.dumps(record, separators=(",", ":")) for record in records)
        workspace.write({name: "".join(f"{line}\n" for line in lines)})
        return str(workspace.path(name))

    return save


@pytest.fixture
def eventually():
    """Wait for a detached job's result."""

    def wait(condition):
        deadline = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < deadline, "the background job did not finish"
            time.sleep(0.02)

    return wait
