"""Codex CLI and Gemini CLI."""

import json
from hashlib import sha256

import pytest
import zstandard

TIME = "2026-05-20T12:00:00Z"


@pytest.fixture(autouse=True)
def wiki(write):
    write({f"wiki/{name}.md": "Text\n" for name in "abc"})


def lines(records):
    return "".join(json.dumps(record, separators=(",", ":")) + "\n" for record in records).encode()


def rollout(workspace, name, *payloads, **meta):
    header = ("session_meta", {"id": name, "cwd": str(workspace.root), **meta})
    typed = [header, *(("event_msg" if "item" in p else "response_item", p) for p in payloads)]
    path = f"~/.codex/sessions/2026/05/20/rollout-{name}.jsonl"
    workspace.write({path: lines({"timestamp": TIME, "type": t, "payload": p} for t, p in typed)})
    return workspace.path(path)


def shell(call, command, code=0, **more):
    arguments = json.dumps({"cmd": command, **more})
    output = f"Process exited with code {code}\nOutput:\n"
    return (
        {"type": "function_call", "name": "exec_command", "arguments": arguments, "call_id": call},
        {"type": "function_call_output", "call_id": call, "output": output},
    )


def completed(call, command, folder):
    item = {"type": "CommandExecution", "id": call, "command": ["bash", "-lc", command]}
    return {"type": "item_completed", "item": item | {"cwd": folder.as_uri(), "exit_code": 0}}


def test_codex_commands_count_once_and_only_if_they_succeed(workspace, audit):
    call, output = shell("1", "cat a.md", workdir="wiki")
    event = completed("1", "cat a.md", workspace.root / "wiki")
    rollout(workspace, "s", call, event, output, *shell("2", "cat wiki/b.md", code=1))
    assert audit().column("reads") == {"a.md": 1}


@pytest.mark.parametrize("reported", [True, False])
def test_a_command_inside_a_codex_script_counts_once(reported, workspace, audit):
    source = 'await tools.exec_command({cmd: "cat wiki/a.md"})'
    call = {"type": "custom_tool_call", "name": "exec", "call_id": "1", "input": source}
    events = [completed("exec-1", "cat wiki/a.md", workspace.root)] if reported else []
    output = {"type": "custom_tool_call_output", "call_id": "1", "output": "Text"}
    rollout(workspace, "s", call, *events, output)
    assert audit().column("reads") == {"a.md": 1}


def test_a_codex_subagent_replays_nothing_and_its_patch_is_its_parents(workspace, audit):
    text = "*** Begin Patch\n*** Update File: wiki/c.md\n*** End Patch"
    patch = {"type": "custom_tool_call", "name": "apply_patch", "call_id": "2", "input": text}
    source = {"subagent": {"thread_spawn": {"parent_thread_id": "parent"}}}
    rollout(workspace, "parent", *shell("1", "cat wiki/a.md"))
    rollout(workspace, "child", *shell("1", "cat wiki/a.md"), patch, source=source)
    report = audit()
    assert (report["window"]["sessions"], report.column("upkeep_reads")) == (1, {"a.md": 1})


@pytest.mark.parametrize("seen_before", [True, False])
def test_a_compressed_rollout_counts_once(seen_before, workspace, audit):
    plain = rollout(workspace, "s", *shell("1", "cat wiki/a.md"))
    if seen_before:
        audit()
    plain.with_suffix(".jsonl.zst").write_bytes(zstandard.compress(plain.read_bytes()))
    plain.unlink()
    report = audit()
    assert (report["window"]["sessions"], report.column("reads")) == (1, {"a.md": 1})


def test_an_unreadable_transcript_is_named_and_stops_only_filing(workspace, memlint):
    rollout(workspace, "s", *shell("1", "cat wiki/a.md"))
    workspace.write({"~/.codex/sessions/rollout-bad.jsonl.zst": "not Zstandard"})
    done = memlint("audit")
    assert done.status == 0 and "rollout-bad.jsonl.zst" in done.err and "1 session" in done.out
    assert memlint("audit", "--apply").status == 2


@pytest.mark.parametrize("suffix", [".json", ".jsonl"])
def test_gemini_in_both_formats(suffix, workspace, audit):
    header = {"sessionId": "s", "projectHash": sha256(bytes(workspace.root)).hexdigest()}
    calls = [
        {"id": "1", "name": "read_file", "args": {"file_path": "wiki/a.md"}, "status": "success"},
        {"id": "2", "name": "read_file", "args": {"file_path": "wiki/b.md"}, "status": "error"},
        {"id": "3", "name": "run_shell_command", "args": {"command": "cat wiki/c.md"}},
    ]
    message = {"id": "m", "timestamp": TIME, "type": "gemini", "toolCalls": calls}
    document = json.dumps(header | {"messages": [message]}, indent=2)
    log = lines([header, message, {"$set": {"messages": [message]}}])
    content = document if suffix == ".json" else log
    workspace.write({f"~/.gemini/tmp/project/chats/session-1{suffix}": content})
    assert audit().column("reads") == {"a.md": 1, "c.md": 1}
