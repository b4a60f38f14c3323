from collections.abc import Iterator

from memlint import Finding, Memory, Severity, store_rule
from memlint.hosts import found_origins


@store_rule("LOD009")
def stranded_store(memory: Memory) -> Iterator[Finding]:
    """An auto-memory folder belongs to a project that has moved or gone.

    Claude Code finds a project's memory by its path, so after a rename, a move or the removal of a
    worktree it starts afresh and the old notes never load. The old path comes from the transcripts
    beside the store; once those are cleaned up, only the folder's name is left, and this is `info`.
    Such a store belongs to no project: `check --all-projects` and `status` report it. Nothing is
    moved or deleted.

    Bad: `~/shop` was renamed `~/market`, and its notes are still in
    `projects/-home-me-shop/memory`.

    Good: the notes were moved to `projects/-home-me-market/memory`.
    """
    for origin in memory.shared(found_origins):
        if origin.stranded:
            yield Finding(
                origin.place,
                f"{origin.describe_loss()}; if the project moved, move the notes to the folder "
                "that `memlint status` names there",
                severity=None if origin.gone else Severity.INFO,
            )
