"""What one search leaves for the next, so that an edit costs only its own candidates.

Two unchanged statements relate now only if they did before, or if a key that they share has
stopped being too common. So it is enough to follow those keys, and the keys of changed files.
"""

from collections.abc import Callable, Mapping

from msgspec import Struct

from memlint.claims.sketches import Sketch
from memlint.memory.document import Document
from memlint.state.cache import Cache


class _Stored(Struct):
    setting: str
    stamps: set[bytes]
    watched: set[int]


class Trail:
    """`setting` stands for all that a verdict depends on beyond its two files."""

    def __init__(self, cache: Cache, stamps: Mapping[Document, bytes], setting: str) -> None:
        self._cache = cache
        self._stamps = stamps
        self._setting = setting

    def keys_to_follow(self, sketches: Callable[[Document], list[Sketch]]) -> set[int] | None:
        """None where it is better to follow them all."""
        stored = self._cache.load("trail", _Stored)
        if stored is None or stored.setting != self._setting:
            return None
        changed = [d for d, stamp in self._stamps.items() if stamp not in stored.stamps]
        if 2 * sum(len(d.data) for d in changed) > sum(len(d.data) for d in self._stamps):
            return None
        return stored.watched.union(*(each.keys for d in changed for each in sketches(d)))

    def save(self, watched: set[int]) -> None:
        """Give the keys that are too common, and those that related statements share."""
        self._cache.save("trail", _Stored(self._setting, set(self._stamps.values()), watched))
