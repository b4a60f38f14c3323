"""Forked processes that work out per-file facts on the other cores.

A document always goes to the same process, so that it is parsed once however many extractors ask.
"""

import gc
import os
import signal
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

MAX_PROCESSES = 8

# An extractor's name and a document's number give the encoded result; None if there is none.
Work: TypeAlias = Callable[[str, int], bytes | None]


def usable_cores() -> int:
    """How many processes may share the work. One, where forking is impossible or unsafe."""
    if not hasattr(os, "fork") or threading.active_count() > 1:
        return 1
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MAX_PROCESSES)


class Workers:
    def __init__(self, work: Work, cores: int) -> None:
        from multiprocessing.connection import Pipe

        self._cores = cores
        self._children: list[tuple[int, Connection]] = []
        for _ in range(cores - 1):
            ours, theirs = Pipe()
            if not (child := os.fork()):
                # Without the parent's ends, a child sees its death and follows.
                for connection in (ours, *(other for _, other in self._children)):
                    connection.close()
                _serve(theirs, work)
            theirs.close()
            self._children.append((child, ours))

    def run(
        self, name: str, numbers: Sequence[int], own: Callable[[int], object]
    ) -> dict[int, bytes]:
        """The children's results. Meanwhile this process calls `own` on its share."""
        shares = [[n for n in numbers if n % self._cores == core] for core in range(self._cores)]
        results: dict[int, bytes] = {}
        # What a dead child leaves undone is worked out again by whoever asks for it.
        for (_, connection), share in zip(self._children, shares, strict=False):
            with suppress(OSError):
                connection.send((name, share))
        try:
            for number in shares[-1]:
                own(number)
        finally:
            for _, connection in self._children:
                with suppress(OSError, EOFError):
                    results |= connection.recv()
        return results

    def close(self) -> None:
        for child, connection in self._children:
            connection.close()
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)


def _serve(connection: "Connection", work: Work) -> None:
    try:
        gc.disable()
        while True:
            name, numbers = connection.recv()
            connection.send({n: result for n in numbers if (result := work(name, n))})
    finally:
        os._exit(0)
