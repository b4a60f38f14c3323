"""Which of two observations is the later."""

from collections.abc import Sequence
from datetime import UTC, date, datetime, time

from memlint.gc.observations import Observation


def oldest_first(observations: Sequence[Observation]) -> list[Observation]:
    """By date where there is one. An undated one is no older than any listed before it."""
    newest = float("-inf")
    instants = {}
    for observation in observations:
        if moment := observation.moment:
            instants[observation] = _instant(moment)
            newest = max(newest, instants[observation])
        else:
            instants[observation] = newest
    return sorted(observations, key=instants.__getitem__)


def is_surely_before(earlier: Observation, later: Observation) -> bool:
    """For two in the order of `oldest_first`. Only their own dates can overrule the list."""
    if earlier.position < later.position:
        return True
    first, second = earlier.moment, later.moment
    if isinstance(first, datetime) and isinstance(second, datetime):
        return True
    return bool(first and second) and earlier.day != later.day


def _instant(moment: datetime | date) -> float:
    exact = moment if isinstance(moment, datetime) else datetime.combine(moment, time(), UTC)
    return exact.timestamp()
