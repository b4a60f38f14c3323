from collections.abc import Iterator

from memlint import (
    Config,
    Document,
    Finding,
    Fix,
    Kind,
    Severity,
    Span,
    file_rule,
    find_secrets,
    quote,
)

_DESCRIBED = frozenset({Kind.SKILL, Kind.AGENT, Kind.COMMAND})


@file_rule("DOC003", Severity.WARNING)
def truncated_value(document: Document, config: Config) -> Iterator[Finding]:
    """A frontmatter value is silently cut short.

    YAML reads ` #` as the start of a comment, so the rest of an unquoted value is lost. The fix
    quotes it. Claude Code also ends a description at `---`, quoted or not. A comment that looks
    meant, such as `confidence: high # measured twice`, is left alone.

    Bad:

    ```markdown wiki/retries.md
    ---
    description: Retries were capped in PR #412 after the outage
    ---
    ```

    Good:

    ```markdown wiki/retries.md
    ---
    description: "Retries were capped in PR #412 after the outage"
    ---
    ```
    """
    frontmatter = document.frontmatter
    for cut in frontmatter.cut_values:
        if "memlint:" not in cut.cause:
            edit = document.edit(cut, cut.replacement or "")
            # The tail of a password cannot be recognised, and so masked, without its head.
            is_secret = find_secrets(document[document.whole_lines(cut)])
            yield document.finding(
                cut,
                f"`{cut.key}` is cut at ` #`, which starts a comment; "
                f"{'the rest' if is_secret else quote(cut.cause, 60)} is lost",
                fix=Fix("quote the value", (edit,), safe=not cut.tolerated),
            )
    description = frontmatter.root.get("description")
    if document.kind in _DESCRIBED and description and "---" in description.text:
        start = document.text.find("---", description.start)
        yield document.finding(
            Span(start, start + 3),
            "Claude Code ends the frontmatter at this `---`, and loses the rest; use another dash",
        )
