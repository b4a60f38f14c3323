"""SQLite files with a format version."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from memlint.model.errors import MemlintError
from memlint.state.folders import make_private_folder

_BUSY_SECONDS = 30


@contextmanager
def open_database(path: Path, migrations: Sequence[str]) -> Iterator[sqlite3.Connection]:
    """Open or create a database, and commit on a clean exit.

    The format version is the number of migrations applied, so only ever append to them.
    """
    try:
        make_private_folder(path.parent)
        path.touch(mode=0o600)
        with closing(sqlite3.connect(path, timeout=_BUSY_SECONDS)) as connection, connection:
            _migrate(connection, path, migrations)
            yield connection
    except sqlite3.Error as error:
        is_damaged = type(error) is sqlite3.DatabaseError  # its subclasses are other faults
        advice = "; move it aside, and memlint starts a new one" if is_damaged else ""
        raise MemlintError(f"cannot use {path}: {error}{advice}") from error


def _migrate(connection: sqlite3.Connection, path: Path, migrations: Sequence[str]) -> None:
    if _version(connection) == len(migrations):
        return
    # Look again under the write lock: two sessions may end at once.
    connection.execute("BEGIN IMMEDIATE")
    version = _version(connection)
    if version > len(migrations):
        raise MemlintError(
            f"{path} has format {version}, and this memlint reads up to {len(migrations)}; "
            "upgrade memlint"
        )
    for script in migrations[version:]:
        # executescript would commit, and so drop the lock.
        statement = ""
        for piece in script.split(";"):
            statement += f"{piece};"
            if sqlite3.complete_statement(statement):
                connection.execute(statement)
                statement = ""
    connection.execute(f"PRAGMA user_version = {len(migrations)}")
    connection.commit()


def _version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])
