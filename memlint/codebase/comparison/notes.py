"""Which project each note speaks of, and from where in it."""

import os
import re
from collections.abc import Iterator
from functools import cached_property

from memlint.codebase.facts.tree import ancestors, parent
from memlint.codebase.kinds import PORTABLE_KINDS, compared_documents
from memlint.codebase.reading.mentions import Mentions, mentions
from memlint.codebase.reading.passages import Passages
from memlint.codebase.reading.stance import Stance, name_stance
from memlint.codebase.repositories import Repositories
from memlint.codebase.repository import Repository
from memlint.memory.document import Document
from memlint.memory.memory import Memory
from memlint.model.kinds import Kind, Tier
from memlint.model.span import Span

_SPECIMEN = (
    r"(?:^|/)_*(?:templates?|examples?|fixtures?|testdata|archived?)_*/"
    r"|(?i:(?:^|[/_-])(?:templates?|examples?)\.md$)"
)


def is_specimen(path: str) -> bool:
    """Something that is shown, and is not the project's own at work."""
    return bool(re.search(_SPECIMEN, path))


class Note:
    def __init__(self, document: Document, repo: Repository) -> None:
        self.document = document
        self.repo = repo
        self.path = repo.relative(document.path)  # None for a note kept outside the repository
        self.portable = document.kind in PORTABLE_KINDS

    @cached_property
    def bases(self) -> list[str]:
        """The folders that its paths may start from, nearest first."""
        return ancestors(parent(self.path or ""))

    @cached_property
    def stance(self) -> Stance:
        """What its name and place say of all that it holds."""
        document = self.document
        if is_specimen(self.path or "") or "assets" in parent(self.path or "").split("/"):
            return Stance.RECORDED
        if self.portable or document.kind in (Kind.INSTRUCTIONS, Kind.RULE):
            return Stance.ASSERTED
        # A plan names what it sets out to change, so once carried out it is a record.
        return Stance.RECORDED if name_stance(_place_in_store(document)) else Stance.ASSERTED

    def stance_of(self, span: Span) -> Stance:
        """This parses the note, so ask only about what the repository lacks."""
        return max(self._passages.stance_of(span), self.stance)

    def line_at(self, span: Span) -> str:
        return self._lines[self.document.line_of(span) - 1]

    @cached_property
    def saved(self) -> float:
        try:
            return os.stat(self.document.path).st_mtime
        except OSError:
            return float("inf")

    @cached_property
    def _lines(self) -> list[str]:
        return [line.strip() for line in self.document.text.split("\n")]

    @cached_property
    def _passages(self) -> Passages:
        return Passages(self.document)


Mentioning = tuple[Note, Mentions]


def notes_by_repository(memory: Memory) -> dict[Repository, list[Note]]:
    """The judged notes that speak of a project. Use it through `memory.shared`."""
    groups: dict[Repository, list[Note]] = {}
    for document in memory.shared(compared_documents):
        if note := as_note(memory, document):
            groups.setdefault(note.repo, []).append(note)
    return groups


def mentions_by_repository(memory: Memory) -> Iterator[tuple[Repository, list[Mentioning]]]:
    for repo, notes in memory.shared(notes_by_repository).items():
        mentions.prepare([note.document for note in notes])
        yield repo, [(note, mentions(note.document)) for note in notes]


def as_note(memory: Memory, document: Document) -> Note | None:
    """A page of the user's own wiki or vault belongs to the projects that it names."""
    store, repos = document.store, memory.shared(Repositories)
    is_anothers = store.scope == "other" and store.tier is Tier.AUTO_MEMORY
    repo = repos.owner_of(store) if is_anothers else repos.own
    if repo is None or repo.project.is_everything:
        return None
    note = Note(document, repo)
    if store.scope == "project" or is_anothers or note.path is not None:
        return note
    name = rf"(?i)(?<![\w-]){re.escape(repo.project.main.name)}(?![\w-])"
    is_page = document.kind in (Kind.WIKI, Kind.VAULT)
    return (
        note
        if is_page and re.search(name, f"{_place_in_store(document)} {document.text}")
        else None
    )


def _place_in_store(document: Document) -> str:
    return "/".join(document.path.parts[len(document.store.root.parts) :])
