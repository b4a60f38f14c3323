from collections.abc import Iterator

from memlint import Finding, Kind, Memory, gc, store_rule


@store_rule("GRA005", overrides=("contradiction",))
def superseded_observation(memory: Memory) -> Iterator[Finding]:
    """A later observation of the same entity has put this one out of date.

    It gives a new value to something that has only one, or says that a blocker is gone. An agent
    reads both and may act on either. Timestamps and leading dates give the order, or else the
    list does. The fix and `memlint gc` archive the earlier one. A conflict without such a proof
    is a `contradiction`.

    Bad:

    ```json memory.jsonl
    {"type":"entity","name":"api","entityType":"app","observations":["Port is 80","Port is 81"]}
    ```

    Good:

    ```json memory.jsonl
    {"type":"entity","name":"api","entityType":"app","observations":["Port is 81"]}
    ```
    """
    if memory.checked([Kind.GRAPH]):
        found = memory.shared(gc.redundancies)
        yield from (r.finding for r in found if r.kind == "superseded" and r.finding.fix)
