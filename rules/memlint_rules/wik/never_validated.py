from collections.abc import Iterator

from memlint import Finding, Memory, Severity, quote, store_rule
from memlint.memory import is_provisional, lacking, live_entries


@store_rule("WIK006")
def never_validated(memory: Memory) -> Iterator[Finding]:
    """An entry has no validation date.

    Nobody is on record as having checked it, and it can never expire. `updated`, `modified` and
    file times say when it was written, not that it was true. The field is required when
    `wiki.require` says so, or else when most entries of that wiki carry it. A provisional entry,
    which gc wrote, is `info` in any wiki.

    Bad:

    ```toml memlint.toml
    wiki.require = ["last-validated"]
    ```

    ```markdown wiki/retries.md
    The payment gateway drops a third retry.
    ```

    Good:

    ```toml memlint.toml
    wiki.require = ["last-validated"]
    ```

    ```markdown wiki/retries.md
    ---
    last_validated: 2026-05-20
    ---
    The payment gateway drops a third retry.
    ```
    """
    for document, entry in memory.shared(live_entries):
        if is_provisional(entry) and not entry.field("last-validated"):
            yield document.finding(
                entry.head,
                f"{quote(entry.title, 60)} is provisional, and nobody has checked it; "
                "confirm or drop it with `memlint review`",
                severity=Severity.INFO,
            )
    for document, entry, _ in lacking(memory, "last-validated"):
        if not is_provisional(entry):
            yield document.finding(
                entry.head,
                f"{quote(entry.title, 60)} has never been validated; "
                "check it, then run `memlint revalidate` on it",
            )
