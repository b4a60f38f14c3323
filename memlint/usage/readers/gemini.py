"""Gemini CLI: `tmp/<project>/chats/`, as JSON Lines or, in older versions, one document."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from msgspec import Raw, Struct, field

from memlint.model.environment import Environment
from memlint.model.kinds import Tier
from memlint.usage.calls import Call, Outcome, Use, graph_use, hashed_folder
from memlint.usage.peeking import parse_time, text_of
from memlint.usage.transcript import Transcript

_MARKS = (b'"projectHash"', b'"toolCalls"', b"Content from @")
# Each tool, with the arguments that have named its subject in one version or another.
_TOOLS = {
    "read_file": (Use.READ, ("file_path", "absolute_path")),
    "read_many_files": (Use.READ, ("include", "paths")),
    "write_file": (Use.WRITE, ("file_path",)),
    "replace": (Use.WRITE, ("file_path",)),
    "grep_search": (Use.SEARCH, ("dir_path", "path")),
    "search_file_content": (Use.SEARCH, ("dir_path", "path")),
    "run_shell_command": (Use.SHELL, ("command",)),
    "activate_skill": (Use.SKILL, ("name",)),
}


class _ToolCall(Struct):
    id: Any = None
    name: Any = None
    args: dict[str, Any] | None = None
    status: Any = None
    timestamp: Any = None
    result: Raw = Raw()


class _Record(Struct, rename="camel"):
    """A header, a message, an update or a whole document: their keys do not clash."""

    session_id: str | None = None
    project_hash: str | None = None
    id: Any = None
    type: Any = None
    timestamp: Any = None
    content: Raw = Raw()
    tool_calls: list[_ToolCall] | None = None
    messages: "list[_Record] | None" = None
    update: "_Record | None" = field(default=None, name="$set")


class GeminiReader:
    name = "gemini"

    def folders(self, environment: Environment) -> list[Path]:
        return sorted(environment.gemini_dir.glob("tmp/*/chats"))

    def recognises(self, path: Path, head: bytes) -> bool:
        return b'"projectHash"' in head

    def read(self, transcript: Transcript) -> Iterator[Call | Outcome]:
        path, session = transcript.path, transcript.session
        is_document = path.suffix == ".json"
        records = (
            transcript.document(_Record) if is_document else transcript.records(_Record, _MARKS)
        )
        for record in records:
            if record.session_id and session.id is None:
                session.id = record.session_id
                session.parent = path.parent.name if path.parent.parent.name == "chats" else None
                session.cwd = _project_root(path) or hashed_folder(record.project_hash or "")
            for message in (record.update or record).messages or [record]:
                session.include(parse_time(message.timestamp))
                if message.type == "user":
                    yield from _mentions(message, session.cwd)
                for tool_call in message.tool_calls or ():
                    yield from _calls(tool_call, session.cwd, message.timestamp)
        session.id = session.id or path.stem


def _project_root(transcript: Path) -> str | None:
    chats = next((folder for folder in transcript.parents if folder.name == "chats"), None)
    try:
        return (chats.parent / ".project_root").read_text("utf-8").strip() if chats else None
    except (OSError, UnicodeError):
        return None


def _mentions(message: _Record, cwd: str | None) -> Iterator[Call]:
    for path in re.findall(r"(?m)^Content from @(.{1,4096}):$", text_of(message.content)):
        yield Call(str(message.id or ""), Use.READ, path, cwd, message.timestamp, done=True)


def _calls(call: _ToolCall, cwd: str | None, time: str | None) -> Iterator[Call | Outcome]:
    call_id, tool, arguments = str(call.id or ""), str(call.name), call.args or {}
    time = call.timestamp or time
    if tool in _TOOLS:
        use, keys = _TOOLS[tool]
        if use is Use.SHELL and (folder := arguments.get("dir_path") or arguments.get("directory")):
            cwd = os.path.join(cwd or "", str(folder))
        for key in keys:
            value = arguments.get(key)
            for subject in value if isinstance(value, list) else [value]:
                if isinstance(subject, str):
                    glob = tool == "read_many_files" and "*" in subject
                    yield Call(call_id, use, subject, cwd, time, glob=glob)
    elif found := graph_use(tool):
        yield Call(call_id, found, Tier.GRAPH.value, cwd, time)
    if call.status in ("error", "cancelled"):
        yield Outcome(call_id, True)
    elif call.status in ("success", None):
        output = text_of(call.result) if tool == "run_shell_command" else ""
        yield Outcome(
            call_id, re.search(r"(?m)^Exit Code: [1-9]", output) is not None, True, output
        )
