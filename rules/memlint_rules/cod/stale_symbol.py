from collections.abc import Iterator

from memlint import Finding, Memory, Severity, store_rule
from memlint.codebase import compared_documents


@store_rule("COD003")
def stale_symbol(memory: Memory) -> Iterator[Finding]:
    """A note names a function, class, constant or variable that the code had and has no more.

    A commit must have removed its definition, in any language, and no source file may hold the
    name now. So a library's names, and names that were only planned, are left alone. Environment
    variables count when the code used to read them.

    Bad: "Call `load_settings()` first", after a commit renamed it to `read_settings`.

    Good: "Call `read_settings()` first", or "`load_settings()` was removed."
    """
    if not memory.shared(compared_documents):
        return
    from memlint.codebase import missing_symbols

    for missing in missing_symbols(memory):
        mention, removed = missing.mention, missing.removed
        message = (
            f"`{mention.text}` was removed from {removed.path} in {removed.commit}, and no source "
            "file has it now; update the note or drop it"
        )
        severity = None if missing.certain else Severity.INFO
        yield missing.note.document.finding(mention, message, severity=severity)
