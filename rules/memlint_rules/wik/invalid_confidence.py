from collections.abc import Iterator

from memlint import ENTRY_KINDS, Config, Document, Finding, file_rule, quote
from memlint.memory import entries, parse_confidence


@file_rule("WIK004", kinds=ENTRY_KINDS)
def invalid_confidence(document: Document, config: Config) -> Iterator[Finding]:
    """An entry's confidence is not a level that can be compared.

    Use `high`, `medium`, `mixed` or `low`, a number from 0 to 1, a percentage or a score such as
    `4/5`. A remark may follow it.

    Bad:

    ```markdown wiki/retries.md
    ---
    confidence: 7
    ---
    ```

    Good:

    ```markdown wiki/retries.md
    ---
    confidence: 0.7
    ---
    ```
    """
    for entry in entries(document):
        if (field := entry.field("confidence")) and parse_confidence(field.text) is None:
            message = (
                f"{quote(field.text, 40)} is not a confidence; use high, medium, low, or 0 to 1"
            )
            yield document.finding(field, message)
