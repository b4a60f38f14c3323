from collections.abc import Iterator

from memlint import Finding, Memory, store_rule
from memlint.hosts import found_origins


@store_rule("LOD010")
def shared_store(memory: Memory) -> Iterator[Finding]:
    """Two projects read and write one auto-memory folder.

    Claude Code names the folder after the project's path, with every character outside `A-Za-z0-9`
    turned into `-`. So `my_app` and `my-app`, or two names of equal length in another script, get
    the same one, and each is given the other's notes. The transcripts beside the store prove it.

    Bad: sessions ran in both `~/work/my_app` and `~/work/my-app`.

    Good: one of the two sets `autoMemoryDirectory` in its `.claude/settings.local.json`.
    """
    for origin in memory.shared(found_origins):
        if len(origin.projects) > 1:
            yield Finding(
                origin.place,
                f"{' and '.join(map(str, origin.projects))} share this memory, as their paths give "
                "the same folder name; rename one, or give it an `autoMemoryDirectory`",
            )
