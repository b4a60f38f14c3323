from collections.abc import Iterator

from memlint import ALL_KINDS, MAX_NESTING, Config, Document, Finding, Severity, file_rule


@file_rule("DOC001", Severity.ERROR, kinds=ALL_KINDS, overrides=("ALL",))
def unreadable_file(document: Document, config: Config) -> Iterator[Finding]:
    """A memory file cannot be read whole.

    It is not UTF-8, is not a regular file, may not be opened, or is past a limit: 8 MiB for text,
    256 MiB for a graph, 100 levels of nested lists and quotes. An agent would get garbled text or
    nothing. memlint checks nothing else in such a file, and never writes it.

    Bad: a note saved as UTF-16 or Latin-1.

    Good: the same note saved as UTF-8.
    """
    if fault := document.fault:
        message = f"cannot read {document.path.name}: {fault.cause}"
        yield Finding(document.path, message, line=fault.line, end_line=fault.line)
    elif document.too_deep:
        yield document.finding(
            None, f"cannot read {document.path.name}: it nests more than {MAX_NESTING} levels deep"
        )
