"""Claude Code: `projects/<slug>/<session>.jsonl`, with subagents in files of their own."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from msgspec import Raw, Struct

from memlint.model.environment import Environment
from memlint.model.kinds import Tier
from memlint.usage.calls import Call, Outcome, Use, graph_use
from memlint.usage.peeking import text_of
from memlint.usage.transcript import Transcript

_MARKS = (b'"input"', b'"attachment"', b"<command-name>")
_TEXT = rb'[^"\\]*+(?:\\.[^"\\]*+)*+'
# Most marks are followed by a path, a command or a type that dismisses them without decoding.
_SUBJECT = (
    rb'(?:"input":\{(?:"replace_all":\w+,|"pattern":"%b",)?'
    rb'"(?:(?:file_path|path|url|taskId)":"|command":"(?!/))'
    rb'|"attachment":\{"type":"(?!file"|instructions|nested|relevant|hook_additional_context))(%b)"'
    rb'|"attachment"[,}]'
) % (_TEXT, _TEXT)
_SIGNATURE = rb'"(?:sessionId|parentUuid|leafUuid|messageId)" ?:|"type" ?: ?"(?:user|assistant)"'
# Each tool, with the input that names its subject.
_TOOLS = {
    "Read": (Use.READ, "file_path"),
    "Write": (Use.WRITE, "file_path"),
    "Edit": (Use.WRITE, "file_path"),
    "MultiEdit": (Use.WRITE, "file_path"),
    "NotebookEdit": (Use.WRITE, "notebook_path"),
    "Bash": (Use.SHELL, "command"),
    "PowerShell": (Use.SHELL, "command"),
    "Grep": (Use.SEARCH, "path"),
    "Skill": (Use.SKILL, "skill"),
    "SlashCommand": (Use.SKILL, "command"),
    "Agent": (Use.AGENT, "subagent_type"),
    "Task": (Use.AGENT, "subagent_type"),
}
# The tools of the MCP filesystem server and of vault servers, by how their names end.
_SERVER_READS = ("read_file", "read_text_file", "read_note")
_SERVER_WRITES = ("write_file", "edit_file", "write_note")


class _Input(Struct, gc=False):
    file_path: Any = None
    notebook_path: Any = None
    path: Any = None
    command: Any = None
    skill: Any = None
    subagent_type: Any = None


class _Block(Struct, gc=False):
    type: Any = None
    id: Any = None
    name: Any = None
    input: _Input | str | list[Any] | None = None
    tool_use_id: Any = None
    is_error: Any = None
    content: Raw = Raw()
    text: Raw = Raw()


class _Message(Struct, gc=False):
    content: list[_Block | str] | str | None = None


class _File(Struct, gc=False):
    path: Any = None
    content: Raw = Raw()


class _Attachment(Struct, gc=False):
    type: Any = None
    path: Any = None
    filename: Any = None
    files: list[_File | str] | None = None
    memories: list[_File | str] | None = None
    content: Raw = Raw()


class _Progress(Struct, gc=False):
    message: "_Record | str | None" = None


class _Record(Struct, gc=False):
    type: Any = None
    uuid: Any = None
    timestamp: Any = None
    cwd: str | None = None
    message: _Message | str | None = None
    attachment: _Attachment | None = None
    data: _Progress | str | list[Any] | None = None


class ClaudeReader:
    name = "claude"

    def folders(self, environment: Environment) -> list[Path]:
        return [environment.claude_dir / "projects"]

    def recognises(self, path: Path, head: bytes) -> bool:
        is_candidate = ".jsonl" in path.name and path.name != "journal.jsonl"
        return is_candidate and re.search(_SIGNATURE, head) is not None

    def read(self, transcript: Transcript) -> Iterator[Call | Outcome]:
        session = transcript.session
        fields = ("sessionId", "cwd") if session.cwd is None else ()
        subject = re.compile(_SUBJECT)
        commands: set[str] = set()  # their output matters even when they succeed
        for record in transcript.records(_Record, _MARKS, b'"tool_use_id"', fields, subject):
            cwd = record.cwd or session.cwd or transcript.fields.get("cwd")
            # Older versions wrap a subagent's records in the parent's progress records.
            if type(record.data) is _Progress and type(record.data.message) is _Record:
                record.data.message.timestamp = record.data.message.timestamp or record.timestamp
                record = record.data.message
            if record.attachment:
                yield from _attached(record, record.attachment, cwd)
            elif type(record.message) is _Message and record.message.content:
                if record.type == "assistant":
                    for block in record.message.content:
                        if type(block) is _Block and (call := _call(block, cwd, record.timestamp)):
                            if call.use is Use.SHELL:
                                commands.add(call.id)
                            yield call
                elif record.type == "user":
                    yield from _from_user(record, record.message.content, transcript, commands)
        session.cwd = session.cwd or transcript.fields.get("cwd")
        session.id = session.id or _session_id(transcript.path, transcript.fields.get("sessionId"))


def _session_id(path: Path, recorded: str | None) -> str:
    folders = path.parts[-5:-1]
    if "subagents" in folders[1:]:
        return folders[folders.index("subagents", 1) - 1]
    name = path.name.partition(".")[0]
    # A file that continues another begins with that one's records, under the old id.
    return name if re.fullmatch(r"[0-9a-f-]{36}", name) else recorded or name


def _call(block: _Block, cwd: str | None, time: str | None) -> Call | None:
    tool = block.name
    if block.type != "tool_use" or type(block.input) is not _Input or type(tool) is not str:
        return None
    if tool in _TOOLS:
        use, key = _TOOLS[tool]
        subject = getattr(block.input, key)
    elif not tool.startswith("mcp__"):
        return None
    elif found := graph_use(tool):
        use, subject = found, Tier.GRAPH.value
    elif tool.endswith(_SERVER_READS + _SERVER_WRITES):
        use, subject = Use.READ if tool.endswith(_SERVER_READS) else Use.WRITE, block.input.path
    else:
        return None
    if use is Use.SEARCH:
        subject = subject or cwd
    return Call(str(block.id or ""), use, subject, cwd, time) if type(subject) is str else None


def _from_user(
    record: _Record, content: list[_Block | str] | str, transcript: Transcript, commands: set[str]
) -> Iterator[Call | Outcome]:
    for block in [content] if isinstance(content, str) else content:
        if isinstance(block, str) or block.type == "text":
            text = block if isinstance(block, str) else text_of(block.text)
            typed = text.lstrip().startswith("<command-")
            if typed and (match := re.search(r"<command-name>([^<\n]{1,200})<", text)):
                yield Call(
                    str(record.uuid or ""), Use.SKILL, match[1], None, record.timestamp, done=True
                )
        elif type(block.tool_use_id) is str and block.tool_use_id in transcript.awaiting:
            is_telling = block.is_error or block.tool_use_id in commands
            output = text_of(block.content) if is_telling else ""
            ran = not block.is_error or re.match(r"(?:Error: )?Exit code \d", output) is not None
            yield Outcome(block.tool_use_id, bool(block.is_error), ran, output)


def _attached(record: _Record, attachment: _Attachment, cwd: str | None) -> Iterator[Call]:
    use = Use.LOAD
    files: list[_File | str] = []
    if attachment.type == "file":
        use, files = Use.READ, [_File(attachment.filename)]
    elif attachment.type == "nested_memory":
        files = [_File(attachment.path)]
    elif attachment.type in ("instructions", "relevant_memories"):
        files = attachment.files or attachment.memories or []
    elif attachment.type == "hook_additional_context":
        paths = re.findall(r"(?m)^Contents of ([^\n]{1,4096}\.md):$", text_of(attachment.content))
        files = [_File(path) for path in paths]
    for file in files:
        if isinstance(file, _File) and isinstance(file.path, str):
            text = text_of(file.content)
            yield Call(
                str(record.uuid or ""), use, file.path, cwd, record.timestamp, text, done=True
            )
