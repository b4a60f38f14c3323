"""Choosing a home for each cold note."""

import re
from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from functools import cached_property

from msgspec import Struct

from memlint.codebase.facts.tree import Tree, ancestors, is_foreign, parent
from memlint.codebase.repository import Repository
from memlint.memory.document import Document
from memlint.memory.memory import Memory
from memlint.model.kinds import Kind
from memlint.usage.filing.lessons import lesson
from memlint.usage.results import Audit

LONGEST_RULE = 8_000  # bytes; a rule loads whole, each time that one of its files is read
MOST_GLOBS = 5
_FILES_THAT_MAKE_AN_AREA = 3


class Home(StrEnum):
    GUARD = "guard"
    PATH_RULE = "path-rule"
    INDEX_LINE = "index-line"
    COLD_STORAGE = "cold-storage"


class Filing(Struct, frozen=True):
    document: Document
    home: Home
    command: str = ""  # for a guard
    globs: tuple[str, ...] = ()  # for a path rule

    @property
    def advice(self) -> str:
        return {
            Home.GUARD: f"a guard on {self.command}",
            Home.PATH_RULE: f"a path rule for {', '.join(self.globs)}",
            Home.INDEX_LINE: "a line of the index",
            Home.COLD_STORAGE: "cold storage",
        }[self.home]


def file_by_trigger(memory: Memory, audit: Audit) -> dict[Document, Filing]:
    """Auto-memory only: people read a wiki and a vault too, and leave no transcript."""
    areas = _Areas(memory)
    cold = (file.document for file in audit.files if file.is_cold)
    return {note: _file(note, areas) for note in cold if note.kind is Kind.NOTE and not note.fault}


def _file(note: Document, areas: "_Areas") -> Filing:
    taught = lesson(note)
    if taught.banned:
        return Filing(note, Home.GUARD, command=taught.banned)
    may_be_rule = note.store.scope == "project" and not taught.is_personal
    if may_be_rule and len(note.data) <= LONGEST_RULE and (globs := areas.globs(taught.paths)):
        return Filing(note, Home.PATH_RULE, globs=globs)
    return Filing(note, Home.INDEX_LINE if taught.line else Home.COLD_STORAGE)


class _Areas:
    """From the paths that a note names to globs that match today's code."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory

    def globs(self, written: Iterable[str]) -> tuple[str, ...]:
        """Empty if the note is about no place, or about too many to be about one area."""
        places = {_without_wildcards(path) for path in map(self._locate, written) if path} - {""}
        crowds = Counter(map(parent, places))
        places |= {f for f, n in crowds.items() if f and n >= _FILES_THAT_MAKE_AN_AREA}
        if len(_outermost(places)) > MOST_GLOBS:
            places = {parent(place) or place for place in places}
        kept = _outermost(places)
        globs = (place if place in self._tree.files else f"{place}/**" for place in kept)
        return tuple(globs) if len(kept) <= MOST_GLOBS else ()

    def _locate(self, written: str) -> str | None:
        memory = self._memory
        path = memory.environment.absolute(written, memory.project.root)
        if not memory.project.holds(path):
            return None
        name = memory.project.relative(path)
        found = [name] if name in self._tree else self._tree.ending_with(name)
        if len(found) != 1 or is_foreign(found[0]):
            return None
        # A document is cited as a source, and is not what the note is about.
        is_cited = found[0].endswith(".md") or found[0].partition("/")[0] in (".claude", "docs")
        return None if is_cited else found[0]

    @cached_property
    def _tree(self) -> Tree:
        return Repository(self._memory.project, self._memory.cache, []).tree


def _without_wildcards(path: str) -> str:
    """`app/[id]/page.tsx` would be read as a pattern, so its folder `app` stands for it."""
    return next(place for place in ancestors(path) if not re.search(r"[][{}*?!,\\]", place))


def _outermost(places: set[str]) -> list[str]:
    return sorted(place for place in places if places.isdisjoint(ancestors(place)[1:]))
