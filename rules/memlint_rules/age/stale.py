from collections.abc import Iterator

from memlint import ENTRY_KINDS, Finding, Memory, Severity, quote, store_rule


@store_rule("AGE001")
def stale(memory: Memory) -> Iterator[Finding]:
    """A note is old for its type, and too little shows that it is still true.

    A note's score halves with each half-life: a year for a user's preference, 30 days for a project
    note. At a quarter it is stale, unless two signals vouch for it: the files that it names exist,
    git shows recent work on them, or the services that it names are running. It is a warning only
    for a project note that has been stale for seven days with no such signal. An entry that sets
    its own TTL or review date is left to `expired`. Nothing is ever removed for its age.

    Bad:

    ```markdown ~memory/migration.md
    ---
    type: project
    updated: 2026-01-10
    ---
    The billing migration is half done.
    ```

    Good:

    ```markdown ~memory/style.md
    ---
    type: user
    updated: 2026-01-10
    ---
    Prefers short answers.
    ```
    """
    if not memory.checked(ENTRY_KINDS):
        return
    from memlint.freshness import Verdict, freshness

    for note in memory.shared(freshness):
        document, entry = note.document, note.entry
        own_limit = any(field.name in ("ttl", "review-by") for field in entry.fields)
        if note.verdict is not Verdict.STALE or own_limit:
            continue
        yield document.finding(
            entry.field("last-validated") or entry.head,
            f"{quote(entry.title, 60)} may be out of date ({note.explanation}); check it, then run "
            "`memlint revalidate` on it",
            severity=None if note.alarming else Severity.INFO,
        )
