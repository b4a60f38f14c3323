import re
from collections.abc import Iterator

from memlint import Document, Finding, Memory, Severity, store_rule
from memlint.hosts import Hook, checked_hooks, matches

_ABOUT_MEMORY = (
    r"(?i)memor(?:y|ies)|memlint|lint-skills|(?<![a-z])mem(?![a-z])|wiki|remember|obsidian"
    r"|knowledge"
)
_FILE_TOOLS = ("Write", "Edit")


@store_rule("HOK005")
def hook_blind_spot(memory: Memory) -> Iterator[Finding]:
    """A memory hook does not see some of the ways in which the agent writes.

    An agent creates a note with `Write`, changes it with `Edit`, and reaches a graph or a vault
    through MCP tools. A hook that matches one of the first two and not the other is a warning, and
    so is any hook whose `if` is `Edit(…)` while its matcher also takes `Write`. A memory hook that
    misses only MCP tools, or watches only the shell, is `info`.

    Bad:

    ```json .claude/settings.json
    {"hooks": {"PostToolUse": [
      {"matcher": "Write", "hooks": [{"type": "command", "command": "sync-memory"}]}
    ]}}
    ```

    Good:

    ```json .claude/settings.json
    {"hooks": {"PostToolUse": [
      {"matcher": "Write|Edit|mcp__.*", "hooks": [{"type": "command", "command": "sync-memory"}]}
    ]}}
    ```
    """
    # One command may be listed under several matchers.
    commands: dict[tuple[Document, str, str], list[Hook]] = {}
    for document, hook in memory.shared(checked_hooks):
        if hook.event in ("PreToolUse", "PostToolUse"):
            commands.setdefault((document, hook.event, hook.line), []).append(hook)
    for (document, _, line), hooks in commands.items():
        if finding := _narrowed_by_if(document, hooks) or _narrow_matcher(document, line, hooks):
            yield finding


def _narrowed_by_if(document: Document, hooks: list[Hook]) -> Finding | None:
    for hook in hooks:
        tool = _conditioned_on(hook)
        if tool in _FILE_TOOLS and all(_takes(hook, other) for other in _FILE_TOOLS):
            other = "Write" if tool == "Edit" else "Edit"
            if not any(_sees(rival, other) for rival in hooks):
                message = f"`{tool}(…)` does not fire for {other}, though the matcher takes it"
                return document.finding(hook.condition, f"{message}; add a hook with `{other}(…)`")
    return None


def _narrow_matcher(document: Document, line: str, hooks: list[Hook]) -> Finding | None:
    names = " ".join(word.rpartition("/")[2] for word in line.split())
    seen = [tool for tool in (*_FILE_TOOLS, "Bash") if any(_sees(hook, tool) for hook in hooks)]
    if not seen or hooks[0].type != "command" or not re.search(_ABOUT_MEMORY, names):
        return None
    missed = [tool for tool in _FILE_TOOLS if tool not in seen]
    is_half_blind = len(missed) == 1
    # A guard, or a hook with an `if`, is narrow on purpose. memlint's own hook reads only files.
    is_general = hooks[0].event == "PostToolUse" and not any(hook.condition for hook in hooks)
    if is_general and "memlint" not in names and not any(map(_takes_mcp, hooks)):
        missed.append("mcp__.*")
    if not missed or not (is_half_blind or is_general):
        return None
    tools = " or ".join(missed).replace("mcp__.*", "MCP tools")
    return document.finding(
        hooks[0].matcher,
        f"this memory hook runs for {' and '.join(seen)}, and misses what the agent saves "
        f"with {tools}; add `{'|'.join(missed)}` to the matcher",
        severity=None if is_half_blind else Severity.INFO,
    )


def _takes_mcp(hook: Hook) -> bool:
    return _takes(hook, "mcp__server__tool") or bool(hook.matcher and "mcp" in hook.matcher.text)


def _conditioned_on(hook: Hook) -> str:
    return hook.condition.text.partition("(")[0].strip() if hook.condition else ""


def _takes(hook: Hook, tool: str) -> bool:
    return not hook.matcher or matches(hook.matcher.text, tool)


def _sees(hook: Hook, tool: str) -> bool:
    return _takes(hook, tool) and _conditioned_on(hook) in ("", tool)
