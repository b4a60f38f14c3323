from collections.abc import Iterator

from memlint import Finding, Fix, Span, UnusedIgnore, ignore_rule


@ignore_rule("DOC007")
def unused_ignore(ignore: UnusedIgnore) -> Iterator[Finding]:
    """A `memlint: ignore` comment suppresses nothing.

    Left in place, it would hide the next real finding. A comment is judged only on the rules that
    ran. One that names no rule, or an unknown one, has no effect.

    Bad:

    ```markdown wiki/index.md
    All pages are listed here. <!-- memlint: ignore[broken-link] -->
    ```

    Good:

    ```markdown wiki/index.md
    Coming soon: [queues](queues.md). <!-- memlint: ignore[broken-link] -->
    ```
    """
    document, comment = ignore.document, ignore.comment
    if not comment.selectors:
        yield document.finding(
            comment, "this comment suppresses nothing; write `memlint: ignore[name]`"
        )
    elif ignore.unknown:
        yield document.finding(
            comment, f"there is no rule `{ignore.unknown[0]}`; `memlint rule` lists them"
        )
    else:
        lines = document.whole_lines(comment)
        before = document.text[lines.start : comment.start].rstrip()
        alone = not before and not document.text[comment.end : lines.end].strip()
        edit = document.edit(lines if alone else Span(lines.start + len(before), comment.end))
        # The comment may also give a reason, and the finding may come back with the date.
        fix = (
            Fix("remove the comment", (edit,), safe=False)
            if ignore.idle == comment.selectors
            else None
        )
        yield document.finding(
            comment, f"nothing here needs `{', '.join(ignore.idle)}` ignored; remove it", fix=fix
        )
