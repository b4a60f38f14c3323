"""The full-text index: a disposable SQLite file, brought up to date before each search."""

import sqlite3
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

from msgspec import Struct, msgpack
from msgspec.structs import replace

from memlint.search.passages import Passage
from memlint.search.query import GAP, spaced
from memlint.state.cache import decode_path, encode_path

MARK, UNMARK = "\x01", "\x02"  # around each word that matched
TITLE_WEIGHT = 3.0
MIGRATIONS = (
    """
    CREATE TABLE sources (key BLOB PRIMARY KEY, stamp BLOB NOT NULL);
    CREATE TABLE passages (id INTEGER PRIMARY KEY, source BLOB NOT NULL, passage BLOB NOT NULL);
    CREATE INDEX passages_by_source ON passages (source);
    CREATE VIRTUAL TABLE words USING fts5(
        title, context, body, tokenize = 'porter unicode61 remove_diacritics 2');
    """,
)


class Source(Struct, frozen=True):
    """A file, or a past run. It is read again only when its stamp changes."""

    stamp: bytes
    read: Callable[[], Iterable[Passage]]


class Match(Struct, frozen=True):
    id: int
    passage: Passage  # without its text, which `Index.marked_text` gives
    relevance: float


class Index:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def update(self, sources: Mapping[bytes, Source]) -> None:
        wanted = {key: source.stamp for key, source in sources.items()}
        if self._stamps() == wanted:
            return
        self._database.execute("BEGIN IMMEDIATE")
        held = self._stamps()  # again, now that no other search can be writing
        for key in (key for key, stamp in held.items() if wanted.get(key) != stamp):
            self._drop(key)
        for key in (key for key, stamp in wanted.items() if held.get(key) != stamp):
            self._add(key, sources[key])

    def search(self, phrases: Sequence[str], most: int) -> list[Match]:
        """Passages with any of the phrases: BM25, times the share of them that each holds."""
        holding = "SELECT rowid FROM words WHERE words MATCH ?"
        held = Counter(id for p in phrases for (id,) in self._database.execute(holding, (p,)))
        rows = self._database.execute(
            f"SELECT rowid, -bm25(words, {TITLE_WEIGHT}, 1, 1) FROM words WHERE words MATCH ?",
            (" OR ".join(phrases),),
        )
        scores = {id: score * held[id] / len(phrases) for id, score in rows}
        best = sorted(scores, key=lambda id: -scores[id])[:most]
        return [Match(id, self._passage(id), scores[id] / scores[best[0]]) for id in best]

    def marked_text(self, match: Match, phrases: Sequence[str]) -> str:
        (text,) = self._database.execute(
            "SELECT highlight(words, 2, ?, ?) FROM words WHERE words MATCH ? AND rowid = ?",
            (MARK, UNMARK, " OR ".join(phrases), match.id),
        ).fetchone()
        return str(text).replace(GAP, "")

    def _stamps(self) -> dict[bytes, bytes]:
        return dict(self._database.execute("SELECT key, stamp FROM sources"))

    def _passage(self, id: int) -> Passage:
        row = self._database.execute("SELECT passage FROM passages WHERE id = ?", (id,)).fetchone()
        return msgpack.decode(row[0], type=Passage, dec_hook=decode_path)

    def _drop(self, key: bytes) -> None:
        for statement in (
            "DELETE FROM words WHERE rowid IN (SELECT id FROM passages WHERE source = ?)",
            "DELETE FROM passages WHERE source = ?",
            "DELETE FROM sources WHERE key = ?",
        ):
            self._database.execute(statement, (key,))

    def _add(self, key: bytes, source: Source) -> None:
        database = self._database
        database.execute("INSERT INTO sources VALUES (?, ?)", (key, source.stamp))
        for passage in source.read():
            stored = msgpack.encode(replace(passage, text=""), enc_hook=encode_path)
            row = database.execute("INSERT INTO passages VALUES (NULL, ?, ?)", (key, stored))
            columns = passage.title, f"{passage.page} {_name(passage.path)}", passage.text
            database.execute(
                "INSERT INTO words (rowid, title, context, body) VALUES (?, ?, ?, ?)",
                (row.lastrowid, *map(spaced, columns)),
            )


def _name(path: Path) -> str:
    """What a page is called by. A graph's name says nothing of its entities."""
    name = path.parent.name if path.name == "SKILL.md" else path.stem
    return "" if path.suffix.startswith(".json") else name.encode(errors="replace").decode()
