from collections.abc import Iterator

from memlint import Finding, Memory, quote, store_rule
from memlint.memory import lacking


@store_rule("WIK003")
def missing_confidence(memory: Memory) -> Iterator[Finding]:
    """An entry does not say how sure it is.

    An agent then trusts a guess as much as a measurement. The field is required when
    `wiki.require` says so, or else when most entries of that wiki carry it.

    Bad:

    ```toml memlint.toml
    wiki.require = ["confidence"]
    ```

    ```markdown wiki/retries.md
    The payment gateway drops a third retry.
    ```

    Good:

    ```toml memlint.toml
    wiki.require = ["confidence"]
    ```

    ```markdown wiki/retries.md
    ---
    confidence: medium
    ---
    The payment gateway drops a third retry.
    ```
    """
    for document, entry, convention in lacking(memory, "confidence"):
        yield document.finding(
            entry.head,
            f"{quote(entry.title, 60)} has no confidence, and {convention.reason('confidence')}; "
            "add high, medium or low",
        )
