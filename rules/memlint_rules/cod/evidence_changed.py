from collections.abc import Iterator

from memlint import Finding, Memory, Related, Severity, store_rule
from memlint.codebase import PROJECT_KINDS

_MOST_COMMITS = 3


@store_rule("COD006")
def evidence_changed(memory: Memory) -> Iterator[Finding]:
    """The file or lines that an entry cites have changed since it was last validated.

    What the entry says may have changed with them. Cited lines are compared with the version that
    was validated, so a change elsewhere in the file, or to whitespace alone, is not reported. Lines
    that only moved are `info`. So is a change to a file cited whole, which may be harmless.

    Bad: `evidence: src/retry.py:12` with `last_validated: 2026-01-10`, after a commit in March
    rewrote that line.

    Good: the same entry, checked and stamped with `memlint revalidate` since then.
    """
    if not memory.checked(PROJECT_KINDS):
        return
    from memlint.codebase import changed_evidence

    for changed in changed_evidence(memory):
        cited, commits = changed.cited, changed.commits
        lines = "-".join(dict.fromkeys(map(str, (cited.first_line, cited.last_line))))
        subject = f"`{cited.path}:{lines}`" if cited.first_line else f"`{cited.path}`"
        what = f"moved to line {changed.moved_to}" if changed.moved_to else "changed"
        shown = ", ".join(map(str, commits[:_MOST_COMMITS]))
        more = f" and {left} more" if (left := len(commits[_MOST_COMMITS:])) else ""
        remedy = "cite the new place" if changed.moved_to else "check the entry"
        yield changed.note.document.finding(
            cited,
            f"{subject} has {what} since the entry was validated on {changed.validated}, in "
            f"{shown}{more}; {remedy}, then run `memlint revalidate` on it",
            severity=None if cited.first_line and not changed.moved_to else Severity.INFO,
            related=[
                Related(
                    changed.note.repo.root / cited.path, changed.moved_to or cited.first_line or 1
                )
            ],
        )
