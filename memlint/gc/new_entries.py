"""Adding entries to a wiki: a page and its index line, or a section of a wiki in one file."""

import re
from collections.abc import Mapping
from pathlib import Path

from memlint.changes.boundary import Boundary
from memlint.formats.secrets import find_secrets
from memlint.hosts import index_fit
from memlint.memory.document import Document
from memlint.memory.draft import Draft, unsaved
from memlint.memory.entry import entries
from memlint.memory.fields import body_fields
from memlint.memory.memory import Memory
from memlint.memory.pages import free_page_path, index_line, index_of, render_page
from memlint.memory.store import Store
from memlint.model.kinds import Kind
from memlint.model.plan import Action, Step
from memlint.model.span import Span

_MARKUP = re.compile(
    r"(?P<code>`[^`]+`)|(?<![^\s*_\[])(?P<mention>@[^\s`]+)|\\(?=[`<\[])|[`<]|\[(?=\[)|\](?=[(:\[])"
    r"|^[#>|~=+-]|^[*_](?=[ *_]{2}| )"
)


class NewEntries:
    def __init__(self, memory: Memory, draft: Draft, store: Store) -> None:
        self.memory = memory
        self.draft = draft
        self.store = store
        self.is_one_file = store.root.suffix.lower() == ".md" and not store.root.is_dir()
        self.index = None if self.is_one_file else index_of(store, memory)
        self._appended = ""

    @property
    def places(self) -> list[Path]:
        """Files that stand for all that may be written."""
        if self.is_one_file:
            return [self.store.root]
        return [self.store.root / "entry.md", *([self.index.path] if self.index else [])]

    def refusal(self, boundary: Boundary) -> str | None:
        """Why nothing may be added to this wiki."""
        if (wiki := self.memory.document(self.store.root)) and wiki.fault:
            return wiki.fault.cause
        if not self.is_one_file and self.store.root.is_file():
            return "it is neither a folder nor a Markdown file"
        return next(filter(None, map(boundary.refusal, self.places)), None)

    def free_path(self, name: str) -> Path:
        root = self.store.root
        return root if self.is_one_file else free_page_path(root, name, self.draft.created)

    def add(self, title: str, body: str, fields: Mapping[str, object]) -> Path:
        path = self.free_path(title)
        if self.is_one_file:
            self._add_section(title, body, fields)
        else:
            self.draft.created[path] = render_page(fields, f"# {as_text(title)}\n\n{body}")
            self.list_page(path, title)
        return path

    def list_page(self, page: Path, title: str, hook: str = "") -> bool:
        """Add a page's index line, or say why it has to wait."""
        if self.index is None:
            if self.store.files:
                return False  # an index of our pages alone would make orphans of the others
            path = self.store.root / "index.md"
            start = self.draft.created.get(path, b"# Wiki\n\n")
            self.draft.created[path] = start + index_line(path, page, title, hook).encode()
            return True
        line = index_line(self.index.path, page, title, hook)
        if obstacle := self._obstacle(self.index, line):
            reason = f"the pointer to {page.name} waits: {obstacle}"
            self.draft.suggestions.append(Action("index", self.index.path, reason))
            return False
        self._append(self.index, line, Step.INDEX)
        return True

    def would_set_fields(self, body: str) -> bool:
        """Whether a text, once in a page, would pass for a field such as a validation date."""
        page = unsaved(self.store.root, Kind.WIKI, self.store, body.encode())
        return any(field.name not in ("reason", "observation") for field in body_fields(page))

    def _obstacle(self, index: Document, line: str) -> str | None:
        if index.fault:
            return f"the index cannot be read, as {index.fault.cause}"
        limits = self.memory.config.limits
        # A wiki's index is often imported, and so loaded whole. One that is past the limit
        # already is a catalogue, and may grow.
        is_catalogue = index.kind is not Kind.INDEX and index_fit(index, limits).first_lost
        if is_catalogue or not index_fit(index, limits, self._appended + line).first_lost:
            return None
        return (
            f"the index is full ({limits.index_lines} lines or {limits.index_units:,} characters)"
        )

    def _add_section(self, title: str, body: str, fields: Mapping[str, object]) -> None:
        wiki = self.memory.document(self.store.root)
        heads = [wiki[entry.head] for entry in entries(wiki) if entry.is_section] if wiki else []
        marks = re.match("#+", heads[0]) if heads else None
        lines = "".join(f"- **{name.capitalize()}:** {value}\n" for name, value in fields.items())
        section = f"\n{marks[0] if marks else '##'} {as_text(title)}\n\n{body}\n\n{lines}"
        if wiki:
            self._append(wiki, section, Step.CREATE)
        else:
            start = self.draft.created.get(self.store.root, b"# Wiki\n")
            self.draft.created[self.store.root] = start + section.encode()

    def _append(self, document: Document, lines: str, step: Step) -> None:
        end = document.append(lines)
        if self._appended:  # the missing line end, if any, has been added
            end = document.edit(Span(len(document.text), len(document.text)), lines)
        self._appended += lines
        self.draft.edit(document, [end], step)


def as_text(text: str) -> str:
    """One line of Markdown that holds no link, HTML, import or heading. Code spans stay."""

    def escape(match: re.Match[str]) -> str:
        return match["code"] or (f"`{match[0]}`" if match["mention"] else f"\\{match[0]}")

    return _MARKUP.sub(escape, " ".join(text.split()))


def is_plain(text: str) -> bool:
    """Whether a text holds no secret, and nothing that a reader cannot see."""
    return " ".join(text.split()).isprintable() and not find_secrets(text)
