"""A text as a few numbers, from which it is quick to tell that two texts cannot relate."""

import re
from itertools import combinations
from operator import add
from zlib import crc32

from msgspec import Struct

from memlint.claims.language import lexicon
from memlint.claims.language.ideographs import spaced_out

SKELETON = 1 << 40
"""Keys from here on stand for all of a sentence's words but its values."""

_PAUSE = re.compile(r"[.!?;] | — | because | so | \(|, (?=which|after|with|and|but|or )|。|，")
_SPACED = bytes.maketrans(b'`*"()[],;=|', b" " * 11)
_WIDE_MARKS = re.compile("[“”：、（）]")
_TERSE = 3
_SHORT = 5
_MOST_RUNS = 10
_LONGEST = 600
_TURN = 1
"""The code of every word that turns a statement round: "not", "instead of", "before"."""
_VALUE, _NAME = 1, 2  # the lowest bits of a code
_LITERAL = _VALUE | _NAME
_is_literal = _LITERAL.__and__


class Sketch(Struct, frozen=True, array_like=True, gc=False):
    words: list[int]
    opening: int
    """How many of them stand before the first pause."""
    keys: list[int]


class _WordCodes(dict[bytes, int]):
    """A word's meaning as a number, and 0 for a small word."""

    def __missing__(self, word: bytes) -> int:
        if len(self) > 1 << 18:
            self.clear()
        self[word] = code = _code_of(word.decode().strip(".:!?'_~").removesuffix("'s"))
        return code


def _code_of(word: str) -> int:
    role, meaning = lexicon.GRAMMAR.get(word, ("", ""))
    if role in ("negation", "rejection") or word.endswith(("n't", "n’t")) or word in lexicon.TURNS:
        return _TURN
    if (role and role != "scope") or word in lexicon.UNITS or not any(map(str.isalnum, word)):
        return 0
    if word in lexicon.CHOICES:
        return _hash(lexicon.CHOICES[word][1]) + _VALUE
    if (
        word in lexicon.MONTHS
        or word in lexicon.NUMBERS
        or word in lexicon.FREQUENCIES
        or word.lstrip("v$^")[:1].isdigit()
    ):
        return _hash(str(lexicon.NUMBERS.get(word, word))) + _VALUE
    if lexicon.stem(word) in lexicon.LIGHT:
        return 0
    is_name = not word.replace("-", "").isalpha() or word.count("-") > 1
    return _hash(meaning or lexicon.meaning(word)) + _NAME * is_name


def _hash(text: str) -> int:
    return 4 * crc32(text.encode(errors="replace")) + 4


_code = _WordCodes().__getitem__
_STATES = frozenset(
    _code_of(word) for word, (kind, _) in lexicon.CHOICES.items() if kind == "state"
)


def sketch(text: str, subject: str = "") -> Sketch:
    """The same on every run and machine, so it can be cached."""
    text = text[:_LONGEST].lower().replace("in progress", "wip").replace("in review", "pending")
    if not text.isascii():
        text = _WIDE_MARKS.sub(" ", spaced_out(text))
    words: list[int] = []
    keys: list[int] = []
    opening = 0
    for piece in _PAUSE.split(text):
        spaced = piece.encode(errors="replace").translate(_SPACED)
        codes = list(filter(None, map(_code, spaced.split())))
        if codes and (not words or len(codes) > _TERSE):
            keys += _keys(codes)
        words += codes
        opening = opening or len(codes)
    # "Written in Go" and "Rewritten in Rust" share only their subject.
    if opening <= _TERSE and len(words) <= 2 * _TERSE:
        keys.append(_hash(subject.lower()))
    if not _STATES.isdisjoint(words[:1]):  # as do "Blocked on the review" and "Done"
        keys.append(_hash(subject.lower()) + 1)
    return Sketch(words, opening, list(set(keys)))


def _keys(codes: list[int]) -> list[int]:
    """What a piece is filed under: runs of three words, and for a short piece any two."""
    words = [code for code in codes if not code & _VALUE]
    pairs = list(map(add, words, words[1:]))
    keys = [SKELETON + sum(words), *map(add, pairs, words[2:])]
    if len(words) > _SHORT:
        return [*keys[:_MOST_RUNS], *pairs[:2], pairs[-1], codes[0] + codes[1], words[0] + words[2]]
    keys += map(sum, combinations([code for code in codes[: _SHORT + 2] if code != _TURN], 2))
    return keys + words if len(words) < _TERSE else keys


def may_relate(a: Sketch, b: Sketch) -> bool:
    """Whether one has all the other's words, or the two are alike but for something to dispute."""
    mine, theirs = set(a.words), set(b.words)
    common = mine & theirs
    shared, fewer = len(common), min(len(mine), len(theirs))
    if fewer > _TERSE and 2 * shared < min(fewer, a.opening, b.opening):
        return False
    if len(mine) <= _TERSE and len(theirs) <= _TERSE:
        is_alike = (
            shared in (fewer, 2)
            or not _STATES.isdisjoint(mine | theirs)
            or a.words[:1] == b.words[:1]
        )
        return is_alike or _is_disputed(mine - common, theirs - common)
    if a.words and b.words and a.words[0] in _STATES and b.words[0] in _STATES:
        return True
    if shared == fewer:  # one within the other; a few words could be so by chance
        return shared > _TERSE or max(a.opening, b.opening) <= 3 * shared
    if len(mine ^ theirs) <= 2 + (shared > _TERSE):  # a word swapped
        return True
    if _are_siblings(a.words, b.words, common):
        return False
    if max(a.opening, b.opening) <= _SHORT and 3 * shared >= fewer and _values_differ(a, b, common):
        return True
    if 2 * shared < min(a.opening, b.opening):
        return False
    first, second = set(a.words[: a.opening]), set(b.words[: b.opening])
    if _differ_in_one(first, second):
        return True
    if not _is_disputed(mine - common, theirs - common):
        return False
    opens_alike = _are_close(first - theirs, second - mine, len(first & second))
    return opens_alike or _are_close(mine - common, theirs - common, shared)


def _are_siblings(a: list[int], b: list[int], common: set[int]) -> bool:
    """True of "the read timeout is 10s" and "the write timeout is 2s": one pattern, two topics."""
    at = next((at for at, (x, y) in enumerate(zip(a[:-1], b[:-1], strict=False)) if x != y), None)
    if at is None or any(code in common or code & _LITERAL for code in (a[at], b[at])):
        return False
    return at == 0 or (a[at + 1] == b[at + 1] and not a[at + 1] & _VALUE)


def _differ_in_one(a: set[int], b: set[int]) -> bool:
    """Whether one has all but a word of the other, as `stored in UTC` and `in local time`."""
    fewer, more = sorted((len(a - b), len(b - a)))
    return fewer <= 1 and max(more, _TERSE) <= len(a & b)


def _values_differ(a: Sketch, b: Sketch, common: set[int]) -> bool:
    openings = (each.words[: each.opening] for each in (a, b))
    return all(any(code & _VALUE and code not in common for code in codes) for codes in openings)


def _is_disputed(only_a: set[int], only_b: set[int]) -> bool:
    if _TURN in only_a or _TURN in only_b:
        return True
    return any(map(_is_literal, only_a)) and any(map(_is_literal, only_b))


def _are_close(only_a: set[int], only_b: set[int], shared: int) -> bool:
    """Whether the plain words that each has alone are few enough to be a rewording."""
    fewer, more = sorted(sum(not code & _LITERAL for code in own) for own in (only_a, only_b))
    is_near = shared > 0 and 3 * fewer <= shared and more <= shared + 1
    return is_near and len(only_a) + len(only_b) <= 2 * shared + 3 and _is_disputed(only_a, only_b)
