"""Which files are taken to speak of the project that they are found in."""

from collections import Counter
from typing import TYPE_CHECKING

from memlint.model.kinds import MARKDOWN_KINDS, Kind

if TYPE_CHECKING:
    from memlint.memory.document import Document
    from memlint.memory.memory import Memory

# Skills and the like are often written for any project, and copied in.
PORTABLE_KINDS = frozenset({Kind.SKILL, Kind.RESOURCE, Kind.COMMAND, Kind.AGENT})
PROJECT_KINDS = MARKDOWN_KINDS - PORTABLE_KINDS
# More skills than this in one commit, or in none, were written elsewhere and take seconds to read.
_LIBRARY = 200


def compared_documents(memory: "Memory") -> list["Document"]:
    """The judged files that are worth comparing with the code. Use it through `memory.shared`."""
    return memory.checked(PROJECT_KINDS) + _own_skills(memory)


def _own_skills(memory: "Memory") -> list["Document"]:
    """Only history can show that a skill means this project, so without any it is not read."""
    skills = [d for d in memory.checked(PORTABLE_KINDS) if d.store.scope == "project"]
    if not skills or not memory.project.in_git:
        return []
    from memlint.codebase.repositories import Repositories

    repo = memory.shared(Repositories).own
    if len(repo.history.commits) < 2:
        return []

    def written(document: "Document") -> object:
        return repo.history.last_change(repo.relative(document.path) or "")

    # All of them count, so that a file's findings do not depend on what else is checked.
    together = Counter(
        written(d) for d in memory.documents if d.kind is Kind.SKILL and d.store.scope == "project"
    )
    return [document for document in skills if together[written(document)] <= _LIBRARY]
