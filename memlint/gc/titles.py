"""Naming a new entry."""

import re

from memlint.gc.nature import REASON_KEY

_REASON = re.compile(r"(?i),? (?:because|since|so that|otherwise|due to|to avoid) |, so |[.;] ")
_WIDTH = 80


def title_of(text: str, entity: str = "") -> str:
    """The entity, and the first claim without its reason."""
    claim = _REASON.split(" ".join(text.split()), maxsplit=1)[0].rstrip(".。")
    is_named = not entity or claim.lower().startswith(f"{entity.lower()} ")
    title = claim if is_named else f"{entity}: {claim}"
    if entity and REASON_KEY.match(claim.lower()):
        title = entity  # which names the decision
    # An index that an instruction file imports would take `@name` for an import of its own.
    title = re.sub(r"[@`*]", "", title).strip() or "Entry"
    return title if len(title) <= _WIDTH else f"{title[:_WIDTH].rsplit(' ', 1)[0]}…"
