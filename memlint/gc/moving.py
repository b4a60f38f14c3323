"""Moving an auto-memory note up to the wiki or the vault."""

import re
from pathlib import Path

from memlint.changes.boundary import Boundary
from memlint.formats.markdown import Link
from memlint.formats.secrets import find_secrets, mask
from memlint.gc.new_entries import NewEntries
from memlint.gc.pointers import cut_pointers, pointer_lines
from memlint.gc.privacy import exposes
from memlint.gc.wikis import stores_of
from memlint.memory.document import Document
from memlint.memory.doubt import PROVISIONAL, Fields
from memlint.memory.draft import Draft
from memlint.memory.entry import entries
from memlint.memory.links import Links
from memlint.memory.memory import Memory
from memlint.memory.outlines import outline
from memlint.memory.pages import link_target
from memlint.memory.stamping import require_editable, set_fields
from memlint.memory.upkeep import has_field
from memlint.model.errors import MemlintError
from memlint.model.kinds import Kind, Tier
from memlint.model.plan import Action, Edit, Plan, splice
from memlint.model.span import Span
from memlint.model.wording import did_you_mean


def plan_move(memory: Memory, path: Path, tier: Tier) -> Plan:
    note, draft = _note(memory, path), Draft()
    home = _destination(memory, draft, note, tier)
    page = home.free_path(path.stem)
    if find_secrets(note.text) and exposes(memory.project, path, page):
        raise MemlintError(f"will not move {path} where others read it: it holds a secret")
    edits = _relink_out(memory, draft, note, page) + (
        _stamp(memory, note) if tier is Tier.WIKI else []
    )
    draft.created[page] = splice(note.data, edits)
    pointers = pointer_lines(memory, note)
    title, hook = _wording(note, pointers)
    # Where the new home has no index with room, the old pointer leads there instead.
    is_listed = home.list_page(page, title, hook)
    removed = [note.removal(), *(cut_pointers(memory, draft, note) if is_listed else ())]
    _relink_in(memory, draft, note, page, [link for _, link in pointers if is_listed])
    draft.delete(note)
    reason = f"moved to {memory.environment.display(page)}"
    draft.actions.append(Action("move", path, reason, title, removed=tuple(removed)))
    return draft.plan()


def note_named(memory: Memory, name: str) -> Path:
    """This project's one note of that file name, with or without `.md`."""
    notes = [d.path for d in memory.select([Kind.NOTE]) if d.store.scope != "other"]
    found = [path for path in notes if name in (path.name, path.stem)]
    if not found:
        guess = did_you_mean(name, [path.stem for path in notes])
        raise MemlintError(f"there is no auto-memory note named `{name}`{guess}")
    if len(found) > 1:
        places = ", ".join(map(memory.environment.display, found))
        raise MemlintError(f"several notes are named `{name}`; give one of {places}")
    return found[0]


def _note(memory: Memory, path: Path) -> Document:
    note = memory.document(path)
    if note is None or note.kind is not Kind.NOTE:
        raise MemlintError(f"{path} is not an auto-memory note: name a file beside a MEMORY.md")
    require_editable(note)
    return note


def _destination(memory: Memory, draft: Draft, note: Document, tier: Tier) -> NewEntries:
    scope = note.store.scope
    if scope == "other":
        raise MemlintError(f"{note.path} belongs to another project; run this in that project")
    stores = stores_of(memory, scope, tier)
    stores += stores_of(memory, "user", tier) if tier is Tier.VAULT else ()
    if not stores:
        start = "set `vault.path`" if tier is Tier.VAULT else "`memlint init` starts one"
        raise MemlintError(f"there is no {scope}-level {tier}; {start}")
    home = NewEntries(memory, draft, stores[0])
    cause = "it is one file, and a note is a page" if home.is_one_file else None
    if cause := cause or home.refusal(Boundary(memory)):
        raise MemlintError(f"will not move a note to {stores[0].root}: {cause}")
    return home


def _stamp(memory: Memory, note: Document) -> list[Edit]:
    """What a wiki asks for and the note lacks. Moving it is not checking it."""
    edits = []
    for entry in entries(note)[:1]:
        fields: Fields = {}
        if not has_field(entry, "evidence"):
            fields["evidence"] = f"an auto-memory note, promoted on {memory.today}"
        if not entry.field("confidence"):
            fields["confidence"] = "low"
        if not entry.field("status") and not entry.field("last-validated"):
            fields["status"] = PROVISIONAL
        edits += set_fields(note, entry, fields)
    return edits


def _wording(note: Document, pointers: list[tuple[Document, Link]]) -> tuple[str, str]:
    """The title and the hook that the note's pointer has."""
    title, hook = outline(note).title, note.frontmatter.text("description")
    for index, link in pointers[:1]:
        title = title if link.wikilink else index[link][1:].rpartition("](")[0] or title
        hook = index.text[link.end : index.whole_lines(link).end].strip(" *_—–-:\n") or hook
    return title, mask(hook)


def _relink_out(memory: Memory, draft: Draft, note: Document, page: Path) -> list[Edit]:
    """Keep the note's own links working, unless that would spell out a private path."""
    edits = []
    for link, target in memory.shared(Links).targets(note):
        if not target or target == note.path or link.wikilink:
            continue
        if exposes(memory.project, target, page):
            reason = "its link leads to a private file, which readers of the page do not have"
            draft.suggestions.append(Action("link", page, reason, link.target))
        else:
            edits += _retarget(note, link, page, target)
    return edits


def _relink_in(memory: Memory, draft: Draft, note: Document, page: Path, cut: list[Link]) -> None:
    links = memory.shared(Links)
    for other in (d for d in memory.select(store=note.store) if d is not note):
        for link, target in links.targets(other):
            is_cut = other.kind is Kind.INDEX and link in cut
            if target == note.path and not is_cut and not exposes(memory.project, page, other.path):
                draft.edit(other, _retarget(other, link, other.path, page))


def _retarget(document: Document, link: Link, source: Path, target: Path) -> list[Edit]:
    """A wikilink goes by name, and follows by itself."""
    found = None if link.wikilink else re.search(r"\]\((<[^>#]*>?|[^\s#)]+)[^\]]*$", document[link])
    if not found:
        return []
    span = Span(link.start + found.start(1), link.start + found.end(1))
    opening = "<" if found[1].startswith("<") and not found[1].endswith(">") else ""
    return [document.edit(span, opening + link_target(source, target))]
