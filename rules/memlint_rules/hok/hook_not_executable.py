import os
from collections.abc import Iterator

from memlint import Finding, Memory, store_rule
from memlint.hosts import checked_hooks, hook_scripts


@store_rule("HOK006")
def hook_not_executable(memory: Memory) -> Iterator[Finding]:
    """A hook runs a script directly, and the script may not be executed.

    The shell refuses it, Claude Code carries on, and the model is told nothing. A script loses its
    mode in a zip file, or when an agent writes it afresh.

    Bad: the command is `.claude/hooks/format.sh`, and that file has mode 644.

    Good: the file has mode 755, or the command is `sh .claude/hooks/format.sh`.
    """
    for document, hook in memory.shared(checked_hooks):
        for script in hook_scripts(document, hook, memory):
            refused = os.path.isfile(script.path) and not os.access(script.path, os.X_OK)
            if refused and not script.runner and "chmod" not in hook.action.text:
                yield document.finding(
                    hook.action,
                    f"`{memory.environment.display(script.path)}` is not executable, "
                    f"so this {hook.event} hook does nothing; run `chmod +x` on it",
                    cause="their scripts are not executable",
                )
