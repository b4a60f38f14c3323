"""Which of many texts may relate, found in time that grows about as their number does.

Each text is filed under short runs of its words. Texts that share a rare run are candidates if they
also share most of their words.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations, pairwise, product
from typing import NamedTuple

from memlint.claims.sketches import SKELETON, Sketch, may_relate, sketch
from memlint.memory.spreading import spread

RARE = 8
"""A key that more texts than this share is a figure of speech, or a log's refrain."""
_MOST_LOOKED_UP = 200
_PAIRS_TO_A_TEXT = 6  # sifting so many takes as long as sketching one


class Candidates(NamedTuple):
    pairs: list[tuple[int, int]]
    crowded: set[int]
    """The keys that were too common to pair all their texts."""


def candidate_pairs(texts: Sequence[str]) -> list[tuple[int, int]]:
    """Sorted pairs of positions `(i, j)`, `i < j`, of the texts that may relate.

    Long runs of texts that are equal, or differ in their values only, are chained: each is paired
    with the next, and not with all the others.
    """
    return pair_up([sketch(text) for text in texts], range(len(texts)))


def pair_up(sketches: Sequence[Sketch], wanted: Iterable[int]) -> list[tuple[int, int]]:
    """The candidates that have a side in `wanted`."""
    return find_candidates(sketches, set(wanted), len(sketches)).pairs


def find_candidates(
    sketches: Sequence[Sketch], wanted: set[int], apart: int, keys: set[int] | None = None
) -> Candidates:
    """From `apart` on, none pair with each other. Given `keys`, only what is filed under them."""
    filed = _file(sketches, _keys_to_follow(sketches, wanted, apart) if keys is None else keys)
    near: set[tuple[int, int]] = set()
    for key, members in filed.items():
        near.update(_neighbours(key, members, apart))

    def sift(pairs: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
        return [(i, j) for i, j in pairs if may_relate(sketches[i], sketches[j])]

    pairs = [pair for pair in near if not wanted.isdisjoint(pair)]
    return Candidates(
        sorted(spread(sift, pairs, list[tuple[int, int]], len(pairs) // _PAIRS_TO_A_TEXT)),
        {key for key, members in filed.items() if len(members) > RARE and members[0] < apart},
    )


def look_up(probes: Sequence[Sketch], sketches: Sequence[Sketch]) -> list[tuple[int, int]]:
    """Sorted pairs of a probe's position and that of a sketch to which it may relate."""
    filed = _file(sketches, set(_all_keys(probes)))
    pairs = {
        (number, at)
        for number, probe in enumerate(probes)
        for key in probe.keys
        if len(filed[key]) <= 2 * RARE or key >= SKELETON
        for at in filed[key][-_MOST_LOOKED_UP:]
    }
    return sorted((i, j) for i, j in pairs if may_relate(probes[i], sketches[j]))


def _all_keys(sketches: Iterable[Sketch]) -> Iterator[int]:
    return chain.from_iterable(each.keys for each in sketches)


def _keys_to_follow(sketches: Sequence[Sketch], chosen: set[int], apart: int) -> set[int]:
    if apart < len(sketches):
        return set(_all_keys(sketches[:apart])).intersection(
            _all_keys(sketches[at] for at in chosen)
        )
    if len(chosen) < len(sketches):
        return set(_all_keys(sketches[at] for at in chosen))
    return {key for key, count in Counter(_all_keys(sketches)).items() if count > 1}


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
        yield from product(open_members, rest if len(rest) <= RARE or key >= SKELETON else ())
    elif key >= SKELETON:
        yield from pairwise(open_members)
        yield from product(open_members[-1:], rest)
