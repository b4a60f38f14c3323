"""Pairs that share statements."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from memlint.claims.statement import Located, Pair

_SERIES = 4
_SERIAL_SLOTS = ("number", "name", "path", "address", "date", "value", "subject")


def linked(pairs: Sequence[Pair]) -> Iterator[list[Pair]]:
    """Pairs that share a statement, directly or through others. Doubtful ones add to no group."""
    likely = [pair for pair in pairs if pair.verdict.likely]
    taken = {side for pair in likely for side in (pair.a, pair.b)}
    yield from _components(likely)
    yield from _components([pair for pair in pairs if taken.isdisjoint((pair.a, pair.b))])


def _components(pairs: Sequence[Pair]) -> Iterator[list[Pair]]:
    touching: defaultdict[Located, list[Pair]] = defaultdict(list)
    for pair in pairs:
        touching[pair.a].append(pair)
        touching[pair.b].append(pair)
    for first in list(touching):
        found: dict[Pair, None] = {}
        reached = [first]
        for side in reached:
            for pair in touching.pop(side, ()):
                found[pair] = None
                reached += (pair.a, pair.b)
        if found:
            yield list(found)


def without_series(pairs: Sequence[Pair]) -> list[Pair]:
    conflicts = _components([pair for pair in pairs if pair.verdict.is_conflict])
    serial = {pair for joined in conflicts if _is_series(joined) for pair in joined}
    return [pair for pair in pairs if pair not in serial]


def _is_series(pairs: Sequence[Pair]) -> bool:
    """One sentence with many values is a form that is filled in, unless it names a setting."""
    relations = [pair.verdict.relation for pair in pairs]
    slots = [relation.slot for relation in relations if relation.slot]
    values = {value for slot in slots for value in (slot.a, slot.b)}
    is_one_form = len({slot.kind for slot in slots}) == 1 and slots[0].kind in _SERIAL_SLOTS
    return is_one_form and len(values) >= _SERIES and not any(r.proof for r in relations)
