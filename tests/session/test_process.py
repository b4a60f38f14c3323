"""The real program: its exit status, its imports, and its detached jobs."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock

from memlint.session.background import job_command
from memlint.state.folders import make_private_folder
from memlint.state.sessions import last_run, open_records
from memlint.usage.history import open_history

HOOK = Path(sys.executable).with_name("memlint-hook")


def graph(entities, copies):
    def record(number):
        observations = [f"shard{number}"] * copies
        return {"type": "entity", "name": f"e{number}", "entityType": "n"} | {
            "observations": observations
        }

    return "".join(json.dumps(record(n), separators=(",", ":")) + "\n" for n in range(entities))


@pytest.fixture
def start_hook(workspace):
    def call(fields):
        process = subprocess.Popen([HOOK], stdin=subprocess.PIPE, env=workspace.variables)
        process.stdin.write(json.dumps(fields).encode() if fields else b"")
        process.stdin.flush()
        return process

    return call


@pytest.mark.parametrize(
    "stdin",
    [
        "",
        "not json",
        "[{}]",
        '{"a":' * 100_000 + "1" + "}" * 100_000,
        '{"hook_event_name": "FutureEvent"}',
        '{"hook_event_name": "PreToolUse", "cwd": 3, "tool_name": "Bash", "tool_input": []}',
        '{"hook_event_name": "PostToolUse", "cwd": "\\u0000"}',
    ],
    ids=lambda stdin: stdin[:40],
)
def test_g30_bad_input_never_blocks(spawn, stdin):
    assert spawn("memlint-hook", input=stdin)[:2] == (0, "")


def test_g30_an_unknown_option_never_blocks(spawn):
    assert spawn("memlint-hook", "--bogus", input="")[:2] == (0, "")


@pytest.mark.parametrize("name", ["PreToolUse", "PostToolUse", "Stop", "PreCompact"])
def test_g30_broken_settings_never_block(workspace, spawn, event, name):
    workspace.write({"memlint.toml": "[hooks", "CLAUDE.md": ""})
    fields = event(name, tool_name="Write", tool_input={"file_path": "CLAUDE.md"})
    assert spawn("memlint-hook", input=json.dumps(fields))[:2] == (0, "")


@pytest.mark.parametrize(
    ("name", "tool", "tool_input"),
    [
        ("PostToolUse", "Write", {"file_path": "README.md", "content": "語" * 100_000}),
        ("PostToolUse", "Read", {"file_path": "src/app.py"}),
        ("PostToolUse", "Bash", {"command": "git commit -m 'Use less memory' && cat README.md"}),
        ("PreToolUse", "Bash", {"command": "git status"}),
    ],
)
def test_an_idle_event_imports_nothing_heavy(workspace, spawn, send, event, name, tool, tool_input):
    guard = '[[guards]]\nname = "g"\nreason = "r"\ncommand = "git stash"\n'
    workspace.write({"memlint.toml": f"[hooks]\nguards = true\ncapture = true\n{guard}"})
    workspace.write({"wiki/a.md": "Text.\n"})
    send("SessionStart")
    stdin = json.dumps(event(name, tool_name=tool, tool_input=tool_input))
    done = spawn("memlint-hook", input=stdin, variables={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in done.err.splitlines()}
    assert "memlint.session.tools" in imported
    assert imported.isdisjoint({"msgspec", "sqlite3", "subprocess", "memlint.memory"})


def test_g29_an_open_pipe_with_no_event_is_given_up(start_hook):
    with start_hook(None) as hook:
        assert hook.wait(60) == 0


def test_g29_the_end_does_not_wait_for_gc_or_for_its_pipe(workspace, start_hook, event, eventually):
    workspace.write({"memory.jsonl": graph(2, 2), "memlint/__init__.py": "raise SystemExit"})
    with FileLock(make_private_folder(workspace.environment.state_dir) / "writer.lock"):
        with start_hook(event("SessionEnd")) as hook:
            assert hook.wait(60) == 0
        assert workspace.path("memory.jsonl").read_text() == graph(2, 2)
    eventually(lambda: last_run(workspace.environment, workspace.root, "gc"))
    assert workspace.path("memory.jsonl").read_text() == graph(2, 1)


@pytest.mark.parametrize("sign", ["sessions.sqlite", "writer.lock", "journal.sqlite-journal"])
def test_g29_a_killed_job_leaves_a_whole_graph_and_no_lock(workspace, send, sign):
    old, new = graph(500, 10), graph(500, 1)
    workspace.write({"memory.jsonl": old})
    command = job_command("end", str(workspace.root), "s1", "")
    with subprocess.Popen(command, env=workspace.variables) as job:
        while job.poll() is None and not (workspace.environment.state_dir / sign).exists():
            pass
        job.kill()
    assert workspace.path("memory.jsonl").read_text() in (old, new)
    send("SessionEnd", "s2")
    assert workspace.path("memory.jsonl").read_text() == new


def test_two_sessions_that_end_at_once_lose_nothing(
    workspace, start_hook, event, transcript, eventually, memlint
):
    workspace.write({"memory.jsonl": graph(3, 2)})
    ends = [event("SessionEnd", s, transcript_path=transcript(s, f"{s}.py")) for s in ("s1", "s2")]
    for hook in list(map(start_hook, ends)):
        hook.communicate()

    def both_settled():
        with open_history(workspace.environment) as history:
            taken_in = {stored.session for stored in history.transcripts()}
        with open_records(workspace.environment, workspace.root) as records:
            return taken_in == {"s1", "s2"} and not records.unsettled()

    eventually(both_settled)
    assert workspace.path("memory.jsonl").read_text() == graph(3, 1)
    assert all(name in memlint("brief").out for name in ("s1.py", "s2.py"))
    memlint("undo")
    assert workspace.path("memory.jsonl").read_text() == graph(3, 2)


def test_a_scheduled_job_names_damaged_records_in_a_line(workspace):
    workspace.write({str(workspace.environment.state_dir / "sessions.sqlite"): "damaged" * 99})
    command = job_command("lint", str(workspace.root))
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    [line] = done.stderr.splitlines()
    assert "sessions.sqlite" in line
    assert done.returncode == 1
