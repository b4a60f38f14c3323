from collections.abc import Iterator

from memlint import Finding, Memory, Severity, count, quote, store_rule
from memlint.codebase import PROJECT_KINDS


@store_rule("AGE002")
def lapsed_deadline(memory: Memory) -> Iterator[Finding]:
    """A note holds only until a date, and that date has passed.

    An agent goes on obeying a freeze that ended months ago. A state told in the past tense is left
    alone, and so are examples. A limit in a log is `info`, as is a due date, which may be met.

    Bad:

    ```markdown ~memory/freeze.md
    The main branch is frozen until 2026-03-05.
    ```

    Good:

    ```markdown ~memory/freeze.md
    The main branch was frozen until 2026-03-05.
    ```
    """
    if not (documents := memory.checked(PROJECT_KINDS)):
        return
    from memlint.freshness import deadlines

    deadlines.prepare(documents)
    for document in documents:
        for deadline in deadlines(document):
            if (late := (memory.today - deadline.last_day).days) > 0:
                message = (
                    f"{quote(document[deadline])} ran out {count(late, 'day')} ago; say what holds "
                    "now, or drop it"
                )
                severity = None if deadline.binding else Severity.INFO
                yield document.finding(deadline, message, severity=severity)
