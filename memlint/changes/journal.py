"""The record of every run, and the archive of all that was removed."""

import os
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from typing import Literal

from msgspec import Struct, msgpack

from memlint.model.environment import Environment
from memlint.model.errors import MemlintError
from memlint.model.plan import Action, Removal
from memlint.state.cache import decode_path, encode_path
from memlint.state.database import open_database

# `pending` and `undoing` are under way, or were cut short. A `stopped` run wrote only some files.
State = Literal["pending", "applied", "stopped", "undoing", "undone"]

_MIGRATIONS = (
    """
    CREATE TABLE runs (
        number INTEGER PRIMARY KEY, id TEXT UNIQUE NOT NULL, project BLOB NOT NULL,
        time TEXT NOT NULL, command TEXT NOT NULL, state TEXT NOT NULL);
    CREATE TABLE writes (
        run TEXT NOT NULL, position INTEGER NOT NULL, path BLOB NOT NULL, before BLOB, after BLOB,
        mode INTEGER, mtime_ns INTEGER, keep_mtime INTEGER NOT NULL, new_folders INTEGER NOT NULL,
        written INTEGER NOT NULL DEFAULT 0, PRIMARY KEY (run, position));
    CREATE TABLE actions (
        run TEXT NOT NULL, position INTEGER NOT NULL, kind TEXT NOT NULL, action BLOB NOT NULL,
        restored INTEGER NOT NULL DEFAULT 0, PRIMARY KEY (run, position));
    CREATE TABLE contents (digest BLOB PRIMARY KEY, deflated BLOB NOT NULL);
    """,
)


class Run(Struct, frozen=True):
    id: str
    project: Path
    time: str
    command: str
    state: State


class Write(Struct, frozen=True):
    """One file of a run, at its real path, with the mode and time that it had."""

    path: Path
    before: bytes | None
    after: bytes | None
    mode: int | None
    mtime_ns: int | None
    keep_mtime: bool
    new_folders: int  # how many of its parents the run creates
    written: bool = False


class Logged(Struct, frozen=True):
    """An action of a past run. `memlint restore` takes its `id`."""

    id: str
    run: Run
    action: Action
    restored: bool


class _StoredAction(Struct, frozen=True):
    """Part of the journal's format. Texts are bytes: a graph may hold half a surrogate pair."""

    path: Path
    reason: bytes
    text: bytes
    entity: bytes | None
    removed: tuple[Removal, ...]


@contextmanager
def open_journal(environment: Environment) -> Iterator["Journal"]:
    with open_database(journal_path(environment), _MIGRATIONS) as database:
        yield Journal(database)


def journal_path(environment: Environment) -> Path:
    return environment.state_dir / "journal.sqlite"


class Journal:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def begin(self, run: Run, actions: Sequence[Action], writes: Sequence[Write]) -> None:
        """Make a run durable before any of it is carried out."""
        with self._database as database:
            database.execute(
                "INSERT INTO runs (id, project, time, command, state) VALUES (?, ?, ?, ?, ?)",
                (run.id, os.fsencode(run.project), run.time, run.command, run.state),
            )
            database.executemany(
                "INSERT INTO actions (run, position, kind, action) VALUES (?, ?, ?, ?)",
                ((run.id, n, action.kind, _encode(action)) for n, action in enumerate(actions, 1)),
            )
            for position, write in enumerate(writes):
                contents = self._keep(write.before), self._keep(write.after)
                details = write.mode, write.mtime_ns, write.keep_mtime, write.new_folders
                database.execute(
                    "INSERT INTO writes VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, 0)",
                    (run.id, position, os.fsencode(write.path), *contents, *details),
                )

    def finish(self, run: Run, state: State, written: int | None = None) -> None:
        """Set a run's state, and how many of its files it wrote."""
        with self._database as database:
            database.execute("UPDATE runs SET state = ? WHERE id = ?", (state, run.id))
            if written is not None:
                database.execute(
                    "UPDATE writes SET written = position < ? WHERE run = ?", (written, run.id)
                )

    def forget(self, run: Run) -> None:
        """Drop a run that changed nothing."""
        with self._database as database:
            database.execute("DELETE FROM runs WHERE id = ?", (run.id,))
            database.execute("DELETE FROM actions WHERE run = ?", (run.id,))
            database.execute("DELETE FROM writes WHERE run = ?", (run.id,))
            database.execute(
                "DELETE FROM contents WHERE digest NOT IN (SELECT before FROM writes WHERE before "
                "NOT NULL UNION SELECT after FROM writes WHERE after NOT NULL)"
            )

    def mark_restored(self, logged: Logged) -> None:
        with self._database as database:
            database.execute(
                "UPDATE actions SET restored = 1 WHERE run = ? AND position = ?",
                logged.id.split("."),
            )

    def runs(self, project: Path | None = None) -> list[Run]:
        """Newest first."""
        rows = self._database.execute(
            "SELECT id, project, time, command, state FROM runs "
            "WHERE ?1 IS NULL OR project = ?1 ORDER BY number DESC",
            (project and os.fsencode(project),),
        )
        return [Run(id, Path(os.fsdecode(root)), *rest) for id, root, *rest in rows]

    def run(self, id: str) -> Run:
        if run := next((run for run in self.runs() if run.id == id), None):
            return run
        raise MemlintError(f"there is no run {id}; `memlint log` lists them")

    def actions(self, run: Run, kind: str | None = None) -> list[Logged]:
        rows = self._database.execute(
            "SELECT position, kind, action, restored FROM actions "
            "WHERE run = ?1 AND (?2 IS NULL OR kind = ?2) ORDER BY position",
            (run.id, kind),
        )
        return [
            Logged(f"{run.id}.{position}", run, _decode(kind, data), bool(restored))
            for position, kind, data, restored in rows
        ]

    def action(self, id: str) -> Logged:
        for logged in self.actions(self.run(id.partition(".")[0])):
            if logged.id == id:
                return logged
        raise MemlintError(f"there is no archived item {id}; `memlint log` gives their ids")

    def writes(self, run: Run) -> list[Write]:
        rows = self._database.execute(
            "SELECT path, before, after, mode, mtime_ns, keep_mtime, new_folders, written "
            "FROM writes WHERE run = ? ORDER BY position",
            (run.id,),
        ).fetchall()
        return [
            Write(Path(os.fsdecode(path)), self._content(before), self._content(after), *rest)
            for path, before, after, *rest in rows
        ]

    def _keep(self, content: bytes | None) -> bytes | None:
        if content is None:
            return None
        digest = sha256(content).digest()
        self._database.execute(
            "INSERT OR IGNORE INTO contents VALUES (?, ?)", (digest, zlib.compress(content, 1))
        )
        return digest

    def _content(self, digest: bytes | None) -> bytes | None:
        if digest is None:
            return None
        row = self._database.execute("SELECT deflated FROM contents WHERE digest = ?", (digest,))
        return zlib.decompress(row.fetchone()[0])


def _encode(action: Action) -> bytes:
    reason, text, entity = (
        words.encode(errors="surrogatepass")
        for words in (action.reason, action.text, action.entity or "")
    )
    stored = _StoredAction(
        action.path, reason, text, None if action.entity is None else entity, action.removed
    )
    return msgpack.encode(stored, enc_hook=encode_path)


def _decode(kind: str, data: bytes) -> Action:
    stored = msgpack.decode(data, type=_StoredAction, dec_hook=decode_path)
    reason, text, entity = (
        words.decode(errors="surrogatepass")
        for words in (stored.reason, stored.text, stored.entity or b"")
    )
    return Action(
        kind, stored.path, reason, text, None if stored.entity is None else entity, stored.removed
    )
