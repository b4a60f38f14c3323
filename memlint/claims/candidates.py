"""Which of many texts may relate, found in time that grows about as their number does.

Each text is filed under its names and under short runs of its words. Texts that share a rare key
are candidates if they also share most of their words.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations, pairwise, product
from operator import add
from zlib import crc32

from msgspec import Struct

from memlint.claims import lexicon
from memlint.claims.terms import IDEOGRAPHS

RARE = 16
"""A key that more texts than this share is a figure of speech, or a log's refrain."""

_PAUSE = re.compile(r"[.!?;] | — | because |。")
_IDEOGRAPH = re.compile(f"([{IDEOGRAPHS}])")
_SPACED = bytes.maketrans(b'`*"()[],;=|', b" " * 11)
_WIDE_MARKS = re.compile("[“”：，、（）]")
_TERSE = 3
_SHORT = 5
_LONGEST = 600
"""Characters of a text that its keys are drawn from."""
_MOST_LOOKED_UP = 200
_SKELETON = 1 << 40


class Sketch(Struct, frozen=True, array_like=True, gc=False):
    words: list[int]
    keys: list[int]


class _WordCodes(dict[bytes, int]):
    """A word's meaning as a number: 0 for a small word, odd for a value, even for the rest."""

    def __missing__(self, word: bytes) -> int:
        if len(self) > 1 << 18:
            self.clear()
        meaning, is_value = _meaning(word.decode().strip(".:!?'_~").removesuffix("'s"))
        self[word] = code = 2 * crc32(meaning.encode()) + is_value if meaning else 0
        return code


def _meaning(word: str) -> tuple[str, bool]:
    role, meaning = lexicon.GRAMMAR.get(word, ("", ""))
    if role or word.endswith(("n't", "n’t")) or word in lexicon.UNITS:
        return meaning if role == "scope" else "", False
    if word in lexicon.CHOICES:
        return lexicon.CHOICES[word][1], True
    if word in lexicon.NUMBERS or word in lexicon.FREQUENCIES or word[:1].isdigit():
        return str(lexicon.NUMBERS.get(word, word)), True
    if word.replace("-", "").isalpha():
        return "" if lexicon.stem(word) in lexicon.LIGHT else lexicon.meaning(word), False
    return word if any(map(str.isalnum, word)) else "", False


_code = _WordCodes().__getitem__


def sketch(text: str, subject: str = "") -> Sketch:
    """The same on every run and machine, so it can be cached."""
    text = text[:_LONGEST].lower()
    if not text.isascii():
        text = _WIDE_MARKS.sub(" ", _IDEOGRAPH.sub(r" \1 ", text))
    words: list[int] = []
    keys: set[int] = set()
    for piece in _PAUSE.split(text):
        spaced = piece.encode(errors="replace").translate(_SPACED)
        if codes := list(filter(None, map(_code, spaced.split()))):
            words += codes
            _add_keys(keys, codes)
    if len(words) <= _TERSE:  # "Written in Go" and "Rewritten in Rust" share only their subject
        keys.add(code := 2 * crc32(subject.lower().encode(errors="replace")))
        words.append(code)
    return Sketch(words, list(keys))


def _add_keys(keys: set[int], codes: list[int]) -> None:
    words = [code for code in codes if not code & 1]
    keys.add(_SKELETON + sum(words))
    pairs = list(map(add, words, words[1:]))
    if len(words) <= _SHORT:
        keys.update(map(sum, combinations(codes[: _SHORT + 1], 2)), words if len(words) < 4 else ())
    else:
        keys.update(pairs[:3], pairs[-1:], (codes[0] + codes[1], words[0] + words[2]))
    keys.update(map(add, pairs, words[2:]))


def candidate_pairs(texts: Sequence[str]) -> list[tuple[int, int]]:
    """Sorted pairs of positions `(i, j)`, `i < j`, of the texts that may relate.

    Long runs of texts that are equal, or differ in their values only, are chained: each is paired
    with the next, and not with all the others.
    """
    return pair_up([sketch(text) for text in texts], range(len(texts)))


def pair_up(
    sketches: Sequence[Sketch], wanted: Iterable[int], apart: int | None = None
) -> list[tuple[int, int]]:
    """The candidates that have a side in `wanted`. From `apart` on, none pair with each other."""
    chosen = set(wanted)
    apart = len(sketches) if apart is None else apart
    pairs: set[tuple[int, int]] = set()
    for key, members in _shared_keys(sketches, chosen, apart).items():
        pairs.update(_neighbours(key, members, apart))
    return sorted(
        (i, j)
        for i, j in pairs
        if (i in chosen or j in chosen) and _overlap(sketches[i].words, sketches[j].words)
    )


def look_up(probes: Sequence[Sketch], sketches: Sequence[Sketch]) -> list[tuple[int, int]]:
    """Sorted pairs of a probe's position and that of a sketch to which it may relate."""
    filed = _file(sketches, set(chain.from_iterable(probe.keys for probe in probes)))
    pairs = {
        (number, at)
        for number, probe in enumerate(probes)
        for key in probe.keys
        if len(filed[key]) <= RARE or key >= _SKELETON
        for at in filed[key][-_MOST_LOOKED_UP:]
    }
    return sorted((i, j) for i, j in pairs if _overlap(probes[i].words, sketches[j].words))


def _shared_keys(sketches: Sequence[Sketch], chosen: set[int], apart: int) -> dict[int, list[int]]:
    if len(chosen) < len(sketches):
        keys = set(chain.from_iterable(sketches[at].keys for at in chosen))
    else:
        counts = Counter(chain.from_iterable(each.keys for each in sketches))
        keys = {key for key, count in counts.items() if count > 1}
    if apart < len(sketches):
        keys = keys.intersection(chain.from_iterable(each.keys for each in sketches[:apart]))
    return _file(sketches, keys)


def _file(sketches: Sequence[Sketch], keys: set[int]) -> defaultdict[int, list[int]]:
    filed: defaultdict[int, list[int]] = defaultdict(list)
    for at, each in enumerate(sketches):
        for key in keys.intersection(each.keys):
            filed[key].append(at)
    return filed


def _neighbours(key: int, members: list[int], apart: int) -> Iterator[tuple[int, int]]:
    open_members = members if members[-1] < apart else [at for at in members if at < apart]
    rest = members[len(open_members) :]
    if len(open_members) <= RARE:
        yield from combinations(open_members, 2)
        yield from product(open_members, rest if len(rest) <= RARE or key >= _SKELETON else ())
    elif key >= _SKELETON:
        yield from pairwise(open_members)
        yield from product(open_members[-1:], rest)


def _overlap(a: list[int], b: list[int]) -> bool:
    """Whether two texts share enough for a comparison to be worth its time."""
    fewer, more = (a, b) if len(a) < len(b) else (b, a)
    shared = len(set(fewer).intersection(more))
    return 2 * shared >= len(fewer) - (len(fewer) < 4) and (shared > 1 or len(more) < 9)
