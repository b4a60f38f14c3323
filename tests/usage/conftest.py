"""Transcripts in Claude Code's format, written into the scratch home."""

import json
import os
from datetime import UTC, datetime, timedelta
from itertools import count

import pytest

LONG_AGO = datetime(2026, 1, 1, tzinfo=UTC)


def encode(record):
    return json.dumps(record, separators=(",", ":")) + "\n"


class Session:
    """Each method appends to the transcript. Every record is a second after the last."""

    ids = count()

    def __init__(self, path, name, cwd, day):
        self.path, self.name, self.cwd = path, name, cwd
        self.time = datetime.fromisoformat(f"{day}T12:00Z")
        self.record("user", message={"role": "user", "content": "Go on."})

    def append(self, text):
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self.path.open("a", encoding="utf-8", newline="") as stream:
            stream.write(text)
        return self

    def line(self, kind, **fields):
        self.time += timedelta(seconds=1)
        header = {"cwd": str(self.cwd), "sessionId": self.name, "type": kind}
        footer = {"uuid": f"u{next(self.ids)}", "timestamp": self.time.isoformat()}
        return encode(header | fields | footer)

    def record(self, kind, **fields):
        return self.append(self.line(kind, **fields))

    def call_line(self, call, tool, **arguments):
        arguments = json.loads(json.dumps(arguments, default=str))
        block = {"type": "tool_use", "id": call, "name": tool, "input": arguments}
        return self.line("assistant", message={"id": "one-reply", "content": [block]})

    def result(self, call, output="", failed=False):
        block = {"tool_use_id": call, "type": "tool_result", "content": output, "is_error": failed}
        return self.record("user", message={"content": [block]})

    def call(self, tool, output="", failed=False, **arguments):
        call = f"t{next(self.ids)}"
        return self.append(self.call_line(call, tool, **arguments)).result(call, output, failed)

    def read(self, path, **outcome):
        return self.call("Read", file_path=path, **outcome)

    def edit(self, path, **outcome):
        return self.call("Edit", replace_all=False, file_path=path, **outcome)

    def run(self, command, **outcome):
        return self.call("Bash", command=command, **outcome)

    def subagent(self, name):
        path = self.path.with_suffix("") / "subagents" / f"{name}.jsonl"
        return Session(path, self.name, self.cwd, self.time.date())


@pytest.fixture
def write(workspace):
    """Write files that are older than any session, unless `at` says otherwise."""

    def write(files, at=LONG_AGO):
        workspace.write(files)
        for name in files:
            os.utime(workspace.path(name), (at.timestamp(), at.timestamp()))

    return write


@pytest.fixture
def store(workspace, write):
    """The project's auto-memory, with the notes a, b and c."""
    notes = {f"~memory/{name}.md": f"About {name}.\n" for name in "abc"}
    write(notes | {"~memory/MEMORY.md": "".join(f"- [{n}]({n}.md)\n" for n in "abc")})
    return workspace.path("~memory")


@pytest.fixture
def session(workspace):
    def start(name="s1", day="2026-05-20", cwd=None):
        folder = workspace.path("~/.claude/projects/other" if cwd else "~memory/..")
        return Session(folder / f"{name}.jsonl", name, cwd or workspace.root, day)

    return start


class Report(dict):
    def column(self, key):
        """One key of each file, by the file's name; empty values are left out."""
        return {os.path.basename(f["path"]): f[key] for f in self["files"] if f[key]}


@pytest.fixture
def audit(memlint):
    def audit(*arguments):
        done = memlint("audit", "--output-format", "json", *arguments)
        assert (done.status, done.err) == (0, "")
        return Report(done.json)

    return audit
