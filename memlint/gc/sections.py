"""Entities that are written as documents, where a line means little without those above it.

In `Option A:`, `Effort: 2 days`, `Option B:`, `Effort: 5 days`, both efforts are true.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from memlint.claims import classify, relate
from memlint.gc.observations import Observation

_HEADING = re.compile(r"(?:#{1,6} |[=-]{3}).*|.*[:：][*_]{0,2}|\[[^\]]*\]|\*\*[^*]*\*\*")
_KEY = re.compile(r"[^\W\d][^:：\d]{0,30}(?=[\d ]{0,6}(?:: |：)\S)")
_OF_THE_ENTITY = re.compile(r"(?i)\b(?:default|current|latest|now|no longer|changed|moved)\b")
_PRONOUN = re.compile(r"(?i)(?:\w+ ){0,2}(?:its?|they|them|their|s?he|his|her)\b")
_ARTICLES = frozenset({"a", "an", "the"})
_LONGEST_ATTRIBUTE = 7  # words; a longer line names its own subject
_LONGEST_HEADING = 100
_LONGEST_FORM = 8


class Sections:
    def __init__(self, lines: Sequence[Observation]) -> None:
        self._texts = [line.text for line in lines]
        self._numbers = {line.position: number for number, line in enumerate(lines)}
        self.headings = {n for n, text in enumerate(self._texts) if _is_heading(text)}
        self.headings.update(_form_heads(lines))
        self._over: list[int] = []  # for each line, the number of the heading over it
        for number in range(len(lines)):
            self._over.append(number if number in self.headings else (self._over or [-1])[-1])

    def has_heading(self, position: int) -> bool:
        return self._over[self._numbers[position]] >= 0

    def are_apart(self, first: int, second: int) -> bool:
        """Whether a heading stands between the lines at two positions."""
        return self._over[self._numbers[first]] != self._over[self._numbers[second]]

    def are_parallel(self, first: int, second: int) -> bool:
        """Whether two lines head two sections, or fill the same place in them."""
        a, b = sorted((self._numbers[first], self._numbers[second]))
        texts, over_a, over_b = self._texts, self._over[a], self._over[b]
        if (over_a, over_b) == (a, b):
            return b > a + 1 and texts[a + 1 : a + 2] != texts[b + 1 : b + 2] != []
        depth = a - over_a
        return (
            0 <= over_a < over_b
            and depth == b - over_b <= _LONGEST_FORM
            and texts[over_a] != texts[over_b]
            and all(_is_alike(texts[a - back], texts[b - back]) for back in range(1, depth))
        )

    def may_change_subject(self, first: int, second: int, entity: str) -> bool:
        """As in `Uses Postgres`, `Version is 16`, `Uses Redis`, `Version is 7`."""
        a, b = sorted((self._numbers[first], self._numbers[second]))
        texts = self._texts
        if b == a + 1:
            return False
        if _PRONOUN.match(texts[b]):
            return True
        if not _leans_on_context(texts[b], entity):
            return False
        for back in range(1, min(b - a, _LONGEST_FORM)):
            lead, other = texts[b - back], texts[a - back] if back <= a else ""
            if not other or relate(other, lead, entity).kind == "compatible":
                return _are_siblings(other, lead) or classify(lead).category == "label"
        return False


def _leans_on_context(text: str, entity: str) -> bool:
    words = text.lower().split()
    is_terse = len(words) <= _LONGEST_ATTRIBUTE
    return is_terse and entity.lower() not in words and not _OF_THE_ENTITY.search(text)


def _are_siblings(a: str, b: str) -> bool:
    """Whether two lines open or close alike, as those that bring in two things of a kind do."""
    mine, theirs = classify(a).named, classify(b).named
    if mine and theirs and mine != theirs:
        return True  # "Postgres is the store" and "Redis holds sessions"
    first, second = ([w for w in text.lower().split() if w not in _ARTICLES] for text in (a, b))
    return bool(first and second) and (first[0] == second[0] or first[-1] == second[-1])


def _is_heading(text: str) -> bool:
    return len(text) <= _LONGEST_HEADING and bool(_HEADING.fullmatch(text.strip()))


def _form_heads(lines: Sequence[Observation]) -> Iterator[int]:
    """The `Host` lines of `Host: a`, `Port: 80`, `Host: b`, `Port: 81`."""
    latest: dict[tuple[str, str], int] = {}
    for number, (key, following) in enumerate(pairwise(_key(line.text) for line in lines)):
        if key and following and key != following:
            earlier, latest[key, following] = latest.get((key, following), number), number
            texts = lines[earlier].text, lines[number].text
            if not relate(*texts, lines[number].entity.name).proof:
                yield from (earlier, number)


def _is_alike(a: str, b: str) -> bool:
    return a == b or _key(a) == _key(b) != ""


def _key(text: str) -> str:
    match = _KEY.match(text)
    return match[0].strip().lower() if match else ""
