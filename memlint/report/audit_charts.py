"""The geometry of the HTML report's two charts."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from itertools import accumulate
from math import ceil

from msgspec import Struct

from memlint.usage.calls import Use
from memlint.usage.results import Audit, FileUse

_MOST_BARS = 60
_SMALLEST_TILE = 40  # bytes, so that an empty file can still be seen


class Bar(Struct, frozen=True):
    start: date
    working: int
    upkeep: int


class Timeline(Struct, frozen=True):
    bars: list[Bar]
    days_a_bar: int
    peak: int


class Tile(Struct, frozen=True):
    file: FileUse
    x: float
    y: float
    width: float
    height: float


def timeline(audit: Audit) -> Timeline:
    """Reads a day, or in a long history, in each run of several days."""
    reads = [o for file in audit.files for o in file.occurrences if o.use is Use.READ]
    dated = [(read.moment.astimezone().date(), read.upkeep) for read in reads]
    ends = (audit.window.first, audit.window.last)
    days = [day for day, _ in dated] + [end.astimezone().date() for end in ends if end]
    if not days:
        return Timeline([], 1, 0)
    first = min(days)
    length = (max(days) - first).days + 1
    step = ceil(length / _MOST_BARS)
    counts = Counter(((day - first).days // step, upkeep) for day, upkeep in dated)
    bars = [
        Bar(first + timedelta(number * step), counts[number, False], counts[number, True])
        for number in range(ceil(length / step))
    ]
    return Timeline(bars, step, max(bar.working + bar.upkeep for bar in bars))


def treemap(
    files: Sequence[FileUse], width: float, height: float, x: float = 0, y: float = 0
) -> Iterator[Tile]:
    """A tile a file, with an area in proportion to its size. Neighbours stay together."""
    if len(files) <= 1:
        yield from (Tile(file, x, y, width, height) for file in files)
        return
    totals = list(accumulate(max(len(file.document.data), _SMALLEST_TILE) for file in files))
    cut = min(bisect_left(totals, totals[-1] / 2) + 1, len(files) - 1)
    share = totals[cut - 1] / totals[-1]
    if width >= height:
        yield from treemap(files[:cut], width * share, height, x, y)
        yield from treemap(files[cut:], width * (1 - share), height, x + width * share, y)
    else:
        yield from treemap(files[:cut], width, height * share, x, y)
        yield from treemap(files[cut:], width, height * (1 - share), x, y + height * share)
