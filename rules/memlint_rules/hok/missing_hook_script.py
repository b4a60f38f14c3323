import os
import re
from collections.abc import Iterator

from memlint import Document, Finding, Memory, Severity, store_rule
from memlint.hosts import (
    Hook,
    Script,
    checked_hooks,
    claude,
    hook_home,
    hook_scripts,
    hook_variables,
)


@store_rule("HOK002", Severity.ERROR)
def missing_hook_script(memory: Memory) -> Iterator[Finding]:
    """A hook runs a script that does not exist.

    `python missing.py` exits with 2, which to Claude Code means "block": on `PreToolUse` it denies
    every tool call. Other runners fail quietly, so a guard stops guarding. A path that depends on
    the machine or on a build is a warning at most, and one that the command tests for is `info`.

    Bad:

    ```json .claude/settings.json
    {"hooks": {"PreToolUse": [{"hooks": [
      {"type": "command", "command": "python3 $CLAUDE_PROJECT_DIR/hooks/guard.py"}
    ]}]}}
    ```

    Good:

    ```json .claude/settings.json
    {"hooks": {"PreToolUse": [{"hooks": [
      {"type": "command", "command": "python3 $CLAUDE_PROJECT_DIR/hooks/guard.py"}
    ]}]}}
    ```

    ```python hooks/guard.py
    raise SystemExit(0)
    ```
    """
    for document, hook in memory.shared(checked_hooks):
        yield from _split_at_a_space(document, hook, memory)
    missing = [
        (document, hook, script)
        for document, hook in memory.shared(checked_hooks)
        for script in hook_scripts(document, hook, memory)
        if not os.path.exists(script.path)
    ]
    built = memory.project.would_ignore(script.path for _, _, script in missing)
    for document, hook, script in missing:
        if severity := _severity(document, script, script.path in built, memory):
            display = memory.environment.display
            yield document.finding(
                hook.action,
                f"`{display(script.path)}` does not exist, so this {hook.event} hook "
                f"{_effect(hook, script)}; restore the script or remove the hook",
                severity=severity,
                cause=""
                if os.path.isdir(script.path.parent)
                else f"there is no `{display(script.path.parent)}/`",
            )


def _split_at_a_space(document: Document, hook: Hook, memory: Memory) -> Iterator[Finding]:
    if hook.type != "command" or hook.arguments is not None or hook.shell == "powershell":
        return
    # Quoted stretches are taken out; an assignment is not split.
    bare = re.sub(r""""[^"]*"|'[^']*'""", "", hook.action.text)
    variables = hook_variables(document, memory)
    for name in dict.fromkeys(re.findall(r"(?<!\S)\$\{?(CLAUDE_\w+)", bare)):
        if " " in variables.get(name, ""):
            yield document.finding(
                hook.action,
                f"the shell splits `${name}` at the space in its path, so the script is not found; "
                "put it in double quotes",
            )


def _severity(document: Document, script: Script, built: bool, memory: Memory) -> Severity | None:
    scope, _ = hook_home(document, memory)
    is_outside = not memory.project.holds(script.path)
    if is_outside and not memory.project.with_user:
        return None
    if script.optional or (scope == "library" and is_outside):
        return Severity.INFO
    is_personal = scope == "user" or document.path.name == "settings.local.json"
    return Severity.WARNING if not is_personal and (built or is_outside) else Severity.ERROR


def _effect(hook: Hook, script: Script) -> str:
    blocks = not script.optional and not hook.background and claude.BLOCKING_EFFECTS.get(hook.event)
    if blocks and script.runner.startswith(("py", "uv", "perl")):
        return f"exits with 2, which {blocks}"
    if blocks and script.runner in ("sh", "dash"):
        return f"fails, and where `sh` is dash it {blocks}"
    return "guards nothing" if hook.event in claude.GUARD_EVENTS else "does nothing"
