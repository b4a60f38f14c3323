from collections.abc import Iterator

from memlint import Finding, Kind, Memory, gc, store_rule


@store_rule("GRA004")
def duplicate_observation(memory: Memory) -> Iterator[Finding]:
    """An entity says the same thing twice, or a later observation holds all of an earlier one.

    Every read of the graph pays for both. With a proof, the fix and `memlint gc` archive the
    one that adds nothing. A likely repeat is `info`, and waits for `memlint review`.

    Bad:

    ```json memory.jsonl
    {"type":"entity","name":"api","entityType":"service","observations":["Uses Redis","uses Redis."]}
    ```

    Good:

    ```json memory.jsonl
    {"type":"entity","name":"api","entityType":"service","observations":["Uses Redis","Uses Kafka"]}
    ```
    """  # noqa: E501
    if memory.checked([Kind.GRAPH]):
        found = memory.shared(gc.redundancies)
        yield from (redundancy.finding for redundancy in found if redundancy.kind != "superseded")
