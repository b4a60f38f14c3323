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
_LIBRARY = 40  # skills; more than this in one commit, or in none, were written somewhere else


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
    written = {d: repo.history.last_change(repo.relative(d.path) or "") for d in skills}
    together = Counter(commit for d, commit in written.items() if d.kind is Kind.SKILL)
    return [document for document, commit in written.items() if together[commit] <= _LIBRARY]
