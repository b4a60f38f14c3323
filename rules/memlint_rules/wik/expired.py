from collections.abc import Iterator

from memlint import Finding, Memory, count, quote, store_rule
from memlint.memory import expiry, live_entries


@store_rule("WIK007", overrides=("stale",))
def expired(memory: Memory) -> Iterator[Finding]:
    """An entry has gone longer than its TTL without being checked.

    The TTL is 90 days, unless `wiki.ttl-days`, `wiki.ttl-by-type` or the entry's own `ttl` or
    `review_by` says otherwise. In a vault nothing expires by default. Only the validation date
    counts, never a file's time, and no fix moves it: someone has to look.

    Bad:

    ```markdown wiki/retries.md
    ---
    last_validated: 2025-01-10
    ---
    ```

    Good:

    ```markdown wiki/retries.md
    ---
    last_validated: 2026-05-20
    ---
    ```
    """
    for document, entry in memory.shared(live_entries):
        due = expiry(document, entry, memory.config)
        if not due or due.last_day >= memory.today:
            continue
        late = (memory.today - due.last_day).days
        if due.ttl_days is None:
            cause = f"was due for review on {due.last_day}, {count(late, 'day')} ago"
        else:
            age = count(late + due.ttl_days, "day")
            cause = f"was last validated {age} ago, and its TTL is {due.ttl_days}"
        message = f"{quote(entry.title, 60)} {cause}; check it, then run `memlint revalidate` on it"
        yield document.finding(due.field, message)
