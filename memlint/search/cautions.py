"""Why an entry should not be taken at its word: it is contested, or stale."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from memlint.formats.secrets import quote
from memlint.freshness import Verdict, assess
from memlint.memory.document import Document
from memlint.memory.doubt import is_contested
from memlint.memory.entry import Entry, entries
from memlint.memory.memory import Memory
from memlint.memory.upkeep import expiry
from memlint.model.wording import count


class Caution(Struct, frozen=True):
    document: Document
    entry: Entry
    mark: Literal["contested", "stale"]
    reason: str

    def place(self, memory: Memory) -> str:
        path = memory.environment.display(self.document.path)
        return f"{path}:{self.document.line_of(self.entry)}" if self.entry.is_section else path

    def describe(self, memory: Memory) -> str:
        return f"{self.place(memory)} is {self.mark}: {self.reason}"


def cautions(memory: Memory, documents: Sequence[Document]) -> list[Caution]:
    """At most one an entry. An entry that has outlived its validation counts as stale."""
    notes = assess(memory, documents)
    faded = {(n.document, n.entry.start): n for n in notes if n.verdict is Verdict.STALE}
    found = []
    for document in documents:
        for entry in (entry for entry in entries(document) if not entry.retired):
            due = expiry(document, entry, memory.config)
            if is_contested(entry):
                other = entry.text("contested-by")
                reason = f"it conflicts with {quote(other, 160)}" if other else "its status says so"
                found.append(Caution(document, entry, "contested", reason))
            elif due and due.last_day < memory.today:
                reason = f"it was due to be checked again by {due.last_day}"
                found.append(Caution(document, entry, "stale", reason))
            elif not due and (note := faded.get((document, entry.start))):
                reason = f"it was {note.basis} {count(note.age_days, 'day')} ago"
                found.append(Caution(document, entry, "stale", reason))
    return found
