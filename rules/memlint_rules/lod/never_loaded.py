from collections.abc import Iterator

from memlint import Finding, Memory, Severity, store_rule
from memlint_rules.lod._components import skipped_components
from memlint_rules.lod._instructions import skipped_instructions
from memlint_rules.lod._stores import skipped_stores


@store_rule("LOD005", Severity.ERROR)
def never_loaded(memory: Memory) -> Iterator[Finding]:
    """A file lies in a place, or has a name, that its host skips.

    Claude Code takes a skill only as `skills/NAME/SKILL.md` and a rule only as `.md`; Cursor takes
    a rule only as `.mdc`. Letter case counts on Linux. No host reads a wiki unless an instruction
    file, a skill or a hook points to it, and a subagent's memory loads only if the subagent sets
    `memory`. What may be meant for another host, such as an `AGENTS.md` that a `CLAUDE.md` switches
    off, is `info`.

    Bad:

    ```markdown .claude/skills/deploy.md
    ---
    description: Ship a build to production
    ---
    ```

    Good:

    ```markdown .claude/skills/deploy/SKILL.md
    ---
    description: Ship a build to production
    ---
    ```
    """
    yield from skipped_components(memory)
    yield from skipped_instructions(memory)
    yield from skipped_stores(memory)
