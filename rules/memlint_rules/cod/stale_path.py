from collections.abc import Iterator

from memlint import Finding, Fix, Memory, Severity, store_rule
from memlint.codebase import compared_documents


@store_rule("COD001", overrides=("broken-link", "stale-symbol"))
def stale_path(memory: Memory) -> Iterator[Finding]:
    """A note names a file or folder that a commit moved or deleted.

    An agent that follows the note looks for something that is not there, or makes it again. The
    path may be relative to the note, the root or a project between them. Ignored, generated and
    placeholder paths are left alone, and so is a sentence that records the removal. A path that
    git saw renamed is fixed. One that history never knew is `info`, as is one in a log.

    Bad: "Entry point: `src/old.py`", after a commit renamed that file to `src/main.py`.

    Good: "Entry point: `src/main.py`", or "We removed `src/old.py` in March."
    """
    if not memory.shared(compared_documents):
        return
    from memlint.codebase import missing_paths

    for missing in missing_paths(memory):
        document, mention, departure = missing.note.document, missing.mention, missing.departure
        subject, fix = f"`{mention.text}`", None
        if departure is None:
            message = f"{subject} does not exist; correct the path or drop it"
        elif new := missing.replacement:
            message = f"{subject} was moved to `{new}` in {departure.commit}; use the new path"
            if missing.fixable:
                edits = tuple(document.edit(span, new) for span in missing.spellings)
                fix = Fix(f"write {new}", edits, safe=departure.sure)
        else:
            message = f"{subject} was deleted in {departure.commit}; update the note or drop it"
        severity = None if missing.certain else Severity.INFO
        yield document.finding(mention, message, severity=severity, fix=fix)
