"""Entities that are written as documents, where a line means little without those above it.

In `Option A:`, `Effort: 2 days`, `Option B:`, `Effort: 5 days`, both efforts are true.
"""

import re

from memlint.claims import relate
from memlint.formats.graph import Record, observation_text

_HEADING = re.compile(r"(?:#{1,6} |[=-]{3}).*|.*[:：][*_]{0,2}|\[[^\]]*\]|\*\*[^*]*\*\*")
_KEY = re.compile(r"[^\W\d][^:：\d]{0,30}(?=[\d ]{0,6}[:：] ?\S)")
_LONGEST_HEADING = 100
_LONGEST_FORM = 8


class Sections:
    def __init__(self, entity: Record) -> None:
        self._name = entity.name
        self._texts = [observation_text(stored) or "" for stored in entity.observations]
        self._headings: list[int] = []  # for each line, the position of the heading over it
        heading = -1
        for position, text in enumerate(self._texts):
            if len(text) <= _LONGEST_HEADING and _HEADING.fullmatch(text.strip()):
                heading = position
            self._headings.append(heading)

    def has_heading(self, position: int) -> bool:
        return self._headings[position] >= 0

    def are_apart(self, a: int, b: int) -> bool:
        """Whether a heading stands between two lines."""
        return self._headings[a] != self._headings[b]

    def are_parallel(self, a: int, b: int) -> bool:
        """Whether two lines fill the same place in two sections, or in two copies of a form."""
        a, b = sorted((a, b))
        over_a, over_b = self._headings[a], self._headings[b]
        if (over_a, over_b) == (a, b):
            return b > a + 1 and self._texts[a + 1 : a + 2] != self._texts[b + 1 : b + 2] != []
        for back in range(1, min(a + 1, b - a, _LONGEST_FORM)):
            first, second = self._texts[a - back], self._texts[b - back]
            if (over_a, over_b) == (a - back, b - back):
                return first != second
            if first != second:
                key, own = _key(first), _key(self._texts[a])
                if not key or key != _key(second) or own in ("", key):
                    break
                if not relate(first, second, self._name).proof:
                    return True
        return False


def _key(text: str) -> str:
    match = _KEY.match(text)
    return match[0].strip().lower() if match else ""
