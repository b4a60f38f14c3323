"""One long job of a pure function, shared among the cores."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from msgspec import msgpack

from memlint.memory.workers import Workers, usable_cores

Item = TypeVar("Item")
Result = TypeVar("Result")
_WORTH_FORKING = 5_000  # short texts


def cores_for(size: int) -> int:
    """How many processes would share a job of so many short texts."""
    return usable_cores() if size >= _WORTH_FORKING else 1


def spread(
    function: Callable[[Sequence[Item]], list[Result]],
    items: Sequence[Item],
    result: type[list[Result]],
    size: int | None = None,
) -> list[Result]:
    """`function(items)`, for one that treats each item alone.

    `result` is its return type, for msgspec. `size` counts the texts, if an item holds several.
    """
    cores = min(cores_for(size or len(items)), len(items) or 1)
    if cores == 1:
        return function(items)
    shares = [items[len(items) * n // cores : len(items) * (n + 1) // cores] for n in range(cores)]
    done: dict[int, list[Result]] = {}
    workers = Workers(lambda _, n: msgpack.encode(function(shares[n])), cores)
    try:
        theirs = workers.run("", range(cores), lambda n: done.setdefault(n, function(shares[n])))
    finally:
        workers.close()
    done |= {n: msgpack.decode(encoded, type=result) for n, encoded in theirs.items()}
    # The share of a worker that died is done here.
    return [each for n in range(cores) for each in (done[n] if n in done else function(shares[n]))]
