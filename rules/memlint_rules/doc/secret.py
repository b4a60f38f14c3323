from collections.abc import Iterator

from memlint import ALL_KINDS, Config, Document, Finding, Kind, Severity, file_rule, find_secrets


@file_rule("DOC005", Severity.ERROR, kinds=ALL_KINDS - {Kind.HOOKS})
def secret(document: Document, config: Config) -> Iterator[Finding]:
    """A credential is written in memory.

    Memory is sent to the model in every session, and is often committed. A vendor's token format or
    a private key is an error; a random-looking password is a warning. Placeholders are left alone.
    memlint masks secrets in all that it prints, whether or not this rule is on.

    Bad:

    ```markdown wiki/staging.md
    Connect with postgres://app:Zq7vK2mR9xTb@db.internal.acme.net/app
    ```

    Good:

    ```markdown wiki/staging.md
    Connect with the URL in `STAGING_DATABASE_URL`.
    ```
    """
    for found in find_secrets(document.text):
        if found.likely:
            yield document.finding(
                found,
                f"this {'is' if found.certain else 'looks like'} {found.what}; "
                "rotate it, and note where it is kept instead",
                severity=None if found.certain else Severity.WARNING,
            )
