from collections.abc import Iterator

from memlint import Config, Document, Finding, Fix, Kind, Span, file_rule
from memlint.hosts import rule_host, scope_patterns

_MEANT_AS_PATHS = ("paths", "path", "globs", "glob", "applyTo", "appliesTo", "filePatterns")


@file_rule("LOD007", kinds=[Kind.RULE])
def always_loaded(document: Document, config: Config) -> Iterator[Finding]:
    """A rule that was meant for some files loads in every session.

    Claude Code scopes a rule by a top-level `paths` alone. It ignores Cursor's `globs` and
    Copilot's `applyTo`, and takes an empty `paths` for none. The fix renames the key; it is unsafe,
    since the rule then stops loading at start.

    Bad:

    ```markdown .claude/rules/tests.md
    ---
    globs: "tests/**"
    ---
    ```

    Good:

    ```markdown .claude/rules/tests.md
    ---
    paths: "tests/**"
    ---
    ```
    """
    frontmatter = document.frontmatter
    if rule_host(document) != "claude" or document.path.suffix != ".md" or scope_patterns(document):
        return
    if frontmatter.text("alwaysApply").lower() == "true" or not all(
        p.tolerated for p in frontmatter.problems
    ):
        return
    paths = frontmatter.root.get("paths")
    for field in filter(None, map(frontmatter.get, _MEANT_AS_PATHS)):
        key = Span(field.key_start, field.key_start + len(field.key))
        if field is paths:
            if not any(field.leaves()):
                yield document.finding(
                    key, "`paths` is empty, so this rule always loads; list its files"
                )
        elif any(leaf.text not in ("*", "**", "**/*") for leaf in field.leaves()):
            can_rename = (
                field in frontmatter.root.items and not paths and document[key] == field.key
            )
            fix = Fix("rename it `paths`", (document.edit(key, "paths"),), safe=False)
            yield document.finding(
                key,
                f"Claude Code ignores this `{field.key}`, so the rule loads in every session; "
                "only a top-level `paths` scopes it",
                fix=fix if can_rename else None,
            )
            return
