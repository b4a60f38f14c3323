"""Which descriptions have nearly the same words, in near linear time."""

import re
from collections import Counter
from collections.abc import Iterator
from hashlib import sha256
from itertools import chain
from math import ceil

from memlint.state.cache import Cache

_ALIKE = 0.8  # the share of their words that two descriptions have in common
_FEWEST_WORDS = 4
_MOST_RIVALS = 20  # for one word; keeps the search linear among templated descriptions
_WORTH_CACHING = 200  # descriptions
_Pairs = list[tuple[int, int]]


def word_set(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"[^\W_]+", text.lower()))


def alike_pairs(groups: list[list[str]], cache: Cache) -> list[_Pairs]:
    """In each group, each text that is like an earlier one, and that one, by their places."""
    digest = sha256(ascii(groups).encode()).digest()
    if (stored := cache.load("alike", tuple[bytes, list[_Pairs]])) and stored[0] == digest:
        return stored[1]
    pairs = [list(_similar_pairs([word_set(text) for text in texts])) for texts in groups]
    if sum(map(len, groups)) >= _WORTH_CACHING:
        cache.save("alike", (digest, pairs))
    return pairs


def _similar_pairs(sets: list[frozenset[str]]) -> Iterator[tuple[int, int]]:
    """Two sets that are alike must share one of their rarest words."""
    frequency = Counter(chain.from_iterable(sets))
    rank = {
        word: place
        for place, word in enumerate(sorted(sorted(frequency), key=frequency.__getitem__))
    }
    holders: dict[str, list[int]] = {}
    for number, words in enumerate(sets):
        if len(words) < _FEWEST_WORDS:
            continue
        rarest = sorted(words, key=rank.__getitem__)[: len(words) - ceil(_ALIKE * len(words)) + 1]
        for other in sorted({other for word in rarest for other in holders.get(word, ())}):
            shared = len(words & sets[other])
            if shared >= _ALIKE * (len(words) + len(sets[other]) - shared):
                yield number, other
                break
        for word in rarest:
            if len(holders.setdefault(word, [])) < _MOST_RIVALS:
                holders[word].append(number)
