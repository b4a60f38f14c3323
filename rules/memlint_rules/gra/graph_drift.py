from collections.abc import Iterator

from memlint import Finding, Kind, Memory, Related, gc, store_rule


@store_rule("GRA006")
def graph_drift(memory: Memory) -> Iterator[Finding]:
    """A graph that tracks agents, skills, hooks, rules or MCP servers no longer matches the disk.

    An agent that asks the graph is sent to what is gone, and never hears of what is new. A graph
    tracks components if `memlint sync` wrote to it, or if an entity of such a type is on disk.

    Bad:

    ```json memory.jsonl
    {"type":"entity","name":"review","entityType":"command","observations":[]}
    {"type":"entity","name":"deploy","entityType":"skill","observations":[]}
    ```

    ```markdown .claude/commands/review.md
    Review the staged change.
    ```

    Good:

    ```json memory.jsonl
    {"type":"entity","name":"review","entityType":"command","observations":[]}
    ```

    ```markdown .claude/commands/review.md
    Review the staged change.
    ```
    """
    for drift in gc.graph_drift(memory) if memory.checked([Kind.GRAPH]) else ():
        yield drift.graph.finding(
            drift.record,
            f"{drift.message}; `memlint sync --apply` updates the graph",
            related=[Related(drift.path)] if drift.path else [],
        )
