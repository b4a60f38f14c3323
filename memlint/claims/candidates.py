"""Which of many texts may relate, found in time that grows about as their number does.

Each sentence is filed under short runs of its words. Sentences that share a rare run are
candidates if they also share most of their words.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from operator import add
from zlib import crc32

from memlint.claims import lexicon
from memlint.claims.terms import IDEOGRAPHS

RARE = 16
"""A run that more sentences than this share is a figure of speech, or a log's refrain."""

_SENTENCE_END = re.compile(r"[.!?;] |。")
_IDEOGRAPH = re.compile(f"([{IDEOGRAPHS}])")
_SPACED = str.maketrans(dict.fromkeys('`*"()[],;=|“”：，、（）', " "))
_SHORT = 5
_SKELETON = 1 << 40


class _WordCodes(dict[str, int]):
    """A word's meaning as a number: 0 for a small word, below 0 for a value."""

    def __missing__(self, word: str) -> int:
        bare = word.strip(".:!?'_~").removesuffix("'s")
        role = lexicon.GRAMMAR.get(bare, ("",))[0]
        if not bare or bare.endswith(("n't", "n’t")) or role not in ("", "scope"):
            code = 0
        elif bare in lexicon.CHOICES:
            code = -crc32(lexicon.CHOICES[bare][1].encode())
        elif bare in lexicon.UNITS or lexicon.stem(bare) in lexicon.LIGHT:
            code = 0
        elif (
            bare.replace("-", "").isalpha()
            and bare not in lexicon.NUMBERS
            and bare not in lexicon.FREQUENCIES
        ):
            code = crc32(
                (lexicon.GRAMMAR[bare][1] if role else lexicon.meaning(bare)).encode(
                    errors="replace"
                )
            )
        else:
            code = -crc32(bare.encode(errors="replace")) if any(map(str.isalnum, bare)) else 0
        if len(self) > 1 << 18:
            self.clear()
        self[word] = code
        return code


_code = _WordCodes().__getitem__


def sentences(text: str) -> Iterator[list[int]]:
    """The words of each sentence, as numbers that are the same on every run."""
    if not text.isascii():
        text = _IDEOGRAPH.sub(r" \1 ", text)
    for sentence in _SENTENCE_END.split(text.lower()):
        if codes := list(filter(None, map(_code, sentence.translate(_SPACED).split()))):
            yield codes


def keys(codes: list[int]) -> set[int]:
    """What a sentence is filed under."""
    words = [code for code in codes if code > 0]
    found = {_SKELETON + sum(words)}
    if len(codes) <= _SHORT:
        found.update(map(sum, combinations(codes, 2)), codes if len(words) < 3 else ())
    pairs = list(map(add, words, words[1:]))
    found.update(map(add, pairs, words[2:]), pairs if len(words) <= _SHORT + 2 else pairs[:2])
    found.add(sum(codes[:2]))
    return found


def overlap(a: frozenset[int], b: frozenset[int]) -> bool:
    """Whether two sentences share enough for a comparison to be worth its time."""
    fewer = min(len(a), len(b))
    return 2 * len(a & b) >= fewer - (fewer < 4) or fewer == 1


def neighbours(key: int, members: Sequence[int]) -> Iterator[tuple[int, int]]:
    """The pairs to look at among the members of one key."""
    if len(members) <= RARE:
        return combinations(members, 2)
    return pairwise(members if key >= _SKELETON else ())


def candidate_pairs(texts: Sequence[str]) -> list[tuple[int, int]]:
    """Sorted pairs of positions `(i, j)`, `i < j`, of the texts that may relate.

    Equal texts, and long runs of texts that differ in their values only, are chained: each is
    paired with the next, and not with all the others.
    """
    pairs: set[tuple[int, int]] = set()
    last_seen: dict[str, int] = {}
    for at, text in enumerate(texts):
        if text in last_seen:
            pairs.add((last_seen[text], at))
        last_seen[text] = at
    owners: list[int] = []
    words: list[frozenset[int]] = []
    filed: defaultdict[int, list[int]] = defaultdict(list)
    for at in sorted(last_seen.values()):
        for codes in sentences(texts[at]):
            for key in keys(codes):
                filed[key].append(len(owners))
            owners.append(at)
            words.append(frozenset(codes))
    for key, members in filed.items():
        if len(members) > 1:
            pairs.update(
                (owners[i], owners[j])
                for i, j in neighbours(key, members)
                if owners[i] != owners[j] and overlap(words[i], words[j])
            )
    return sorted(pairs)
