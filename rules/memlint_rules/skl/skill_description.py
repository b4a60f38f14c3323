from collections.abc import Iterator

from memlint import Config, Document, Finding, Kind, Severity, file_rule, nearest
from memlint.hosts import DEFINED_KINDS, claude, definition, spec
from memlint_rules.skl._spec import off_spec


@file_rule("SKL002", kinds=DEFINED_KINDS)
def skill_description(document: Document, config: Config) -> Iterator[Finding]:
    """A description is missing, lost or cut short.

    The description is all that the model sees when it chooses a skill or a subagent. Claude Code
    skips a subagent without one, drops one that is a list, and cuts `description` and `when_to_use`
    at 1,536 characters together: errors. A skill with none is listed by its first line, and one
    over 1,024 characters breaks the Agent Skills specification: warnings.

    Bad:

    ```markdown .claude/skills/deploy/SKILL.md
    ---
    name: deploy
    ---
    ```

    Good:

    ```markdown .claude/skills/deploy/SKILL.md
    ---
    name: deploy
    description: Ship a build to production. Use when asked to release.
    ---
    ```
    """
    found = definition(document)
    field, span = document.frontmatter.root.get("description"), found.description_span
    is_skill = document.kind is Kind.SKILL and document.path.name.lower() == "skill.md"
    if not found.readable:
        return
    if field and field.shape != "text":
        message = f"the description is read as a YAML {field.shape}, and is lost; put it in quotes"
        yield document.finding(span, message, severity=Severity.ERROR)
    elif not found.description and document.kind is Kind.AGENT and found.name:
        message = f"Claude Code skips this subagent: it has no `description`{_near_miss(document)}"
        yield document.finding(span, message, severity=Severity.ERROR)
    elif not found.description and is_skill:
        lack = (
            "`description`"
            if found.has_frontmatter
            else "frontmatter with a `name` and a `description`"
        )
        yield document.finding(
            span,
            f"this skill has no {lack}, so the model sees only its first line, "
            f"and other hosts reject it{_near_miss(document)}",
            severity=off_spec(config),
            cause="they have no description",
        )
    elif len(found.listed) > claude.LISTING_ENTRY_LENGTH and document.kind is not Kind.AGENT:
        yield document.finding(
            span,
            f"Claude Code lists {claude.LISTING_ENTRY_LENGTH:,} characters of a description, and loses "
            f"the last {len(found.listed) - claude.LISTING_ENTRY_LENGTH:,} of this; move detail into the body",
            severity=Severity.ERROR,
        )
    elif len(found.description) > spec.DESCRIPTION_LENGTH and is_skill:
        yield document.finding(
            span,
            f"the description has {len(found.description):,} characters, and the Agent Skills spec "
            f"allows {spec.DESCRIPTION_LENGTH:,}; move detail into the body",
            severity=off_spec(config),
            cause="their descriptions are too long",
        )


def _near_miss(document: Document) -> str:
    keys = [field.key for field in document.frontmatter.fields() if field.text]
    if "description" in keys:
        return "; move it out of `metadata`"
    guess = nearest("description", keys, cutoff=80)
    return f"; `{guess}` must be spelt `description`" if guess else ""
