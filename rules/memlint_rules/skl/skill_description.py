from collections.abc import Iterator

from memlint import Config, Document, Finding, Kind, Memory, Severity, nearest, store_rule
from memlint.hosts import Placement, claude, definition, placements, spec
from memlint_rules.skl._spec import off_spec


@store_rule("SKL002")
def skill_description(memory: Memory) -> Iterator[Finding]:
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
    for document, placement in memory.shared(placements).items():
        found = definition(document)
        if found.readable and document in memory.judged and not placement.is_parked:
            judge = _too_long if found.description else _missing
            if finding := judge(placement, memory.config):
                yield finding


def _missing(placement: Placement, config: Config) -> Finding | None:
    document, found = placement.document, definition(placement.document)
    span = found.description_span
    if span and (field := document.frontmatter.root.get("description")) and field.shape != "text":
        message = f"the description is read as a YAML {field.shape}, and is lost; put it in quotes"
        return document.finding(span, message, severity=Severity.ERROR)
    if document.kind is Kind.AGENT and placement.scope == "plugin" and not placement.is_page:
        message = "this subagent has no `description`, so the model cannot tell when to use it"
        return document.finding(span, message + _near_miss(document))
    if document.kind is Kind.AGENT and found.name:
        message = f"Claude Code skips this subagent: it has no `description`{_near_miss(document)}"
        cause = "they have no `description`"
        return document.finding(span, message, severity=Severity.ERROR, cause=cause)
    if not _is_skill(document):
        return None
    lack = "`description`" if found.has_frontmatter else "frontmatter with a name and a description"
    return document.finding(
        span,
        f"this skill has no {lack}, so the model sees only its first line, "
        f"and other hosts reject it{_near_miss(document)}",
        severity=off_spec(config),
        cause="they have no description",
    )


def _too_long(placement: Placement, config: Config) -> Finding | None:
    document, found = placement.document, definition(placement.document)
    lost = len(found.listed) - claude.LISTING_ENTRY_LENGTH
    if lost > 0 and document.kind is not Kind.AGENT:
        return document.finding(
            found.description_span,
            f"Claude Code lists {claude.LISTING_ENTRY_LENGTH:,} characters of a description, "
            f"and loses the last {lost:,} of this one; move detail into the body",
            severity=Severity.ERROR,
        )
    if len(found.description) <= spec.DESCRIPTION_LENGTH or not _is_skill(document):
        return None
    return document.finding(
        found.description_span,
        f"the description has {len(found.description):,} characters, and the Agent Skills spec "
        f"allows {spec.DESCRIPTION_LENGTH:,}; move detail into the body",
        severity=off_spec(config),
        cause="their descriptions are too long",
    )


def _is_skill(document: Document) -> bool:
    return document.kind is Kind.SKILL and document.path.name.lower() == "skill.md"


def _near_miss(document: Document) -> str:
    keys = [field.key for field in document.frontmatter.fields() if field.text]
    if "description" in keys:
        return "; move it out of `metadata`"
    guess = nearest("description", keys, cutoff=80)
    return f"; `{guess}` must be spelt `description`" if guess else ""
