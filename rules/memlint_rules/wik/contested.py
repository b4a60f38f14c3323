from collections.abc import Iterator

from memlint import Finding, Memory, quote, store_rule
from memlint.memory import is_contested, live_entries


@store_rule("WIK009")
def contested(memory: Memory) -> Iterator[Finding]:
    """An entry is marked as contested, and nobody has settled it.

    `memlint gc` sets `contested_by` when a later observation provably contradicts an entry; you
    can also write it, or `status: contested`, by hand. Until it is settled, the entry and those
    that cite it have less confidence. `memlint review` shows both sides, and `memlint revalidate`
    settles it in the entry's favour.

    Bad:

    ```markdown wiki/staging.md
    ---
    contested_by: "Staging listens on port 8444 (memory.jsonl, entity staging)"
    ---
    Staging listens on port 8443.
    ```

    Good:

    ```markdown wiki/staging.md
    Staging listens on port 8444.
    ```
    """
    for document, entry in memory.shared(live_entries):
        if is_contested(entry):
            other = entry.field("contested-by")
            by = f" by {quote(other.text.strip('`'), 200)}" if other else ""
            message = f"{quote(entry.title, 60)} is contested{by}; settle it with `memlint review`"
            yield document.finding(other or entry.field("status"), message)
