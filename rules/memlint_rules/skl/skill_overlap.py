from collections.abc import Iterator
from pathlib import Path

from memlint import Finding, Kind, Memory, Severity, store_rule
from memlint.hosts import (
    DEFINED_KINDS,
    SESSION_SCOPES,
    Placement,
    alike_pairs,
    definition,
    placements,
    shadowed,
    word_set,
)


@store_rule("SKL004")
def skill_overlap(memory: Memory) -> Iterator[Finding]:
    """Two skills, commands or subagents have one name, or the same description.

    Of two with one name Claude Code loads one: a skill beats a command, the user's skill beats the
    project's, and the project's subagent beats the user's. Between two that are described alike,
    the model has nothing to choose by. The same words are a warning, and nearly the same are
    `info`.

    Bad:

    ```markdown .claude/skills/deploy/SKILL.md
    Tag the release, and push the tag.
    ```

    ```markdown .claude/commands/deploy.md
    Run `make deploy`.
    ```

    Good:

    ```markdown .claude/skills/deploy/SKILL.md
    Tag the release, push the tag, and run `make deploy`.
    ```
    """
    if not memory.checked(DEFINED_KINDS):
        return
    for loser, winner in memory.shared(shadowed).items():
        if loser.data != winner.document.data:
            yield _shadowed(memory.shared(placements)[loser], winner)
    groups = _rivals(memory)
    texts = [[definition(member.document).description for member in group] for group in groups]
    for group, pairs in zip(groups, alike_pairs(texts, memory.cache), strict=True):
        yield from filter(None, (_described_alike(group[a], group[b]) for a, b in pairs))


def _rivals(memory: Memory) -> list[list[Placement]]:
    """Those that the model chooses between, the judged ones last, so that findings fall on them."""
    losers, judged = memory.shared(shadowed), memory.judged
    groups: dict[tuple[Path | None, bool], list[Placement]] = {}
    for document, placement in memory.shared(placements).items():
        if placement.in_place and document not in losers and definition(document).listed:
            home = None if placement.scope in SESSION_SCOPES else placement.home
            groups.setdefault((home, document.kind is Kind.AGENT), []).append(placement)
    ordered = (sorted(group, key=lambda p: p.document in judged) for group in groups.values())
    return [group for group in ordered if len(group) > 1 and group[-1].document in judged]


def _shadowed(loser: Placement, winner: Placement) -> Finding:
    rival = winner.document
    # A project may well mean to replace the user's subagent.
    replaces = rival.kind is Kind.AGENT and loser.scope != winner.scope
    whose = f"the {winner.scope}'s" if loser.scope != winner.scope else "another"
    return loser.document.finding(
        definition(loser.document).name_span,
        f"{whose} {rival.kind} is also called `{loser.name}`, and Claude Code loads "
        "only one of them; rename this one",
        severity=Severity.INFO if replaces else None,
        related=[rival.related(rival.line(1), "the one that is loaded")],
        cause="others have their names",
    )


def _described_alike(later: Placement, earlier: Placement) -> Finding | None:
    own, other = definition(later.document), definition(earlier.document)
    difference = word_set(own.description) ^ word_set(other.description)
    # "Lint Go code" and "Lint Rust code" differ in just what their names do.
    if not difference.isdisjoint(word_set(f"{later.name} {earlier.name}")):
        return None
    return later.document.finding(
        own.description_span,
        f"`{earlier.name}` has {'nearly ' * bool(difference)}the same description, "
        "so the model cannot choose between them; say when to use which",
        severity=Severity.INFO if difference or later.scope == "library" else None,
        related=[earlier.document.related(other.description_span or earlier.document.line(1))],
        cause="they are described alike",
    )
