"""Codex CLI: `sessions/YYYY/MM/DD/rollout-*.jsonl`, which may be compressed."""

import os
import re
import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from msgspec import DecodeError, Raw, Struct, json

from memlint.model.environment import Environment
from memlint.model.kinds import Tier
from memlint.usage.calls import Call, Outcome, Use, graph_use
from memlint.usage.peeking import text_of
from memlint.usage.transcript import Transcript

_MARKS = (
    b'"arguments"',
    b'"input"',
    b'"cwd"',  # the session, each turn, and each command that ended
    b'"FileChange"',
    b"# AGENTS.md instructions for ",
)
_SIGNATURE = rb'"type" ?: ?"(?:session_meta|turn_context|response_item|event_msg)"'
_SHELL_TOOLS = ("exec_command", "shell", "shell_command", "container.exec")
_PATCHED_FILE = r"(?m)^\*\*\* (?:(?:Update|Add|Delete) File|Move to): (.+)$"
_EXIT_CODE = r'(?m)(?:^Process exited with code |^Exit code: |"exit_code": ?)(-?\d{1,9})'
_REFUSAL = r"(?i)(?:[\w ]{0,40}(?:failed|rejected|aborted|error)\b|\w+ verification failed)"
_SCRIPTED_COMMAND = r'\bcmd"?: ?("(?:[^"\\\n]|\\.){1,4096}")'


class _Item(Struct, gc=False):
    type: Any = None
    id: Any = None
    command: Any = None
    cwd: str | None = None
    status: Any = None
    exit_code: Any = None
    aggregated_output: Raw = Raw()
    changes: dict[str, Raw] | None = None


class _Payload(Struct, gc=False):
    type: Any = None
    id: Any = None
    cwd: str | None = None
    source: Any = None
    parent_thread_id: Any = None
    name: Any = None
    call_id: Any = None
    arguments: Any = None
    input: Any = None
    output: Raw = Raw()
    role: Any = None
    content: Raw = Raw()
    item: _Item | None = None
    exit_code: Any = None
    aggregated_output: Raw = Raw()


class _Record(Struct, gc=False):
    timestamp: Any = None
    type: Any = None
    payload: _Payload | None = None


class CodexReader:
    name = "codex"

    def folders(self, environment: Environment) -> list[Path]:
        return [environment.codex_dir / "sessions", environment.codex_dir / "archived_sessions"]

    def recognises(self, path: Path, head: bytes) -> bool:
        return path.name.startswith("rollout-") or re.search(_SIGNATURE, head) is not None

    def read(self, transcript: Transcript) -> Iterator[Call | Outcome]:
        # Commands seen in an `exec` script, held back in case the host reports them itself.
        scripted: dict[str, list[Call]] = {}
        for record in transcript.records(_Record, _MARKS, b'"call_id"'):
            payload, time = record.payload, record.timestamp
            if payload is None:
                continue
            call_id = str(payload.call_id or "")
            if record.type in ("session_meta", "turn_context"):
                _note_context(record.type, payload, transcript)
            elif payload.type == "custom_tool_call" and payload.name == "exec":
                scripted[call_id] = _scripted(call_id, str(payload.input), transcript.cwd, time)
                transcript.await_outcome(call_id)
            elif payload.type in ("function_call", "custom_tool_call"):
                yield from _calls(call_id, payload, transcript.cwd, time)
            elif payload.type == "item_completed" and payload.item:
                if payload.item.type == "CommandExecution":
                    scripted.clear()
                yield from _completed(payload.item, transcript.cwd, time)
            elif payload.type == "message" and payload.role == "user":
                yield from _instructions(text_of(payload.content), transcript, time)
            elif call_id in transcript.awaiting:
                if payload.type == "exec_command_end":
                    output = text_of(payload.aggregated_output)
                    yield Outcome(call_id, bool(payload.exit_code), True, output)
                elif str(payload.type).endswith("_output"):
                    yield from scripted.pop(call_id, [])
                    yield _outcome(call_id, text_of(payload.output))
        transcript.session.id = transcript.session.id or transcript.path.name.partition(".")[0]


def _note_context(kind: str, payload: _Payload, transcript: Transcript) -> None:
    session = transcript.session
    transcript.cwd = payload.cwd or transcript.cwd
    session.cwd = session.cwd or payload.cwd
    # A fork repeats its parent's `session_meta` after its own.
    if kind == "session_meta" and session.id is None and payload.id:
        session.id = str(payload.id)
        match payload.source:
            case {"subagent": {"thread_spawn": {"parent_thread_id": str(parent)}}}:
                session.parent = parent
            case _ if payload.parent_thread_id:
                session.parent = str(payload.parent_thread_id)


def _calls(call_id: str, payload: _Payload, cwd: str | None, time: str | None) -> Iterator[Call]:
    tool = str(payload.name)
    arguments = _decoded(payload.arguments)
    if not isinstance(arguments, dict):
        arguments = {"input": payload.input}
    if tool == "apply_patch":
        for path in re.findall(_PATCHED_FILE, str(arguments.get("input"))):
            yield Call(call_id, Use.WRITE, path.strip(), cwd, time)
    elif tool in _SHELL_TOOLS:
        folder = os.path.join(cwd or "", str(arguments.get("workdir") or "")) or None
        script = _script(arguments.get("cmd") or arguments.get("command"))
        yield Call(call_id, Use.SHELL, script, folder, time)
    elif use := graph_use(tool):
        yield Call(call_id, use, Tier.GRAPH.value, cwd, time)


def _completed(item: _Item, cwd: str | None, time: str | None) -> Iterator[Call | Outcome]:
    """These repeat a direct call under its id, and are the only record of one in a script."""
    call_id = str(item.id or "")
    if item.type == "CommandExecution":
        folder = item.cwd or cwd
        if folder and folder.startswith("file://"):
            folder = re.sub(r"^/(?=[A-Za-z]:)", "", unquote(folder.removeprefix("file://")))
        yield Call(call_id, Use.SHELL, _script(item.command), folder, time)
        failed = bool(item.exit_code) or item.status in ("failed", "declined")
        yield Outcome(call_id, failed, item.exit_code is not None, text_of(item.aggregated_output))
    elif item.type == "FileChange":
        for path in item.changes or ():
            yield Call(call_id, Use.WRITE, path, cwd, time)
        yield Outcome(call_id, item.status in ("failed", "declined"))


def _scripted(call_id: str, source: str, cwd: str | None, time: str | None) -> list[Call]:
    scripts = [_decoded(literal) for literal in re.findall(_SCRIPTED_COMMAND, source)]
    return [Call(call_id, Use.SHELL, script, cwd, time) for script in scripts if script]


def _instructions(text: str, transcript: Transcript, time: str | None) -> Iterator[Call]:
    if match := re.match(r"# AGENTS\.md instructions for (.+)", text):
        owner = transcript.session.parent or transcript.session.id
        yield Call(
            f"{owner}:instructions", Use.LOAD, "AGENTS.md", match[1].strip(), time, done=True
        )


def _outcome(call_id: str, output: str) -> Outcome:
    if match := re.search(_EXIT_CODE, output):
        return Outcome(call_id, int(match[1]) != 0, True, output)
    return Outcome(call_id, re.match(_REFUSAL, output) is not None, False, output)


def _script(command: object) -> str:
    match command:
        case [_shell, "-c" | "-lc" | "-Command", str(script)]:
            return script
        case list():
            return shlex.join(map(str, command))
    return str(command or "")


def _decoded(text: object) -> Any:
    try:
        return json.decode(text) if isinstance(text, str) else text
    except (DecodeError, RecursionError):
        return None
