import re
import unicodedata
from collections.abc import Iterator

from memlint import Document, Finding, Fix, Kind, Memory, Severity, Span, quote, store_rule
from memlint.hosts import Placement, definition, is_agent_name, placements, spec
from memlint_rules.skl._spec import off_spec


@store_rule("SKL001")
def skill_name(memory: Memory) -> Iterator[Finding]:
    """A skill's or a subagent's `name` is missing or malformed.

    Claude Code skips a subagent without a usable name, outside a plugin: an error. It invokes a
    skill by its folder, but the Agent Skills specification wants a `name` equal to the folder's, of
    at most 64 lower-case letters, digits and single hyphens: a warning, or an error with
    `skills.strict-spec`. The fix writes the folder's name, and changes no other file.

    Bad:

    ```markdown .claude/skills/deploy/SKILL.md
    ---
    name: Deploy Helper
    description: Ship a build to production
    ---
    ```

    Good:

    ```markdown .claude/skills/deploy/SKILL.md
    ---
    name: deploy
    description: Ship a build to production
    ---
    ```
    """
    for document, placement in memory.shared(placements).items():
        if document.kind is Kind.COMMAND or document not in memory.judged or placement.is_parked:
            continue
        judge = _skill if document.kind is Kind.SKILL else _agent
        if definition(document).readable and (finding := judge(placement, memory)):
            yield finding


def _agent(placement: Placement, memory: Memory) -> Finding | None:
    document, found = placement.document, definition(placement.document)
    if is_agent_name(found.name) or placement.scope == "plugin":
        return None
    if found.name:
        cause = f"{quote(found.name)} cannot name a subagent: no `:`, leading `-` or bare number"
    elif found.description:
        cause = "it has no `name`"
    elif placement.is_page:
        return None
    else:
        cause = "it has no frontmatter with a `name` and a `description`"
    return document.finding(
        found.name_span,
        f"Claude Code skips this subagent: {cause}",
        severity=Severity.WARNING if placement.scope == "library" else Severity.ERROR,
        cause="" if found.name else "they have no `name`",
    )


def _skill(placement: Placement, memory: Memory) -> Finding | None:
    document, found = placement.document, definition(placement.document)
    folder = placement.name
    if not found.has_frontmatter or document.path.name.lower() != "skill.md":
        return None
    name = unicodedata.normalize("NFKC", found.name)
    # A repository that is one skill, or has one as `skills/SKILL.md`, is installed under any name.
    is_clone = folder in ("skills", "skill") or (
        memory.project.in_git and document.path.parent == memory.project.root
    )
    folders = (
        unicodedata.normalize("NFKC", p.parent.name) for p in (document.path, *document.aliases)
    )
    if not name:
        cause = "this skill has no `name`"
    elif flaw := _flaw(name):
        cause = f"the name {quote(name, 70)} {flaw}"
    elif name == folder or name in folders or is_clone or not placement.in_place:
        return None
    else:
        cause = f"the name `{name}` is not the folder's, `{folder}`"
    return document.finding(
        found.name_span,
        f"{cause}; Claude Code goes by the folder, but the Agent Skills spec rejects this",
        severity=off_spec(memory.config),
        fix=None if _flaw(folder) or is_clone else _name_as(folder, document),
        cause="their names break the spec",
    )


def _flaw(name: str) -> str:
    if len(name) > spec.NAME_LENGTH:
        return f"is longer than {spec.NAME_LENGTH} characters"
    if name != name.lower() or not name.replace("-", "").isalnum():
        return "has more than lower-case letters, digits and hyphens"
    return "has a leading, trailing or double hyphen" if "--" in f"-{name}-" else ""


def _name_as(folder: str, document: Document) -> Fix | None:
    found = definition(document)
    needs_quotes = re.fullmatch(r"[\d-]+|true|false|null|yes|no|on|off", folder)
    field = f'name: "{folder}"' if needs_quotes else f"name: {folder}"
    if not found.name_span:
        start = document.line(2).start
        edit = document.edit(Span(start, start), f"{field}\n")
    elif "\n" in document[found.name_span]:
        return None
    else:
        edit = document.edit(found.name_span, field)
    # Other hosts invoke a skill by its name.
    return Fix(f"name it {folder}", (edit,), safe=not found.name_span)
