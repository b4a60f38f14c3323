"""Contested entries, and the confidence that they and the entries built on them lose.

The marks are fields of the entries, so an agent that reads one sees them, and any clone of the
repository can settle them.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from msgspec import Struct

from memlint.memory.document import Document
from memlint.memory.draft import Draft
from memlint.memory.entry import Entry, entries
from memlint.memory.evidence import citations
from memlint.memory.fields import FieldName
from memlint.memory.links import Links
from memlint.memory.memory import Memory
from memlint.memory.outlines import anchor_key
from memlint.memory.stamping import keeps_fields_in_lines, set_fields
from memlint.model.kinds import ENTRY_KINDS
from memlint.model.plan import Action

PROVISIONAL = "provisional"
_LEVELS = ((0.6, "medium"), (0.3, "low"), (0.1, "very low"))

Fields = dict[FieldName, str | None]


class Page(Struct, frozen=True, eq=False):
    """An entry in its file."""

    document: Document
    entry: Entry

    @property
    def place(self) -> tuple[Path, int]:
        return self.document.path, self.entry.start


def has_status(entry: Entry, status: str) -> bool:
    return entry.text("status").lower().strip("*_` ").startswith(status)


def is_provisional(entry: Entry) -> bool:
    return has_status(entry, PROVISIONAL)


def is_contested(entry: Entry) -> bool:
    return bool(entry.field("contested-by")) or has_status(entry, "contested")


def is_in_doubt(entry: Entry) -> bool:
    return is_contested(entry) or bool(entry.field("weakened-by"))


def doubted(page: Page, name: FieldName, pointer: str, ceiling: float = 1) -> Fields:
    """The fields that mark an entry and take its confidence a step down, to `ceiling` at most."""
    document, entry = page.document, page.entry
    if keeps_fields_in_lines(document, entry):
        fields: Fields = {name: f"`{pointer.replace('`', '').replace('-->', '→')}`"}
    else:
        fields = {name: json.dumps(pointer, ensure_ascii=False)}
    field, confidence = entry.field("confidence"), entry.confidence
    if not field or confidence is None or "\n" in document[field]:
        return fields
    level = next(((n, word) for n, word in _LEVELS if n < confidence and n <= ceiling), None)
    if level:
        fields["confidence"] = str(level[0]) if re.match(r"[\d.]", field.text) else level[1]
        if not entry.field("confidence-was"):
            fields["confidence-was"] = document[field]
    return fields


def trusted(page: Page) -> Fields:
    """The fields that take an entry's marks off, and give it back its confidence."""
    fields: Fields = {"contested-by": None, "weakened-by": None, "confidence-was": None}
    if was := page.entry.field("confidence-was"):
        fields["confidence"] = page.document[was]
    if has_status(page.entry, "contested"):
        fields["status"] = "active"
    return fields


def settle(
    memory: Memory, draft: Draft, settled: Iterable[Page], also: Mapping[Page, Fields] = {}
) -> None:
    """Take the marks off entries, and off those that were in doubt only for citing them.

    `also` are further fields to set on some of them.
    """
    pages = {page.place: page for page in settled}
    for page in pages.values():
        edits = set_fields(page.document, page.entry, trusted(page) | also.get(page, {}))
        draft.edit(page.document, edits)
    restore_dependents(memory, draft, pages.values())


def restore_dependents(memory: Memory, draft: Draft, cleared: Iterable[Page]) -> None:
    """For entries that are no longer in doubt, or no longer there."""
    roots = [page for page in cleared if is_in_doubt(page.entry)]
    if not roots:
        return
    places = {page.place for page in roots}
    others = [p for p in all_pages(memory) if is_contested(p.entry) and p.place not in places]
    still = {page.place for page, _ in dependents(memory, others, places)}
    for page, cited in dependents(memory, roots):
        entry = page.entry
        if page.place not in still and entry.field("weakened-by") and not is_contested(entry):
            draft.edit(page.document, set_fields(page.document, entry, trusted(page)))
            reason = f"{cited.document.path.name}, which it cites, is no longer in doubt"
            draft.actions.append(Action("settle", page.document.path, reason, entry.title))


def all_pages(memory: Memory) -> Iterator[Page]:
    for document in memory.select(ENTRY_KINDS):
        yield from (Page(document, entry) for entry in entries(document) if not entry.retired)


def dependents(
    memory: Memory, roots: Iterable[Page], barred: Iterable[tuple[Path, int]] = ()
) -> Iterator[tuple[Page, Page]]:
    """Each entry whose evidence leads to one of these, with the entry that it cites."""
    queue = list(roots)
    seen = {page.place for page in queue}.union(barred)
    for cited in queue:
        for page, anchor in memory.shared(_citing).get(cited.document.path, ()):
            means_it = not cited.entry.is_section or anchor == anchor_key(cited.entry.title)
            if means_it and page.place not in seen:
                seen.add(page.place)
                queue.append(page)
                yield page, cited


def _citing(memory: Memory) -> dict[Path, list[tuple[Page, str]]]:
    """For each file, the entries whose evidence names it, and the heading that they name."""
    links = memory.shared(Links)
    citing = defaultdict(list)
    for page in all_pages(memory):
        document, evidence = page.document, page.entry.evidence
        for link, target in links.targets(document) if evidence else ():
            # YAML reads a bare `[[page]]` as a list, whose value lies inside the link.
            if target and any(field.covers(link) or link.covers(field) for field in evidence):
                citing[target].append((page, anchor_key(link.fragment)))
        for citation in citations(document) if evidence else ():
            if citation.target.endswith(".md") and any(f.covers(citation) for f in evidence):
                anchor = anchor_key(document[citation].partition("#")[2])
                for target in links.cited(document, citation.target)[:1]:
                    citing[target].append((page, anchor))
    return citing
