"""The plan that takes cold notes to their homes. One that cannot go whole stays, with a reason."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from memlint.changes.boundary import Boundary
from memlint.formats.secrets import find_secrets, quote
from memlint.hosts.content import estimate_tokens
from memlint.memory.document import Document
from memlint.memory.memory import Memory
from memlint.memory.pages import free_page_path
from memlint.model.plan import Action, Change, Edit, Plan, Step
from memlint.usage.filing.homes import Filing, Home, file_by_trigger
from memlint.usage.filing.lessons import LONGEST_LINE, lesson
from memlint.usage.filing.pointers import Pointers
from memlint.usage.filing.rule_text import rule_text
from memlint.usage.results import Audit


class Size(Struct, frozen=True):
    lines: int
    tokens: int


class Shrinkage(Struct, frozen=True):
    path: Path
    before: Size
    after: Size


class Moves:
    def __init__(self, memory: Memory, audit: Audit) -> None:
        self._memory, self._audit = memory, audit
        self._boundary = Boundary(memory)
        self._rules_folder = memory.project.root / ".claude" / "rules"
        self._pointers = Pointers(memory)
        self.filings = file_by_trigger(memory, audit)
        self.staying = {
            note: reason
            for note, filing in self.filings.items()
            if (reason := self._obstacle(filing))
        }
        self._keep_what_is_linked()
        self._leaving = [
            filing for note, filing in self.filings.items() if note not in self.staying
        ]

    @property
    def indexes(self) -> list[Shrinkage]:
        return [
            Shrinkage(change.path, _size(change.before), _size(change.after))
            for change in self._index_changes()
        ]

    def plan(self) -> Plan:
        actions = []
        rules: dict[Path, Change] = {}
        for filing in self._leaving:
            note = filing.document
            window = self._audit.store_windows[note.store]
            reason = f"never opened at work in {window}"
            if filing.home is Home.PATH_RULE:
                path = free_page_path(self._rules_folder, note.path.stem, rules)
                rules[path] = Change(path, None, rule_text(filing, self._memory), Step.CREATE)
                shown = self._memory.environment.display(path)
                reason += f"; becomes {shown}, in the repository, for {', '.join(filing.globs)}"
            elif filing.home is Home.INDEX_LINE:
                reason += "; its whole text takes the place of its pointer"
            cuts = [index.cut(span)[1] for index, span in self._pointers.entries[note]]
            kind = "archive" if filing.home is Home.COLD_STORAGE else filing.home.value
            actions.append(Action(kind, note.path, reason, removed=(note.removal(), *cuts)))
        notes = [filing.document for filing in self._leaving]
        removals = [Change(note.path, note.data, None, Step.REMOVE) for note in notes]
        suggestions = [
            Action(self.filings[note].home.value, note.path, reason)
            for note, reason in self.staying.items()
        ]
        changes = (*rules.values(), *self._index_changes(), *removals)
        return Plan(tuple(actions), changes, tuple(suggestions))

    def _obstacle(self, filing: Filing) -> str | None:
        note, is_named = filing.document, bool(self._memory.project.named)
        if filing.home is Home.GUARD:
            command = f"command = {quote(filing.command)}"
            return f"add a guard to memlint.toml, with {command} and this lesson as its reason"
        if filing.home is Home.INDEX_LINE and not self._fits_in_index(note):
            line = quote(lesson(note).line, LONGEST_LINE)
            return f"put its lesson in the index, in place of the pointer: {line}"
        if note.aliases or note.path.is_symlink():
            return "it is shared by a symlink"
        if note.store.scope == "user" and not is_named:
            return "every project has it; name it to file it"
        if note.store.agent and filing.home is Home.PATH_RULE and not is_named:
            return "it is one subagent's, and a rule loads for all; name it to file it"
        if filing.home is not Home.COLD_STORAGE and find_secrets(note.text):
            return "it holds a secret"
        return next(filter(None, map(self._boundary.refusal, self._touched(filing))), None)

    def _fits_in_index(self, note: Document) -> bool:
        pointers = self._pointers
        items = [block for _, block in pointers.entries[note] if block.kind == "item"]
        return lesson(note).is_whole and len(items) == 1 and not pointers.links[note]

    def _touched(self, filing: Filing) -> Iterator[Path]:
        yield filing.document.path
        yield from (index.path for index, _ in self._pointers.entries[filing.document])
        if filing.home is Home.PATH_RULE:
            yield self._rules_folder / filing.document.path.name

    def _keep_what_is_linked(self) -> None:
        """No link that stays may lose its target."""
        links = self._pointers.links
        pages = [page for page in links if page not in self.filings or page in self.staying]
        for page in pages:
            for target in links[page]:
                if target in self.filings and target not in self.staying:
                    self.staying[target] = f"{page.path.name} points to it"
                    pages.append(target)

    def _index_changes(self) -> list[Change]:
        edits: dict[Document, list[Edit]] = defaultdict(list)
        for filing in self._leaving:
            for index, span in self._pointers.entries[filing.document]:
                if filing.home is Home.INDEX_LINE:
                    edits[index].append(index.edit(span, lesson(filing.document).line))
                else:
                    edits[index].append(index.cut(span)[0])
        return [index.change(changes, Step.INDEX) for index, changes in edits.items()]


def _size(index: bytes | None) -> Size:
    text = (index or b"").strip()
    return Size(len(text.splitlines()), estimate_tokens(len(text)))
