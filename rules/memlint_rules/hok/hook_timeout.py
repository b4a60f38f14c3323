import re
from collections.abc import Iterator

from memlint import Document, Finding, Fix, Kind, Memory, Severity, Span, store_rule
from memlint.hosts import (
    Hook,
    checked_hooks,
    claude,
    hook_code,
    hook_commands,
    hook_home,
    host_variable,
)

_INSTANT = frozenset("[ cat cd cp date echo exit jq mkdir mv printf rm tee test touch true".split())
_DETACHES = (
    r"(?m)\b(?:nohup|setsid|disown|start_new_session|detached)\b|[^&>]&[ \t)]*$|memlint-hook"
)
_SLOW = (
    r"\b(?:claude['\", ]+(?:-p|--print)|codex exec|npx|uvx|curl|wget|rsync|"
    r"docker|ollama|anthropic|openai|system-gc|lint-memory|memlint (?:gc|check|audit)"
    r"|git (?:push|pull|fetch)|(?:npm|pnpm|yarn) (?:run|test)|pytest|sleep[ (](?:[2-9]|\d\d))"
)
_LOOKS_LIKE_MILLISECONDS = 5_000


@store_rule("HOK004")
def hook_timeout(memory: Memory) -> Iterator[Finding]:
    """A `SessionEnd` hook is killed before it can finish.

    It gets 1.5 seconds unless its settings file gives a `timeout`, of 60 at most; a plugin's
    `timeout` is ignored. What it was saving is lost without a word. A hook that calls a model, the
    network, a test suite or an auditor is a warning; one that may be quick is `info`; one that
    detaches its work is left alone. A `timeout` that reads as milliseconds is `info` on any event.

    Bad:

    ```json .claude/settings.json
    {"hooks": {"SessionEnd": [{"hooks": [{"type": "command", "command": "git push"}]}]}}
    ```

    Good:

    ```json .claude/settings.json
    {"hooks": {"SessionEnd": [{"hooks": [
      {"type": "command", "command": "git push", "timeout": 30}
    ]}]}}
    ```
    """
    for document, hook in memory.shared(checked_hooks):
        seconds = float(hook.timeout.text) if hook.timeout else 0
        if hook.event == "SessionEnd" and (finding := _killed(document, hook, seconds, memory)):
            yield finding
        elif seconds >= _LOOKS_LIKE_MILLISECONDS:
            message = f"`timeout` is in seconds, so this is {seconds / 60:,.0f} minutes"
            yield document.finding(
                hook.timeout, message, severity=Severity.INFO, cause="they read as milliseconds"
            )


def _killed(document: Document, hook: Hook, seconds: float, memory: Memory) -> Finding | None:
    if hook.background or host_variable(memory.project, "CLAUDE_CODE_SESSIONEND_HOOKS_TIMEOUT_MS"):
        return None
    code = hook_code(document, hook, memory)
    programs = {
        command.argv[0] for command in hook_commands(document, hook, memory) if command.argv
    }
    if re.search(_DETACHES, code) or (programs and programs <= _INSTANT):
        return None
    in_plugin = hook_home(document, memory)[0] == "plugin"
    limit = f"{claude.SESSION_END_SECONDS} s"
    if seconds > claude.SESSION_END_SECONDS and in_plugin:
        message = f"a plugin's SessionEnd hook is killed after {limit}, whatever its `timeout`"
        return document.finding(hook.timeout, f"{message}; have it detach its work")
    if seconds > claude.SESSION_END_MOST_SECONDS:
        message = f"a SessionEnd hook is killed after {claude.SESSION_END_MOST_SECONDS} s at most"
        return document.finding(hook.timeout, message, severity=Severity.INFO)
    if seconds:
        return None
    slow = re.search(_SLOW, re.sub(r"(?m)^[ \t]*#.*", "", code))
    evidence = f", and it runs `{slow[0]}`" if slow else ""
    end = Span(hook.action.end, hook.action.end)
    fix = Fix("allow 30 s", (document.edit(end, ', "timeout": 30'),), safe=False)
    return document.finding(
        hook.action,
        f"this SessionEnd hook is killed after {limit}{evidence}; "
        + ("have it detach its work" if in_plugin else "give it a `timeout`"),
        severity=None if slow else Severity.INFO,
        fix=fix if document.kind is Kind.HOOKS and not in_plugin else None,
    )
