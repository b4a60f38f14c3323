"""A plan in the making, which several planners add to."""

from collections.abc import Iterable
from pathlib import Path

from msgspec.structs import replace

from memlint.memory.document import Document
from memlint.memory.extract import Shelves
from memlint.memory.store import Store
from memlint.model.kinds import Kind
from memlint.model.plan import Action, Change, Edit, Plan, Step
from memlint.state.cache import Cache


class Draft:
    def __init__(self) -> None:
        self.actions: list[Action] = []
        self.suggestions: list[Action] = []
        self.created: dict[Path, bytes] = {}
        self._edits: dict[Document, list[Edit]] = {}
        self._steps: dict[Document, Step] = {}
        self._checked: set[Document] = set()
        self._deleted: list[Document] = []
        self._premises: dict[Path, bytes] = {}
        self._as_read: dict[Path, bytes | None] = {}

    def edit(
        self,
        document: Document,
        edits: Iterable[Edit],
        step: Step = Step.EDIT,
        *,
        checked: bool = False,
    ) -> None:
        """`checked` says that someone has really looked at the note, so its age starts again."""
        self._edits.setdefault(document, []).extend(edits)
        self._steps[document] = max(step, self._steps.get(document, step))
        if checked or document.kind is Kind.GRAPH:
            self._checked.add(document)

    def revise(self, document: Document, edits: Iterable[Edit]) -> Document:
        """Make edits now. Any further ones are to be made to the document that this returns."""
        self._as_read.setdefault(document.path, document.data)
        data = document.change(edits).after
        assert data is not None
        revised = unsaved(document.path, document.kind, document.store, data)
        self._edits.pop(document, None)
        self.edit(revised, ())
        return revised

    def create(self, document: Document) -> None:
        """Say that an empty document has no file yet. It gets one if it is edited."""
        self._as_read[document.path] = None

    def delete(self, document: Document) -> None:
        self._deleted.append(document)

    def rely_on(self, document: Document) -> None:
        """The plan is made again if this file changes before it is carried out."""
        self._premises[document.path] = self._as_read.get(document.path) or document.data

    def plan(self) -> Plan:
        changes = [Change(path, None, data, Step.CREATE) for path, data in self.created.items()]
        for document, edits in self._edits.items():
            change = document.change(edits, self._steps[document], document not in self._checked)
            before = self._as_read.get(document.path, document.data)
            if (before or b"") != change.after and document not in self._deleted:
                changes.append(replace(change, before=before))
        changes += (Change(d.path, d.data, None, Step.REMOVE) for d in self._deleted)
        return Plan(
            tuple(self.actions),
            tuple(changes),
            tuple(self.suggestions),
            tuple(self._premises.items()),
        )


def unsaved(path: Path, kind: Kind, store: Store, data: bytes = b"") -> Document:
    """A document that is on no disk, and so in no cache."""
    return Document(path, kind, store, data, Shelves(Cache(None)))
