"""From matches to hits, ranked by relevance, recency and how often a note is read."""

from collections.abc import Sequence
from math import log2
from pathlib import Path

from msgspec import Struct

from memlint.freshness import assess
from memlint.memory.document import Document
from memlint.memory.entry import is_furniture
from memlint.memory.memory import Memory
from memlint.model.kinds import ENTRY_KINDS, Kind
from memlint.search.cautions import Caution, cautions
from memlint.search.excerpts import best_line
from memlint.search.index import Match
from memlint.search.passages import Neighbour, Passage
from memlint.usage import read_counts

# Relevance leads. The rest can reorder hits that are close, and cannot lift a poor one.
RECENCY_SHARE = 0.3
UNDATED_RECENCY = 0.5
BOOST_PER_DOUBLING_OF_READS = 0.08
MAX_READS = 63
SECOND_HAND = 0.5  # an index line or an archived text, where the note itself would be better


class Hit(Struct, frozen=True):
    path: Path
    line: int
    tier: str  # or `archive`
    title: str
    excerpt: str
    score: float
    reads: int
    caution: Caution | None
    neighbours: list[Neighbour]
    archived: str  # its id for `memlint restore`


class Ranking:
    def __init__(self, memory: Memory, matches: Sequence[Match]) -> None:
        self._memory = memory
        self._matches = matches
        documents = dict.fromkeys(filter(None, map(self._document, matches)))
        notes = [document for document in documents if document.kind in ENTRY_KINDS]
        self._recency: dict[object, float | None] = {
            (n.document.path, n.entry.start): n.score for n in assess(memory, notes)
        }
        self._cautions: dict[object, Caution] = {
            (c.document.path, c.entry.start): c for c in cautions(memory, notes)
        }
        self._reads = {path: use.reads + use.uses for path, use in read_counts(memory).items()}

    def best(self, limit: int) -> list[Match]:
        """Of a long page's sections, only the best."""
        by_entry: dict[object, Match] = {}
        for match in sorted(self._matches, key=lambda match: -self.score(match)):
            passage = match.passage
            key = match.id if passage.entry is None else (passage.path, passage.entry)
            by_entry.setdefault(key, match)
        return list(by_entry.values())[:limit]

    def score(self, match: Match) -> float:
        passage = match.passage
        recency = self._recency.get((passage.path, passage.entry))
        recency = UNDATED_RECENCY if recency is None else recency
        reads = min(self._reads_of(passage), MAX_READS)
        document = self._document(match)
        is_pointer = document and document.kind is not Kind.GRAPH and is_furniture(passage.path)
        return (
            match.relevance
            * (1 - RECENCY_SHARE * (1 - recency))
            * (1 + BOOST_PER_DOUBLING_OF_READS * log2(1 + reads))
            * (SECOND_HAND if is_pointer or passage.archived else 1)
        )

    def hit(self, match: Match, marked: str) -> Hit:
        passage, document = match.passage, self._document(match)
        is_prose = passage.entry is not None
        offset, excerpt = best_line(marked, is_prose)
        return Hit(
            passage.path,
            passage.line + (offset if is_prose else 0),
            document.store.tier if document else "archive",
            passage.title,
            excerpt,
            round(self.score(match), 4),
            self._reads_of(passage),
            self._cautions.get((passage.path, passage.entry)),
            passage.neighbours,
            passage.archived,
        )

    def _document(self, match: Match) -> Document | None:
        return None if match.passage.archived else self._memory.document(match.passage.path)

    def _reads_of(self, passage: Passage) -> int:
        return 0 if passage.archived else self._reads.get(passage.path, 0)
