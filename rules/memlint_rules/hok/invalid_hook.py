from collections.abc import Iterator

from memlint import Finding, Memory, Severity, store_rule
from memlint.hosts import declared_hooks, hook_files


@store_rule("HOK001", Severity.ERROR)
def invalid_hook(memory: Memory) -> Iterator[Finding]:
    """A hook is malformed, so Claude Code does not run it.

    The host drops it without a word. One malformed `PreToolUse` or `PermissionRequest` hook
    switches off every hook in its settings file, and so does a comment or a trailing comma. An
    event or type that memlint does not know may be new, and is never an error.

    Bad:

    ```json .claude/settings.json
    {"hooks": {"Stop": [{"type": "command", "command": "make test"}]}}
    ```

    Good:

    ```json .claude/settings.json
    {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "make test"}]}]}}
    ```
    """
    for document in memory.shared(hook_files):
        for fault in declared_hooks(document).faults:
            yield document.finding(fault, fault.message, severity=fault.severity)
