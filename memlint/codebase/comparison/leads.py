"""What the repository knows of a path that leads nowhere from its note."""

import os
from itertools import permutations

from msgspec import Struct

from memlint.codebase.comparison.notes import Note, is_specimen
from memlint.codebase.comparison.places import places
from memlint.codebase.facts.history import History
from memlint.codebase.facts.occurrences import is_source
from memlint.codebase.facts.tree import is_foreign
from memlint.codebase.repository import Repository

_MOST_MOVES = 5  # of one file
# Any project has had a file by one of these names, so the name alone points at none of them.
_COMMON_STEMS = frozenset(
    "__init__ agents api app cargo changelog claude common composer config conftest constants"
    " docker-compose dockerfile gemfile gemini go helper helpers index layout lib main makefile"
    " manifest memory mod model models package package-lock page plan pom pyproject readme"
    " requirements route schema server service settings setup skill spec src test tests todo"
    " tsconfig types util utils yarn".split()
)


class Lead(Struct):
    places: list[str]  # where it would be
    removed: list[str]  # the paths of the past that it may mean
    exact: bool  # `removed` is among `places`, and does not merely end alike
    namesakes: list[str]  # paths of today that end alike

    @property
    def tail(self) -> str:
        """The path as written, normalised."""
        return self.places[-1]

    @property
    def is_bare(self) -> bool:
        return "/" not in self.tail

    @property
    def is_one_word(self) -> bool:
        return self.is_bare and self.tail.partition(".")[0].isalpha() and self.tail[1:].islower()

    @property
    def is_common(self) -> bool:
        name = self.tail.rpartition("/")[2].lower()
        return name.partition(".")[0] in _COMMON_STEMS or name.startswith(".")


def find_lead(repo: Repository, note: Note, text: str) -> Lead | None:
    """None if the path is there, or is none of this repository's."""
    candidates = places(repo, note.bases, text)
    if not candidates or any(place in repo.tree for place in candidates):
        return None
    tail = candidates[-1]
    beside = f"{note.document.path.parent}/{text}"
    if any(map(repo.exists, candidates)) or os.path.lexists(beside):
        return None
    history = repo.history
    namesakes = repo.tree.ending_with(tail)
    if exact := [place for place in candidates if history.removal(place)]:
        return Lead(candidates, exact[:1], True, namesakes)
    if namesakes or is_foreign(tail) or text.startswith(("/", "~", "../")):
        return None
    alike = [path for path in history.paths.ending_with(tail) if not is_foreign(path)]
    removed = [p for p in alike if history.removal(p) and not is_specimen(p.removesuffix(tail))]
    return None if _is_a_convention(history, removed) else Lead(candidates, removed, False, [])


def _is_a_convention(history: History, paths: list[str]) -> bool:
    """A name that several paths had at once, as `tasks.md` in every plan, means none of them."""
    return len(paths) > _MOST_MOVES or any(
        history.existed(other, history.changes(path)[-1])
        for path, other in permutations(paths, 2)
        if not (history.knows(path) and is_source(path))
    )
