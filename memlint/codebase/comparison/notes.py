"""Which notes speak of this project, and from where in it."""

import os
import re
from functools import cached_property

from memlint.codebase.facts.tree import ancestors, parent
from memlint.codebase.kinds import PORTABLE_KINDS, PROJECT_KINDS
from memlint.codebase.reading.mentions import Mentions, mentions
from memlint.codebase.reading.passages import Passages
from memlint.codebase.reading.stance import Stance, name_stance
from memlint.codebase.repository import Repository
from memlint.memory.document import Document
from memlint.memory.memory import Memory
from memlint.model.kinds import Kind
from memlint.model.span import Span

_SPECIMEN_FOLDER = r"(?:^|/)(?:templates?|examples?|fixtures?|testdata|archived?|assets)/"


class Note:
    def __init__(self, document: Document, path: str | None) -> None:
        self.document = document
        self.path = path  # within the repository; None for a note kept elsewhere
        self.portable = document.kind in PORTABLE_KINDS

    @cached_property
    def bases(self) -> list[str]:
        """The folders that its paths may start from, nearest first."""
        return ancestors(parent(self.path or ""))

    @cached_property
    def stance(self) -> Stance:
        """What its name and place say of all that it holds."""
        document = self.document
        if re.search(_SPECIMEN_FOLDER, self.path or ""):
            return Stance.RECORDED
        if self.portable or document.kind in (Kind.INSTRUCTIONS, Kind.RULE):
            return Stance.ASSERTED
        return name_stance(_place_in_store(document))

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


def repository(memory: Memory) -> Repository:
    """The project's facts, shared by all who ask in this run."""
    return memory.shared(_repository)


def _repository(memory: Memory) -> Repository:
    return Repository(memory.project, memory.cache, memory.notices)


def project_notes(memory: Memory) -> list[Note]:
    """The judged notes that speak of this project. Use it through `memory.shared`."""
    # Only history can show that a skill means this project, so without any it is not even read.
    skills = [d for d in memory.checked(PORTABLE_KINDS) if d.store.scope == "project"]
    documents = memory.checked(PROJECT_KINDS) + (
        skills if skills and repository(memory).has_past else []
    )
    return [note for document in documents if (note := project_note(memory, document))]


def mentioning(memory: Memory) -> list[tuple[Note, Mentions]]:
    """Those notes, with what each names. Use it through `memory.shared`."""
    notes = memory.shared(project_notes)
    mentions.prepare([note.document for note in notes])
    return [(note, mentions(note.document)) for note in notes]


def project_note(memory: Memory, document: Document) -> Note | None:
    """A page of the user's own wiki or vault belongs to the projects that it names."""
    project = memory.project
    if project.is_everything:
        return None
    path = repository(memory).relative(document.path)
    if document.store.scope != "project" and path is None:
        name = rf"(?i)(?<![\w-]){re.escape(project.main.name)}(?![\w-])"
        is_page = document.kind in (Kind.WIKI, Kind.VAULT)
        if not is_page or not re.search(name, f"{_place_in_store(document)} {document.text}"):
            return None
    return Note(document, path)


def _place_in_store(document: Document) -> str:
    return "/".join(document.path.parts[len(document.store.root.parts) :])
