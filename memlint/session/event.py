"""A hook event, as the host sends it. Any field may be missing, or of another type."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

Reply = dict[str, object]

SHELL_TOOLS = ("Bash", "PowerShell")
EDIT_TOOLS = ("Write", "Edit", "MultiEdit", "NotebookEdit")
_PATH_KEYS = ("file_path", "notebook_path", "path", "destination")
# What the tools of file servers are called: `mcp__filesystem__write_file` and the like.
_EDIT_VERBS = ("write", "edit", "create", "move", "append", "patch", "update")


class Event:
    def __init__(self, fields: dict[str, object], variables: dict[str, str]) -> None:
        self.fields = fields
        self.variables = variables
        self.name = _text(fields, "hook_event_name")
        self.session = _text(fields, "session_id")
        self.tool = _text(fields, "tool_name")
        self.cwd = _text(fields, "cwd") or os.getcwd()
        # Where the session began: its project stays the same when the agent changes folder.
        self.folder = variables.get("CLAUDE_PROJECT_DIR") or self.cwd

    def text(self, *keys: str) -> str:
        """The string at this path of keys, or an empty one."""
        return _text(self.fields, *keys)

    @property
    def command(self) -> str:
        return self.text("tool_input", "command") if self.tool in SHELL_TOOLS else ""

    @property
    def from_server(self) -> bool:
        return self.tool.startswith("mcp__")

    @property
    def files_edited(self) -> list[str]:
        return self._files() if self.tool in EDIT_TOOLS or self._server_does(_EDIT_VERBS) else []

    @property
    def files_read(self) -> list[str]:
        return self._files() if self.tool == "Read" or self._server_does(("read",)) else []

    def absolute(self, path: str) -> str:
        return os.path.normpath(os.path.join(self.cwd, os.path.expanduser(path.replace("\0", ""))))

    def tell_agent(self, lines: Iterable[str]) -> Reply | None:
        text = "\n".join(lines)
        return self.reply(additionalContext=text) if text else None

    def reply(self, **fields: str) -> Reply:
        return {"hookSpecificOutput": {"hookEventName": self.name, **fields}}

    def _server_does(self, verbs: Iterable[str]) -> bool:
        action = self.tool.rpartition("__")[2].lower()
        return self.from_server and any(verb in action for verb in verbs)

    def _files(self) -> list[str]:
        names = (self.text("tool_input", key) for key in _PATH_KEYS)
        return [self.absolute(name) for name in names if name]


def _text(value: object, *keys: str) -> str:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, str) else ""
