from collections.abc import Iterator
from pathlib import Path

from memlint import Finding, Kind, Memory, Severity, store_rule
from memlint.hosts import (
    SESSION_SCOPES,
    Placement,
    definition,
    listing_budget,
    listing_entries,
    placements,
)


@store_rule("SKL005")
def skill_budget(memory: Memory) -> Iterator[Finding]:
    """The descriptions of all skills and commands do not fit in the listing.

    They share 1% of the context window, which is 8,000 characters at 200K tokens and about 30,000
    at 1M. Past that, the least-used skills are listed by name alone, and the model stops choosing
    them. The budget comes from `skills.listing-budget`, else from the host's own settings. A plugin
    is measured by itself, and so is a `skills/` folder at the top of a repository, as `info`.

    Bad:

    ```toml memlint.toml
    skills.listing-budget = 40
    ```

    ```markdown .claude/skills/deploy/SKILL.md
    ---
    description: Ship a build to production. Use when asked to release.
    ---
    ```

    Good:

    ```markdown .claude/skills/deploy/SKILL.md
    ---
    description: Ship a build to production. Use when asked to release.
    ---
    ```
    """
    if not memory.checked([Kind.SKILL, Kind.COMMAND]):
        return
    listings: dict[Path | None, list[Placement]] = {}
    for placement in memory.shared(placements).values():
        if placement.scope in SESSION_SCOPES:
            listings.setdefault(None, []).append(placement)
        elif placement.scope == "plugin" or placement.home == memory.project.root:
            listings.setdefault(placement.home, []).append(placement)
    budget = listing_budget(memory)
    for members in listings.values():
        entries = sorted(listing_entries(memory, members), key=lambda entry: -entry[1])
        if (total := sum(size for _, size in entries)) > budget:
            longest = ", ".join(f"`{member.name}` ({size:,})" for member, size in entries[:3])
            member = entries[0][0]
            yield member.document.finding(
                definition(member.document).description_span,
                f"{len(entries):,} descriptions take {total:,} characters of "
                f"a listing of {budget:,}, "
                f"so the least-used skills lose theirs; the longest are {longest}; "
                "shorten them, or set `disable-model-invocation` on those that you run by hand",
                severity=Severity.INFO if member.scope == "library" else None,
            )
