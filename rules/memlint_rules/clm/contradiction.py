from collections.abc import Iterator

from memlint import Finding, Memory, Severity, count, quote, store_rule


@store_rule("CLM001")
def contradiction(memory: Memory) -> Iterator[Finding]:
    """Two statements that an agent may have before it at once cannot both hold.

    The agent then follows either one. Statements are compared within and across all tiers, for a
    changed value, a denial, a rival tool, a changed state and a reversed order. Other subjects,
    environments and conditions are left alone, and so are examples and history. Where the headings
    leave it open whether the two speak of one thing, the finding is only `info`.

    Bad:

    ```markdown CLAUDE.md
    The upload timeout is 30 seconds.
    ```

    ```markdown wiki/uploads.md
    The upload timeout is 90 seconds.
    ```

    Good:

    ```markdown CLAUDE.md
    The upload timeout is 30 seconds.
    ```

    ```markdown wiki/uploads.md
    In staging, the upload timeout is 90 seconds.
    ```
    """
    from memlint.claims import conflicts, standing

    for group in conflicts(memory):
        pair, here, there = group.pair, group.here, group.there
        slot = pair.verdict.relation.slot
        assert slot is not None
        mine, theirs = (slot.a, slot.b) if here is pair.a else (slot.b, slot.a)
        verb = "contradicts" if pair.verdict.likely else "may contradict"
        parts = [
            f"{quote(here.text)} {verb} {group.place(memory)}: "
            f"{quote(mine, 40)} here, {quote(theirs, 40)} there",
            f"{count(len(group.others), 'more statement')} on this" if group.others else "",
            standing(here, there),
            "correct one, or say in each when it applies",
        ]
        yield here.document.finding(
            here.statement,
            "; ".join(filter(None, parts)),
            severity=None if pair.verdict.likely else Severity.INFO,
            related=group.related,
        )
