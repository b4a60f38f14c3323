from collections.abc import Iterator

from memlint import Finding, Kind, Memory, Related, Severity, store_rule
from memlint.hosts import unreached_files


@store_rule("SKL007", Severity.INFO)
def unused_resource(memory: Memory) -> Iterator[Finding]:
    """A skill never mentions a file that comes with it.

    The agent is given `SKILL.md` alone, and opens only what that leads to. Markdown files count,
    and all that is in `references/`, `scripts/` and `assets/`. A file is reached by its name or its
    folder's, in `SKILL.md` or in a file that is itself reached.

    Bad:

    ```markdown .claude/skills/deploy/SKILL.md
    Tag the release, and push the tag.
    ```

    ```markdown .claude/skills/deploy/references/undo.md
    Redeploy the previous tag.
    ```

    Good:

    ```markdown .claude/skills/deploy/SKILL.md
    Tag the release, and push the tag. If it fails, read references/undo.md.
    ```

    ```markdown .claude/skills/deploy/references/undo.md
    Redeploy the previous tag.
    ```
    """
    for skill in memory.checked([Kind.SKILL]):
        if skill.path.name == "SKILL.md" and (unused := unreached_files(skill, memory)):
            names = [path.relative_to(skill.path.parent).as_posix() for path in unused]
            listed = ", ".join(f"`{name}`" for name in names[:3])
            more = f" and {len(names) - 3} more" if len(names) > 3 else ""
            yield skill.finding(
                None,
                f"nothing leads to {listed}{more}; say when to use each, or remove it",
                related=map(Related, unused),
                cause="they leave files unmentioned",
            )
