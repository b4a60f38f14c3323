"""The read history: events in SQLite, which outlive the transcripts that they came from."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct, json

from memlint.codebase.git import find_checkout, main_checkout
from memlint.model.environment import Environment
from memlint.state.database import open_database
from memlint.usage.calls import Use

if TYPE_CHECKING:
    from memlint.usage.intake import Intake, Progress

_USES = {use.value: use for use in Use}
_MIGRATIONS = (
    """
    CREATE TABLE transcripts (
        id INTEGER PRIMARY KEY, path BLOB NOT NULL UNIQUE, size INTEGER, mtime INTEGER,
        progress BLOB, host TEXT, session TEXT, parent TEXT, cwd TEXT, checkout TEXT,
        project TEXT, first REAL, last REAL, skipped INTEGER, guest INTEGER
    );
    CREATE TABLE events (
        transcript INTEGER, call TEXT, use TEXT, subject TEXT, glob INTEGER, time REAL,
        line INTEGER, PRIMARY KEY (transcript, call, use, subject)
    ) WITHOUT ROWID;
    CREATE TABLE listed (path TEXT PRIMARY KEY, time REAL) WITHOUT ROWID;
    """,
)


class StoredTranscript(Struct, gc=False):
    id: int
    path: str
    host: str
    session: str
    parent: str | None
    cwd: str | None
    checkout: str | None  # the work tree that it ran in, which may since have been removed
    project: str | None  # that work tree's main checkout
    first: float | None
    last: float | None
    skipped: int
    guest: bool


class StoredEvent(Struct, gc=False):
    transcript: int
    call: str
    use: Use
    subject: str
    glob: bool
    time: float
    line: int


def history_path(environment: Environment) -> Path:
    return environment.state_dir / "usage.sqlite"


@contextmanager
def open_history(environment: Environment, guests: bool = False) -> Iterator["History"]:
    """Guests are transcripts known only from a command line. They count only when named again."""
    with open_database(history_path(environment), _MIGRATIONS) as connection:
        yield History(connection, guests)


class History:
    def __init__(self, connection: sqlite3.Connection, guests: bool) -> None:
        self._connection = connection
        self._guests = guests
        self._places: dict[str | None, tuple[str | None, str | None]] = {}
        self._listed: dict[tuple[str, ...], float] = {}

    def stamps(self) -> dict[str, tuple[int, int]]:
        """The size and mtime that each transcript had when it was last read."""
        query = "SELECT path, size, mtime FROM transcripts WHERE guest <= ?"
        rows = self._connection.execute(query, (self._guests,))
        return {os.fsdecode(path): (size, mtime) for path, size, mtime in rows}

    def progress(self, paths: set[str]) -> "dict[str, Progress]":
        from memlint.usage.intake import Progress

        rows = self._connection.execute("SELECT path, progress FROM transcripts")
        named = ((os.fsdecode(path), data) for path, data in rows)
        return {path: json.decode(data, type=Progress) for path, data in named if path in paths}

    def add(self, intake: "Intake") -> None:
        task, session = intake.task, intake.progress.session
        (number,) = self._connection.execute(
            """
            INSERT INTO transcripts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
            ON CONFLICT (path) DO UPDATE SET
                size = excluded.size, mtime = excluded.mtime, progress = excluded.progress,
                host = excluded.host, session = excluded.session, parent = excluded.parent,
                cwd = coalesce(cwd, excluded.cwd), checkout = coalesce(checkout, excluded.checkout),
                project = coalesce(project, excluded.project),
                first = coalesce(min(first, excluded.first), first, excluded.first),
                last = coalesce(max(last, excluded.last), last, excluded.last),
                skipped = excluded.skipped, guest = min(guest, excluded.guest)
            RETURNING id
            """,
            (
                *(os.fsencode(task.path), task.size, task.mtime, json.encode(intake.progress)),
                *(intake.progress.host, session.id or task.path, session.parent, session.cwd),
                *self._place(session.cwd),
                *(session.first, session.last),
                intake.skipped,
                self._guests,
            ),
        ).fetchone()
        self._connection.executemany(
            "DELETE FROM events WHERE transcript = ? AND call = ?",
            [(number, call) for call in intake.calls],
        )
        self._connection.executemany(
            "INSERT OR IGNORE INTO events VALUES (?, ?, ?, ?, ?, ?, ?)",
            [(number, e.id, str(e.use), e.subject, e.glob, e.time, e.line) for e in intake.events],
        )
        for paths, time in intake.listed:
            self._listed[paths] = min(time, self._listed.get(paths, time))

    def commit(self) -> None:
        latest_first = sorted(self._listed.items(), key=lambda item: -item[1])
        self._connection.executemany(
            "INSERT INTO listed VALUES (?, ?) "
            "ON CONFLICT (path) DO UPDATE SET time = min(time, excluded.time)",
            {path: time for paths, time in latest_first for path in paths}.items(),
        )
        self._listed.clear()
        self._connection.commit()

    def transcripts(self, folders: Sequence[Path] = ()) -> list[StoredTranscript]:
        """Those under `folders`, or with none, all."""
        rows = self._connection.execute(
            "SELECT id, path, host, session, parent, cwd, checkout, project, first, last, skipped, "
            "guest FROM transcripts WHERE guest <= ?",
            (self._guests,),
        )
        found = [StoredTranscript(row[0], os.fsdecode(row[1]), *row[2:]) for row in rows]
        within = tuple(os.path.join(folder, "") for folder in folders)
        return [t for t in found if not within or (t.path + os.sep).startswith(within)]

    def subjects(self) -> list[tuple[Use, str, bool]]:
        rows = self._connection.execute("SELECT DISTINCT use, subject, glob FROM events")
        return [(_USES[use], subject, glob) for use, subject, glob in rows]

    def events(self, subjects: list[str]) -> list[StoredEvent]:
        rows = self._connection.execute(
            "SELECT * FROM events WHERE subject IN (SELECT value FROM json_each(?))",
            (json.encode(subjects).decode(),),
        )
        return [StoredEvent(row[0], row[1], _USES[row[2]], *row[3:]) for row in rows]

    def listed(self) -> dict[str, float]:
        """When each note was first seen in a loaded index, which proves that it was there."""
        return dict(self._connection.execute("SELECT path, time FROM listed"))

    def _place(self, cwd: str | None) -> tuple[str | None, str | None]:
        if cwd not in self._places:
            checkout = find_checkout(Path(cwd)) if cwd and os.path.isabs(cwd) else None
            main = checkout and os.path.realpath(main_checkout(checkout))
            self._places[cwd] = (str(checkout), str(main)) if checkout else (None, None)
        return self._places[cwd]
