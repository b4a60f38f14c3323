from collections.abc import Iterator
from datetime import timedelta

from memlint import Finding, Memory, Severity, parse_date, quote, store_rule
from memlint.memory import live_entries, parse_ttl

_TIME_ZONES = timedelta(days=1)


@store_rule("WIK005", Severity.ERROR)
def invalid_date(memory: Memory) -> Iterator[Finding]:
    """A validation date, review date or TTL cannot be read, is ambiguous, or lies in the future.

    Such an entry would never expire. memlint reads ISO dates and timestamps, month names, and
    numeric dates that can mean only one day; it does not guess whether 03/04 is in March.

    Bad:

    ```markdown wiki/retries.md
    ---
    last_validated: 03/04/2026
    ---
    ```

    Good:

    ```markdown wiki/retries.md
    ---
    last_validated: 2026-04-03
    ---
    ```
    """
    for document, entry in memory.shared(live_entries):
        for field in entry.fields:
            if field.name not in ("last-validated", "review-by", "ttl") or field.blank:
                continue
            # Words such as "after the next release" are a poor date, but not surely a mistake.
            severity = None if field.text[0].isdigit() else Severity.WARNING
            if field.name == "ttl":
                if parse_ttl(field.text) is None:
                    message = (
                        f"{quote(field.text, 40)} is not a TTL; write `30d`, `6 months` or `never`"
                    )
                    yield document.finding(field, message, severity=Severity.WARNING)
            elif (written := parse_date(field.text)).value is None:
                message = f"{quote(field.text, 40)} {written.problem}; write it as YYYY-MM-DD"
                yield document.finding(field, message, severity=severity)
            elif field.name == "last-validated" and written.value > memory.today + _TIME_ZONES:
                message = (
                    f"{written.value} is in the future; give the day on which the entry was checked"
                )
                yield document.finding(field, message)
