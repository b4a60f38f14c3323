import os

from memlint import Document, Finding, Severity


def wrong_case(
    document: Document, expected: str, severity: Severity | None = None
) -> Finding | None:
    """A finding if the file's name is not exactly the one that its host looks for."""
    name = document.path.name
    if name == expected:
        return None
    right = document.path.with_name(expected)
    if os.path.exists(right) and os.path.samefile(right, document.path):
        if expected in os.listdir(right.parent):
            return None  # one is a link to the other
        message = f"`{name}` loads on this file system, but not on Linux; rename it `{expected}`"
        return document.finding(None, message, severity=Severity.WARNING)
    message = f"`{name}` is never loaded; rename it `{expected}`"
    return document.finding(None, message, severity=severity, cause=f"they are named `{name}`")
