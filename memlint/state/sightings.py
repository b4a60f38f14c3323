"""When each observation of a graph was seen. The graph's own format has no room for this."""

import os
from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct, msgpack

from memlint.model.environment import Environment

if TYPE_CHECKING:
    from sqlite3 import Connection

_FILE = "sightings.sqlite"
_MIGRATIONS = ("CREATE TABLE sightings (graph BLOB PRIMARY KEY, observations BLOB NOT NULL)",)


class Sighting(Struct, frozen=True, array_like=True, gc=False):
    first: date
    last: date
    sessions: tuple[str, ...]  # those that wrote it, and not those that merely left it there
    copies: int  # how many the graph held when we last looked
    scratch: bool = False


Sightings = dict[bytes, Sighting]


def load_sightings(environment: Environment, graph: Path) -> Sightings:
    path = environment.state_dir / _FILE
    if not path.exists():
        return {}
    from memlint.state.database import open_database

    with open_database(path, _MIGRATIONS) as database:
        return _read(database, graph)


def update_sightings(
    environment: Environment, graph: Path, update: Callable[[Sightings], Sightings]
) -> None:
    """Read, change and write under one lock, since two sessions may end at once."""
    from memlint.state.database import open_database

    with open_database(environment.state_dir / _FILE, _MIGRATIONS) as database:
        database.execute("BEGIN IMMEDIATE")
        encoded = msgpack.encode(update(_read(database, graph)))
        database.execute("INSERT OR REPLACE INTO sightings VALUES (?, ?)", (_key(graph), encoded))


def _read(database: "Connection", graph: Path) -> Sightings:
    rows = database.execute("SELECT observations FROM sightings WHERE graph = ?", (_key(graph),))
    return next((msgpack.decode(data, type=Sightings) for (data,) in rows), {})


def _key(graph: Path) -> bytes:
    return os.fsencode(os.path.realpath(graph))
