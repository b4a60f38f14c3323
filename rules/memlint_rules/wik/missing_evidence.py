from collections.abc import Iterator

from memlint import Finding, Memory, Severity, Tier, count, quote, store_rule
from memlint.memory import conventions, lacking


@store_rule("WIK001")
def missing_evidence(memory: Memory) -> Iterator[Finding]:
    """An entry does not say how it is known.

    Without evidence, nobody can check it again. `evidence`, `sources`, a `Sources` heading and a
    `**Why:**` line all count. A field is required when `wiki.require` says so, or else when most
    entries of that wiki carry it. A wiki that keeps none of the three fields gets one hint in all.

    Bad:

    ```toml memlint.toml
    wiki.require = ["evidence"]
    ```

    ```markdown wiki/retries.md
    The payment gateway drops a third retry.
    ```

    Good:

    ```toml memlint.toml
    wiki.require = ["evidence"]
    ```

    ```markdown wiki/retries.md
    The payment gateway drops a third retry.

    **Evidence:** the outage review of 12 March
    ```
    """
    for document, entry, convention in lacking(memory, "evidence"):
        yield document.finding(
            entry.head,
            f"{quote(entry.title, 60)} has no evidence, and {convention.reason('evidence')}; "
            "add the file, commit or link that shows it",
        )
    for store, convention in memory.shared(conventions).items():
        absent = [name for name in convention.carried if name not in convention.required]
        if store.tier is Tier.WIKI and absent and not convention.configured:
            yield Finding(
                store.root,
                f"this wiki ({count(convention.size, 'entry', 'entries')}) mostly goes without "
                f"{', '.join(absent)}, so they are not asked for; `memlint init` requires them",
                severity=Severity.INFO,
            )
