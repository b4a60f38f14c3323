"""Turning findings' fixes into one plan."""

from bisect import bisect_left, insort
from collections.abc import Callable, Iterable
from pathlib import Path

from msgspec.structs import replace

from memlint.changes.boundary import Boundary
from memlint.formats.frontmatter import parse_frontmatter
from memlint.formats.text import Source
from memlint.memory.document import Document
from memlint.memory.memory import Memory
from memlint.model.finding import Finding, Fix
from memlint.model.kinds import MARKDOWN_KINDS, Kind
from memlint.model.plan import Action, Change, Edit, Plan, Step, splice

MAX_PASSES = 10


def plan_fixes(memory: Memory, find: Callable[[Memory], Iterable[Finding]], unsafe: bool) -> Plan:
    """Fix and check again, all in memory, until nothing is left to fix."""
    boundary = Boundary(memory)
    changes: dict[Path, Change] = {}
    actions: list[Action] = []
    refused: dict[Path, Action] = {}
    for _ in range(MAX_PASSES):
        batch = _Batch(memory)
        for finding in find(memory):
            fix = finding.fix
            if not fix or not (fix.safe or unsafe):
                continue
            paths = {edit.path for edit in fix.edits} | {removal.path for removal in fix.removed}
            if cause := next(filter(None, map(boundary.refusal, paths)), None):
                refused[finding.path] = Action("not-fixed", finding.path, cause)
            elif batch.accept(fix):
                reason = f"{finding.name}: {finding.message}"
                actions.append(Action("fix", finding.path, reason, fix.title, removed=fix.removed))
        if not (new := batch.changes()):
            break
        for change in new:
            first = changes.get(change.path, change)
            changes[change.path] = replace(change, before=first.before)
        memory = memory.with_changes(changes.values())
    made = tuple(change for change in changes.values() if change.before != change.after)
    return Plan(tuple(actions) if made else (), made, tuple(refused.values()))


class _Batch:
    """The fixes of one pass. One that touches another's bytes waits for the next."""

    def __init__(self, memory: Memory) -> None:
        self.memory = memory
        self.edits: dict[Document, list[Edit]] = {}
        self.deleted: set[Document] = set()

    def accept(self, fix: Fix) -> bool:
        edits = [(self.memory.document(edit.path), edit) for edit in fix.edits]
        files = [self.memory.document(r.path) for r in fix.removed if r.kind == "file"]
        if not all(document and self._fits(document, edit) for document, edit in edits):
            return False
        if not all(
            d and not d.fault and d not in self.edits and d not in self.deleted for d in files
        ):
            return False
        for document, edit in edits:
            assert document is not None
            insort(self.edits.setdefault(document, []), edit, key=lambda e: (e.start, e.end))
        self.deleted.update(filter(None, files))
        return True

    def changes(self) -> list[Change]:
        edited = [
            document.change(edits, Step.INDEX if document.kind is Kind.INDEX else Step.EDIT)
            for document, edits in self.edits.items()
        ]
        return edited + [Change(d.path, d.data, None, Step.REMOVE) for d in self.deleted]

    def _fits(self, document: Document, edit: Edit) -> bool:
        if document.fault or document in self.deleted:
            return False
        taken = self.edits.get(document, [])
        place = bisect_left(taken, edit.start, key=lambda other: other.start)
        if any(
            edit == other or (edit.start < other.end and other.start < edit.end)
            for other in taken[max(place - 1, 0) : place + 1]
        ):
            return False
        return not _breaks_frontmatter(document, edit)


def _breaks_frontmatter(document: Document, edit: Edit) -> bool:
    header = document.frontmatter
    if document.kind not in MARKDOWN_KINDS or edit.start >= document.source.byte_offset(header.end):
        return False
    after = parse_frontmatter(Source(splice(document.data, [edit])).text)
    return header.readable and (not after.readable or len(after.problems) > len(header.problems))
