import os
from collections.abc import Iterator

from memlint import Finding, Memory, Severity, Store, Tier, store_rule
from memlint.hosts import empty_stores, misrouted_server


@store_rule("LOD011")
def empty_tier(memory: Memory) -> Iterator[Finding]:
    """A graph, wiki or vault is set up and holds nothing.

    Everyone assumes that the agent remembers, and nothing is being written. Often the path is
    wrong: the MCP memory server resolves a relative `MEMORY_FILE_PATH` against its own package, and
    does not expand `~`. A wiki that has only its index, as a new one does, is `info`.

    Bad:

    ```toml memlint.toml
    wiki.paths = ["notes"]
    ```

    Good:

    ```toml memlint.toml
    wiki.paths = ["notes"]
    ```

    ```markdown notes/cache.md
    Keys carry the tenant id.
    ```
    """
    for store in empty_stores(memory):
        if not os.path.lexists(store.root):
            state = "is configured, but does not exist"
        else:
            state = "holds no entities" if store.tier is Tier.GRAPH else "holds no entries"
        is_new = store.tier is Tier.WIKI and store.files
        yield Finding(
            store.root,
            f"this {store.tier} {state}; {_remedy(store, memory)}",
            severity=Severity.INFO if is_new else None,
        )


def _remedy(store: Store, memory: Memory) -> str:
    if store.tier is not Tier.GRAPH:
        return "check its path, or write an entry with `memlint add`"
    if server := misrouted_server(store, memory):
        return (
            f"the server `{server.name}` looks for `{server.graph_setting}` inside its own "
            f"package, so give an absolute path in {memory.environment.display(server.file)}"
        )
    return "tell the agent when to write to it, or remove it"
