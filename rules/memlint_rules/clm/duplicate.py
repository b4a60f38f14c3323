from collections.abc import Iterator
from typing import TYPE_CHECKING

from memlint import Finding, Memory, Related, count, quote, store_rule

if TYPE_CHECKING:
    from memlint.claims import Group

_COPIED_PASSAGE = 3


@store_rule("CLM002")
def duplicate(memory: Memory) -> Iterator[Finding]:
    """A statement repeats another, or another says all that it does and more.

    Copies cost context, and drift apart when only one is corrected. The finding is on the copy
    with the least authority: an observation before a note, a note before a wiki entry, and any of
    them before an instruction. An index line is no copy of its note, and neither is what
    `AGENTS.md` repeats of `CLAUDE.md` for another host.

    Bad:

    ```markdown CLAUDE.md
    Run `make lint` before every commit.
    ```

    ```markdown ~memory/lint.md
    Run `make lint` before every commit.
    ```

    Good:

    ```markdown CLAUDE.md
    Run `make lint` before every commit.
    ```

    ```markdown ~memory/lint.md
    Run `make docs` before every release.
    ```
    """
    from memlint.claims import repeats

    by_files: dict[object, list[Group]] = {}
    for group in repeats(memory):
        by_files.setdefault((group.here.document, group.there.document), []).append(group)
    for groups in by_files.values():
        if len(groups) < _COPIED_PASSAGE:
            yield from (_finding(memory, group) for group in groups)
        else:
            yield _passage(memory, sorted(groups, key=lambda group: group.here.statement.start))


def _finding(memory: Memory, group: "Group") -> Finding:
    pair, here = group.pair, group.here
    fuller = pair.verdict.relation.fuller
    if fuller is None:
        verb, advice = "repeats", "keep one copy"
    elif (fuller == "a") == (here is pair.a):
        verb, advice = "says all of", "remove the shorter one"
    else:
        verb, advice = "is contained in", "remove it"
    if here.document.store is not group.there.document.store:
        advice = "keep one copy"  # the fuller one may be where fewer sessions see it
    more = f" and {count(len(group.others), 'more place')}" if group.others else ""
    message = f"{quote(here.text)} {verb} {group.place(memory)}{more}; {advice}"
    return here.document.finding(here.statement, message, related=group.related)


def _passage(memory: Memory, groups: "list[Group]") -> Finding:
    """One finding for a file that repeats much of another."""
    here, there = groups[0].here, groups[0].there
    related: list[Related] = [group.related[0] for group in groups]
    message = (
        f"{quote(here.text, 60)} and {count(len(groups) - 1, 'more statement')} of this file "
        f"repeat {memory.environment.display(there.document.path)}; keep them in one place"
    )
    return here.document.finding(here.statement, message, related=related)
