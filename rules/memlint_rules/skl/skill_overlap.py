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
    losers = memory.shared(shadowed)
    for loser, winner in losers.items():
        if loser.data != winner.document.data:
            yield _shadowed(memory.shared(placements)[loser], winner)
    groups: dict[tuple[Path | None, bool], list[Placement]] = {}
    for document, placement in memory.shared(placements).items():
        if placement.in_place and document not in losers and definition(document).listed:
            home = None if placement.scope in SESSION_SCOPES else placement.home
            groups.setdefault((home, document.kind is Kind.AGENT), []).append(placement)
    for group in groups.values():
        if len(group) > 1 and any(member.document in memory.judged for member in group):
            yield from _described_alike(group, memory)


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


def _described_alike(group: list[Placement], memory: Memory) -> Iterator[Finding]:
    # The judged ones come last, so that the finding falls on them.
    group = sorted(group, key=lambda member: member.document in memory.judged)
    texts = [definition(member.document).description for member in group]
    for later, earlier in alike_pairs(texts, memory.cache):
        a, b = group[later], group[earlier]
        difference = word_set(texts[later]) ^ word_set(texts[earlier])
        # "Lint Go code" and "Lint Rust code" differ in just what their names do.
        if difference.isdisjoint(word_set(f"{a.name} {b.name}")):
            yield a.document.finding(
                definition(a.document).description_span,
                f"`{b.name}` has {'nearly ' * bool(difference)}the same description, "
                "so the model cannot choose between them; say when to use which",
                severity=Severity.INFO if difference or a.scope == "library" else None,
                related=[
                    b.document.related(
                        definition(b.document).description_span or b.document.line(1)
                    )
                ],
                cause="they are described alike",
            )
