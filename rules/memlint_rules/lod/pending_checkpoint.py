from collections.abc import Iterator
from datetime import date

from memlint import Finding, Memory, Related, Tier, count, store_rule
from memlint.hosts import pending_checkpoints


@store_rule("LOD012")
def pending_checkpoint(memory: Memory) -> Iterator[Finding]:
    """Checkpoints wait in the staging folder, and were never moved into memory.

    A hook cannot write to a vault through MCP, so it leaves a file in `memory-staging/SLUG/` under
    the user's Claude folder, for the agent to file. Nothing loads it from there. The slug comes
    from `<!-- memory:project-slug=… -->` in `CLAUDE.md`, else the git remote, the manifest's name
    or the folder's.

    Bad:

    ```markdown CLAUDE.md
    <!-- memory:project-slug=shop -->
    ```

    ```markdown ~/.claude/memory-staging/shop/checkpoint.md
    Refunds keep the original rate.
    ```

    Good:

    ```markdown wiki/refunds.md
    Refunds keep the original rate.
    ```
    """
    if Tier.AUTO_MEMORY in memory.tiers and (paths := pending_checkpoints(memory.project)):
        since = date.fromtimestamp(paths[0].stat().st_mtime)
        yield Finding(
            paths[0],
            f"{count(len(paths), 'checkpoint')} staged since {since} never reached memory; "
            "move what matters into the wiki or the vault, and delete the rest",
            related=tuple(map(Related, paths[1:])),
        )
