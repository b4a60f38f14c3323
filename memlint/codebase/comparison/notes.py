"""Which notes speak of this project, and from where in it."""

import re
from functools import cached_property

from memlint.codebase.facts.tree import ancestors, parent
from memlint.codebase.reading.stance import Stance, name_stance
from memlint.codebase.repository import Repository
from memlint.memory.document import Document
from memlint.memory.memory import Memory
from memlint.model.kinds import MARKDOWN_KINDS, Kind

_PORTABLE_KINDS = (Kind.SKILL, Kind.RESOURCE, Kind.COMMAND, Kind.AGENT)


class Note:
    def __init__(self, document: Document, path: str | None) -> None:
        self.document = document
        self.path = path  # within the repository; None for a note kept elsewhere
        # Skills and the like are often written for any project, and copied in.
        self.portable = document.kind in _PORTABLE_KINDS

    @cached_property
    def bases(self) -> list[str]:
        """The folders that its paths may start from, nearest first."""
        return ancestors(parent(self.path or ""))

    @cached_property
    def stance(self) -> Stance:
        """What its name says of all that it holds, as with `log.md` or `archive/`."""
        document = self.document
        if self.portable or document.kind in (Kind.INSTRUCTIONS, Kind.RULE):
            return Stance.ASSERTED
        return name_stance(document.path.parts[len(document.store.root.parts) :])


def repository(memory: Memory) -> Repository:
    """The project's facts, shared by all who ask in this run."""
    return memory.shared(_repository)


def _repository(memory: Memory) -> Repository:
    return Repository(memory.project, memory.cache, memory.notices)


def project_notes(memory: Memory) -> list[Note]:
    """The judged notes that speak of this project. Use it through `memory.shared`."""
    checked = memory.checked(MARKDOWN_KINDS)
    return [note for document in checked if (note := project_note(memory, document))]


def project_note(memory: Memory, document: Document) -> Note | None:
    """A page of the user's own wiki or vault belongs to the projects that it names."""
    project = memory.project
    if project.is_everything:
        return None
    path = repository(memory).relative(document.path)
    if document.store.scope != "project" and path is None:
        name = rf"(?i)(?<![\w-]){re.escape(project.main.name)}(?![\w-])"
        is_page = document.kind in (Kind.WIKI, Kind.VAULT)
        place = "/".join(document.path.parts[len(document.store.root.parts) :])
        if not is_page or not re.search(name, f"{place} {document.text}"):
            return None
    return Note(document, path)
