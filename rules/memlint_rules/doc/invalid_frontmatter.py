from collections.abc import Iterator

from memlint import Config, Document, Finding, Fix, Kind, Severity, file_rule

_READ_BY_CLAUDE = frozenset(
    {Kind.SKILL, Kind.AGENT, Kind.COMMAND, Kind.RULE, Kind.NOTE, Kind.INDEX}
)
_LOSSES = {
    Kind.SKILL: "the skill loses its description, so the agent cannot tell when to use it",
    Kind.AGENT: "the subagent loses its fields, and outside a plugin Claude Code skips it",
    Kind.COMMAND: "the command loses its fields",
    Kind.RULE: "the rule loses its `paths`, and so always loads",
}
_FIX_TITLES = {"": "remove the blank space", "[": "add the brackets"}


@file_rule("DOC002", Severity.ERROR)
def invalid_frontmatter(document: Document, config: Config) -> Iterator[Finding]:
    """Frontmatter does not parse, or comes twice.

    Broken frontmatter fails silently: a skill loses its description, a subagent is skipped, a
    scoped rule always loads. What Claude Code forgives, and strict YAML loaders do not, is a
    warning. The fix quotes the value and keeps its text.

    Bad:

    ```markdown wiki/release.md
    ---
    description: Ship a build: tag, push, announce
    ---
    ```

    Good:

    ```markdown wiki/release.md
    ---
    description: "Ship a build: tag, push, announce"
    ---
    ```
    """
    kind = document.kind
    for problem in document.frontmatter.problems:
        is_cursors = document.path.suffix == ".mdc"
        if problem.key in ("globs", "applyTo") and (problem.tolerated or is_cursors):
            continue  # Cursor itself writes globs that are not YAML
        severity, effect = Severity.ERROR, _LOSSES.get(kind, "its fields are lost")
        if problem.start >= document.frontmatter.end > 0:
            effect = "merge the two"  # the first block is still read
        if problem.tolerated and not problem.value:
            severity, effect = Severity.WARNING, "strict YAML loaders reject that"
        elif problem.tolerated and kind in _READ_BY_CLAUDE:
            # Only Claude Code reads its commands and rules.
            severity = Severity.INFO if kind in (Kind.COMMAND, Kind.RULE) else Severity.WARNING
            dropped = "the skill or its fields" if kind is Kind.SKILL else "its fields"
            effect = f"Claude Code copes, but strict YAML loaders drop {dropped}"
        elif kind in (Kind.RESOURCE, Kind.INSTRUCTIONS, Kind.INDEX):
            severity = Severity.INFO  # no host reads these files' fields
        elif is_cursors:
            severity, effect = Severity.WARNING, "the rule may lose its fields"
        fix = None
        if problem.replacement is not None:
            title = _FIX_TITLES.get(problem.replacement[:1], "quote the value")
            fix = Fix(title, (document.edit(problem, problem.replacement),))
        message = f"{problem.cause}; {effect}"
        yield document.finding(problem, message, severity=severity, fix=fix)
