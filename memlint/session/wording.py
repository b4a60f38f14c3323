"""Keeping what the agent is told short."""

from memlint.report.terminal import one_line


def shorten(text: str, width: int = 500) -> str:
    """Masked before it is cut, so that no secret is left unrecognisable."""
    line = one_line(text)
    return line if len(line) <= width else f"{line[: width - 1]}…"
