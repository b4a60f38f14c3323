"""The hooks that a settings file, a plugin, a skill or a subagent declares."""

import json
import re

from msgspec import Struct

from memlint.formats.frontmatter import Value
from memlint.formats.secrets import quote
from memlint.hosts import claude
from memlint.hosts.definitions import definition
from memlint.hosts.json_values import parse_json
from memlint.hosts.placement import placements
from memlint.memory.document import Document
from memlint.memory.extract import per_file
from memlint.memory.memory import Memory
from memlint.model.finding import Severity
from memlint.model.kinds import Kind
from memlint.model.span import Span
from memlint.model.wording import nearest

_ALL_OFF = "Claude Code runs none of this file's hooks"


class Hook(Struct, frozen=True):
    event: str
    type: str
    action: Value  # the command, URL, tool or prompt
    matcher: Value | None
    condition: Value | None  # `if`
    timeout: Value | None
    arguments: list[str] | None  # with `args`, no shell is involved
    shell: str
    background: bool

    @property
    def line(self) -> str:
        return " ".join([self.action.text, *(self.arguments or ())])


class HookFault(Span, frozen=True):
    message: str
    severity: Severity = Severity.ERROR


class DeclaredHooks(Struct):
    hooks: list[Hook] = []  # the well-formed ones
    faults: list[HookFault] = []


def hook_files(memory: Memory) -> list[Document]:
    """Use it through `memory.shared`."""
    defined = [d for d in memory.shared(placements) if "hooks" in definition(d).keys]
    return memory.select([Kind.HOOKS]) + defined


def checked_hooks(memory: Memory) -> list[tuple[Document, Hook]]:
    """The hooks that this run judges. Use it through `memory.shared`."""
    judged = (document for document in memory.shared(hook_files) if document in memory.judged)
    return [(document, hook) for document in judged for hook in declared_hooks(document).hooks]


@per_file(DeclaredHooks)
def declared_hooks(document: Document) -> DeclaredHooks:
    reader = _Reader(in_settings=document.path.name.startswith("settings"))
    if document.kind is not Kind.HOOKS:
        reader.read_root(document.frontmatter.root)
    elif document.text.strip():
        try:
            reader.read_root(parse_json(document.text))
        except json.JSONDecodeError as error:
            position, cause = _diagnose(error)
            message = f"this is not valid JSON ({cause}), so Claude Code ignores the file"
            reader.found.faults.append(HookFault(position, position, message))
    return reader.found


class _Reader:
    def __init__(self, in_settings: bool) -> None:
        self.found = DeclaredHooks()
        self.in_settings = in_settings
        self.event = ""

    def read_root(self, root: Value) -> None:
        if root.shape != "mapping":
            return self.fault(root, "the file must hold one object")
        for stray in root.items:
            if stray.key in claude.EVENTS:
                self.event = stray.key
                self.fault(stray, f"`{stray.key}` must be inside `hooks`")
        self.event = ""
        hooks = root.get("hooks")
        if hooks and hooks.shape != "mapping" and (hooks.items or hooks.text):
            return self.fault(hooks, "`hooks` must map each event's name to a list")
        for groups in hooks.items if hooks else ():
            self.read_event(groups)
        return None

    def read_event(self, groups: Value) -> None:
        self.event = groups.key
        if groups.key not in claude.EVENTS:
            if any(group.shape == "mapping" for group in groups.items):
                self.found.faults.append(_unknown_event(groups))
        elif groups.shape != "list":
            self.fault(groups, f"`{groups.key}` must be a list")
        else:
            for group in groups.items:
                self.read_group(group)

    def read_group(self, group: Value) -> None:
        matcher, handlers = group.get("matcher"), group.get("hooks")
        if not handlers or handlers.shape != "list":
            shape = '`{"hooks": [{"type": "command", "command": …}]}`'
            self.fault(handlers or group, f"each entry of `{self.event}` must be {shape}")
        elif matcher and not _is_string(matcher):
            self.fault(matcher, "`matcher` must be one string, such as `Write|Edit`")
        else:
            for handler in handlers.items:
                self.read_handler(handler, matcher)

    def read_handler(self, handler: Value, matcher: Value | None) -> None:
        kind, timeout = handler.get("type"), handler.get("timeout")
        if not kind:
            return self.fault(handler, 'a hook needs a `type`, such as `"command"`')
        if kind.text not in claude.HOOK_TYPES:
            cause = f"{quote(kind.text)} is none of the types {', '.join(claude.HOOK_TYPES)}"
            return self.fault(kind, cause, Severity.WARNING)
        field = claude.HOOK_TYPES[kind.text]
        action = handler.get(field)
        if not action or not action.text.strip():
            empty = action is not None and _is_string(action)  # tolerated even on a guard
            return self.fault(action or handler, f"this hook has no `{field}`", alone=empty)
        if timeout and not (_is_number(timeout) and float(timeout.text) > 0):
            return self.fault(timeout, "`timeout` must be a number of seconds above 0, unquoted")
        flags = [flag for key in ("async", "asyncRewake") if (flag := handler.get(key))]
        for flag in flags:
            if flag.style or flag.text.lower() not in ("true", "false"):
                return self.fault(flag, f"`{flag.key}` must be true or false, unquoted")
        arguments, shell = handler.get("args"), handler.get("shell")
        hook = Hook(
            self.event,
            kind.text,
            action,
            matcher,
            handler.get("if"),
            timeout,
            [item.text for item in arguments.items] if arguments else None,
            shell.text if shell else "",
            any(flag.text.lower() == "true" for flag in flags),
        )
        return self.found.hooks.append(hook)

    def fault(
        self, value: Value, cause: str, severity: Severity = Severity.ERROR, alone: bool = False
    ) -> None:
        spreads = self.in_settings and self.event in claude.GUARD_EVENTS and not alone
        effect = _ALL_OFF if spreads else "it does not run"
        start = value.key_start or value.start
        end = value.end if value.shape == "text" else value.start + 1
        self.found.faults.append(HookFault(start, end, f"{cause}; as it is, {effect}", severity))


def _unknown_event(groups: Value) -> HookFault:
    known = {event.lower(): event for event in claude.EVENTS}
    guess = nearest(re.sub(r"[-_ ]", "", groups.key.lower()), known, cutoff=90)
    start, end = groups.key_start, groups.start
    if guess:
        message = f"{quote(groups.key)} is no event, so its hooks never run; write `{known[guess]}`"
        return HookFault(start, end, message, Severity.WARNING)
    message = (
        f"{quote(groups.key)} is no event that memlint knows; unless it is new, it never fires"
    )
    return HookFault(start, end, message, Severity.INFO)


def _diagnose(error: json.JSONDecodeError) -> tuple[int, str]:
    # Python points at the comma or at the bracket, depending on its version.
    start = len(error.doc[: error.pos + 1].rstrip("}]").rstrip()) - 1
    if re.compile(r",\s*[}\]]").match(error.doc, start):
        return start, "a comma comes before a closing bracket"
    if error.doc.startswith(("//", "/*"), error.pos):
        return error.pos, "comments are not allowed"
    return error.pos, error.msg[0].lower() + error.msg[1:].removesuffix(" at")


def _is_number(value: Value) -> bool:
    return not value.style and bool(re.fullmatch(r"-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?", value.text))


def _is_string(value: Value) -> bool:
    return value.shape == "text" and bool(value.style or (value.text and not _is_number(value)))
