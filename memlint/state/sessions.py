"""What the hooks remember: sessions, background jobs, and what has been told once."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from msgspec import Struct, msgpack

from memlint.model.environment import Environment
from memlint.state.cache import decode_path, encode_path

if TYPE_CHECKING:
    import sqlite3

Job = Literal["gc", "lint", "freshness"]

_INTERVALS = {"lint": timedelta(days=7), "freshness": timedelta(hours=4)}
_FILE = "sessions.sqlite"
_MIGRATIONS = (
    """
    CREATE TABLE unsettled (
        project BLOB, id TEXT, session BLOB NOT NULL, PRIMARY KEY (project, id));
    CREATE TABLE work (project BLOB, root BLOB, work BLOB NOT NULL, PRIMARY KEY (project, root));
    CREATE TABLE runs (project BLOB, job TEXT, run BLOB NOT NULL, PRIMARY KEY (project, job));
    CREATE TABLE told (project BLOB, key TEXT, PRIMARY KEY (project, key));
    """,
)


class Session(Struct, frozen=True):
    """A session whose end has not been dealt with yet."""

    id: str
    root: Path
    transcript: str  # its path, or empty


class Work(Struct, frozen=True):
    """The files that a session changed."""

    time: datetime
    files: list[Path]


class JobRun(Struct, frozen=True):
    time: datetime
    failure: str = ""
    report: str = ""  # where it was saved
    news: list[str] = []  # for the next brief
    findings: list[str] = []  # fingerprints, by which the next run tells what is new
    new_findings: list[str] = []  # those of them that `news` counts

    def news_key(self, job: Job) -> str:
        return f"{job} {self.time.isoformat()}"


def last_run(environment: Environment, project: Path, job: Job) -> JobRun | None:
    if not (environment.state_dir / _FILE).exists():
        return None
    with open_records(environment, project) as records:
        return records.last_run(job)


def is_due(environment: Environment, project: Path, job: Literal["lint", "freshness"]) -> bool:
    run = last_run(environment, project, job)
    # A run in the future was made under a wrong clock.
    return not run or bool(run.failure) or abs(environment.now - run.time) >= _INTERVALS[job]


@contextmanager
def open_records(environment: Environment, project: Path) -> Iterator["Records"]:
    """`project` is the main checkout. Keep the block short: a write in it locks the file."""
    from memlint.state.database import open_database

    with open_database(environment.state_dir / _FILE, _MIGRATIONS) as database:
        yield Records(database, os.fsencode(project))


class Records:
    def __init__(self, database: "sqlite3.Connection", project: bytes) -> None:
        self._database = database
        self._project = project

    def unsettled(self) -> list[Session]:
        """Oldest first."""
        rows = self._execute("SELECT session FROM unsettled WHERE project = ? ORDER BY rowid")
        return [msgpack.decode(data, type=Session, dec_hook=decode_path) for (data,) in rows]

    def add_unsettled(self, session: Session) -> None:
        self._execute("REPLACE INTO unsettled VALUES (?, ?, ?)", session.id, _encode(session))

    def settle(self, session: Session) -> None:
        self._execute("DELETE FROM unsettled WHERE project = ? AND id = ?", session.id)

    def last_work(self, root: Path) -> Work | None:
        """Each worktree has its own."""
        query = "SELECT work FROM work WHERE project = ? AND root = ?"
        row = self._execute(query, os.fsencode(root)).fetchone()
        return msgpack.decode(row[0], type=Work, dec_hook=decode_path) if row else None

    def set_last_work(self, root: Path, work: Work) -> None:
        self._execute("REPLACE INTO work VALUES (?, ?, ?)", os.fsencode(root), _encode(work))

    def last_run(self, job: Job) -> JobRun | None:
        row = self._execute("SELECT run FROM runs WHERE project = ? AND job = ?", job).fetchone()
        return msgpack.decode(row[0], type=JobRun) if row else None

    def set_last_run(self, job: Job, run: JobRun) -> None:
        self._execute("REPLACE INTO runs VALUES (?, ?, ?)", job, _encode(run))

    def told(self) -> set[str]:
        return {key for (key,) in self._execute("SELECT key FROM told WHERE project = ?")}

    def mark_told(self, keys: Iterable[str]) -> None:
        for key in keys:
            self._execute("INSERT OR IGNORE INTO told VALUES (?, ?)", key)

    def _execute(self, statement: str, *values: object) -> "sqlite3.Cursor":
        return self._database.execute(statement, (self._project, *values))


def _encode(value: Struct) -> bytes:
    return msgpack.encode(value, enc_hook=encode_path)
