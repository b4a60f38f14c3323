"""Our entries in a Claude Code settings file: putting them in, and taking them out."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from memlint.model.errors import MemlintError
from memlint.session import json_edits
from memlint.session.event import EDIT_TOOLS, SHELL_TOOLS

PROGRAM = "memlint-hook"
CORE_EVENTS = ("SessionStart", "PostToolUse", "PostToolUseFailure", "SessionEnd")
GUARD_EVENTS = ("PreToolUse",)
CAPTURE_EVENTS = ("Stop", "PreCompact")
TIMEOUT_SECONDS = 15

_MATCHERS = {
    "PreToolUse": f"^({'|'.join([*SHELL_TOOLS, *EDIT_TOOLS])}|mcp__.*)$",
    "PostToolUseFailure": "|".join(SHELL_TOOLS),  # a command may write, and then fail
}
# The program alone, by any path. A command that also does something else is the user's own.
_OUR_COMMAND = re.compile(
    rf"""(?:'.*/|"[^"]*/|\S*/)?{PROGRAM}(?:\.exe)?['"]?(?: 2>/dev/null \|\| true)?"""
)

HandlerPlace = tuple[str, str, int, str, int]


def hook_command(program: str) -> str:
    """Does nothing where memlint is absent, and can never exit 2, which would block."""
    return f"{program} 2>/dev/null || true"


def parse_settings(data: bytes, path: Path) -> dict[str, Any]:
    """Refuses a file that we could not change safely."""
    try:
        text = data.decode("utf-8-sig")
        settings = json.loads(text) if text.strip() else {}
    except UnicodeDecodeError:
        cause = "it is not UTF-8 text"
    except json.JSONDecodeError as error:
        cause = f"it is not valid JSON (line {error.lineno}, column {error.colno}: {error.msg})"
    except (ValueError, RecursionError):
        cause = "its JSON is past what memlint can read"
    else:
        if not (cause := _misshapen(settings)):
            return dict(settings)
    raise MemlintError(f"will not change {path}: {cause}; mend it, then run this again")


def wired_events(settings: dict[str, Any]) -> set[str]:
    return set() if _misshapen(settings) else {place[1] for place, _ in _our_handlers(settings)}


def wire(data: bytes, path: Path, command: str, events: Iterable[str]) -> bytes:
    """One entry an event. An entry that is there keeps its other fields."""
    settings = parse_settings(data, path)
    data = data if b"{" in data else b"{}\n"
    for place, written in _our_handlers(settings):
        if written != command:
            data = json_edits.replace(data, (*place, "command"), command)
    for event in events:
        if event not in wired_events(settings):
            data = _add_entry(data, parse_settings(data, path), event, command)
    return data


def unwire(data: bytes, path: Path) -> bytes:
    """Take out our handlers, and the lists and objects that held nothing else."""
    while found := next(_our_handlers(settings := parse_settings(data, path)), None):
        place = found[0]
        by_event = settings["hooks"]
        groups = by_event[place[1]]
        if len(groups[place[2]]["hooks"]) > 1:
            data = json_edits.remove(data, place)
        else:
            depth = 3 if len(groups) > 1 else 2 if len(by_event) > 1 else 1
            data = json_edits.remove(data, place[:depth])
    return data


def _add_entry(data: bytes, settings: dict[str, Any], event: str, command: str) -> bytes:
    handler = {"type": "command", "command": command, "timeout": TIMEOUT_SECONDS}
    matcher = {"matcher": _MATCHERS[event]} if event in _MATCHERS else {}
    group = {**matcher, "hooks": [handler]}
    if "hooks" not in settings:
        return json_edits.add(data, (), {event: [group]}, key="hooks")
    if event not in settings["hooks"]:
        return json_edits.add(data, ("hooks",), [group], key=event)
    return json_edits.add(data, ("hooks", event), group)


def _our_handlers(settings: dict[str, Any]) -> Iterator[tuple[HandlerPlace, str]]:
    for event, groups in settings.get("hooks", {}).items():
        for group_number, group in enumerate(groups if isinstance(groups, list) else ()):
            handlers = group.get("hooks") if isinstance(group, dict) else None
            for number, handler in enumerate(handlers if isinstance(handlers, list) else ()):
                command = handler.get("command") if isinstance(handler, dict) else None
                if isinstance(command, str) and _OUR_COMMAND.fullmatch(command):
                    yield ("hooks", event, group_number, "hooks", number), command


def _misshapen(settings: object) -> str:
    if not isinstance(settings, dict):
        return "it holds no JSON object"
    if not isinstance(hooks := settings.get("hooks", {}), dict):
        return "`hooks` is not an object"
    events = (*CORE_EVENTS, *GUARD_EVENTS, *CAPTURE_EVENTS)
    wrong = (event for event in events if not isinstance(hooks.get(event, []), list))
    return next((f"`hooks.{event}` is not a list" for event in wrong), "")
