"""One search over every tier and the archive."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import partial

import memlint
from memlint.changes.journal import Run, journal_path, open_journal
from memlint.memory.memory import Memory
from memlint.model.errors import MemlintError
from memlint.model.kinds import ALL_KINDS, Kind
from memlint.search.index import MIGRATIONS, Index, Source
from memlint.search.passages import Passage, archived_passage, passages
from memlint.search.query import phrases
from memlint.search.ranking import Hit, Ranking
from memlint.state.cache import code_stamp
from memlint.state.database import open_database
from memlint.state.folders import folder_key

CANDIDATES = 100


def recall(memory: Memory, query: str, limit: int) -> list[Hit]:
    terms = phrases(query)
    path = memory.environment.cache_dir / folder_key(memory.project.root) / "recall.sqlite"
    try:
        with open_database(path, MIGRATIONS) as database:
            return _search(Index(database), memory, terms, limit)
    except (MemlintError, OSError):
        # The index is only a cache. It may be damaged, or read-only in an agent's sandbox.
        with suppress(OSError):
            path.unlink()
        with closing(sqlite3.connect(":memory:")) as database:
            database.executescript("".join(MIGRATIONS))
            return _search(Index(database), memory, terms, limit)
    finally:
        memory.save_cache()


def _search(index: Index, memory: Memory, terms: list[str], limit: int) -> list[Hit]:
    index.update(dict(_sources(memory)))
    if not (matches := index.search(terms, max(CANDIDATES, 3 * limit))):
        terms = [f"{term.rstrip('*')}*" for term in terms]
        matches = index.search(terms, max(CANDIDATES, 3 * limit))
    ranking = Ranking(memory, matches)
    return [ranking.hit(match, index.marked_text(match, terms)) for match in ranking.best(limit)]


def _sources(memory: Memory) -> Iterator[tuple[bytes, Source]]:
    version = code_stamp(os.path.dirname(memlint.__file__))[:8]
    for document in memory.select(ALL_KINDS - {Kind.HOOKS}):
        yield bytes(document.path), Source(version + document.digest, partial(passages, document))
    if journal_path(memory.environment).exists():
        with open_journal(memory.environment) as journal:
            runs = journal.runs(memory.project.main)
        # A restore takes an item out of the archive, whichever run it came from.
        restores = str(sum(run.command == "restore" and run.state != "undone" for run in runs))
        for run in (run for run in runs if run.state != "undone"):
            stamp = version + restores.encode()
            yield run.id.encode(), Source(stamp, partial(_archived, memory, run))


def _archived(memory: Memory, run: Run) -> Iterator[Passage]:
    with open_journal(memory.environment) as journal:
        gone = [logged for logged in journal.actions(run) if not logged.restored]
    return filter(None, map(archived_passage, gone))
