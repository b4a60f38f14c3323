"""The edits that answers make: archiving one side, or rewording it."""

import json
import re

from msgspec.structs import replace

from memlint.claims import Slot, relate, statements
from memlint.formats.secrets import quote
from memlint.gc.editing import cut_observations, require_whole
from memlint.gc.new_entries import as_text, is_plain
from memlint.gc.observations import observations_of
from memlint.gc.pointers import cut_pointers, pointer_lines
from memlint.memory.document import Document
from memlint.memory.doubt import Page
from memlint.memory.draft import Draft
from memlint.memory.memory import Memory
from memlint.model.errors import MemlintError
from memlint.model.plan import Action, Edit, Removal, Step
from memlint.model.span import Span
from memlint.review.decision import Side

_REASON = "archived in a review"
_LABEL = re.compile(r"(?i)[*_]*observation[*_]*:[*_]* *")


def archive(memory: Memory, draft: Draft, side: Side) -> None:
    document, observation = side.document, side.observation
    if observation:
        require_whole(document)
        entity = observation.entity
        copies = {o.position for o in observations_of(entity) if o.text == observation.text}
        edits, removals = cut_observations(document, entity, copies)
        removed = (removals[observation.position],)
    elif side.page and sum(map(side.page.entry.covers, statements(document))) == 1:
        archive_entry(memory, draft, side.page)
        return
    else:
        edit, removal = _cut_sentence(document, side.span)
        edits, removed = [edit], (removal,)
    draft.edit(document, edits, Step.REMOVE)
    draft.actions.append(Action("archive", document.path, _REASON, side.text, side.entity, removed))


def _cut_sentence(document: Document, span: Span) -> tuple[Edit, Removal]:
    """With its line, if it has that to itself."""
    lines = document.whole_lines(span)
    edit, removal = document.cut(span)
    before, after = document.text[lines.start : span.start], document.text[span.end : lines.end]
    if not re.search(r"[^\W\d_]", before + after):
        return edit, removal
    spaces = len(after) - len(after.lstrip(" "))
    sentence = document.source.encode(document[span])
    return document.edit(Span(span.start, span.end + spaces)), replace(removal, content=sentence)


def archive_entry(memory: Memory, draft: Draft, page: Page) -> None:
    document, entry = page.document, page.entry
    if entry.is_section:
        edit, removal = document.cut(entry)
        draft.edit(document, [edit], Step.REMOVE)
        removed = [removal]
    else:
        draft.delete(document)
        removed = [document.removal(), *cut_pointers(memory, draft, document)]
    draft.actions.append(
        Action("archive", document.path, _REASON, entry.title, removed=tuple(removed))
    )


def rewrite(memory: Memory, draft: Draft, side: Side, text: str) -> None:
    if not is_plain(text):
        raise MemlintError("will not copy the observation: it holds a secret or hidden characters")
    document = side.document
    _, removal = _cut_sentence(document, side.span)
    slot = relate(side.text, text).slot
    edit = document.edit(side.span, _new_wording(side, text, slot))
    draft.edit(document, [edit], checked=True)
    for holder, span in _titles(memory, side.page, side.text) if side.page else ():
        draft.edit(holder, [holder.edit(span, _swapped(holder[span], slot))])
    reason = f"replaced in a review by {quote(text, 160)}"
    draft.actions.append(Action("replace", document.path, reason, side.text, removed=(removal,)))


def _new_wording(side: Side, text: str, slot: Slot | None) -> str:
    """The old words with the new value, if they say no more than the observation; else its own."""
    document, span = side.document, side.span
    swapped = _swapped(document[span], slot)
    if relate(_swapped(side.text, slot), text).kind in ("duplicate", "refines"):
        return swapped
    if span.start < document.frontmatter.end:
        return json.dumps(text, ensure_ascii=False)
    if document[document.whole_lines(span)].lstrip().startswith("|"):
        raise MemlintError(f"the statement is a table's row; edit {document.path} by hand")
    label = _LABEL.match(document[span])
    stop = "." if side.text.endswith(".") and text[-1].isalnum() else ""
    return (label[0] if label else "") + as_text(text) + stop


def _swapped(text: str, slot: Slot | None) -> str:
    if not slot or not re.fullmatch(r"\w[\w ./-]*", slot.b):
        return text
    return re.sub(rf"(?<![\w.-]){re.escape(slot.a)}(?![\w-]|\.\w)", slot.b, text, count=1)


def _titles(memory: Memory, page: Page, claim: str) -> list[tuple[Document, Span]]:
    """The heading and the index label of an entry that is named after its claim."""
    document, entry = page.document, page.entry
    if entry.title.rpartition(": ")[2].rstrip("…") not in re.sub("[`*]", "", claim):
        return []
    heading = next((h for h in document.markdown.headings if entry.covers(h)), None)
    labels = [
        (index, Span(link.start, index.text.find("](", link.start)))
        for index, link in pointer_lines(memory, document)
        if not link.wikilink and not entry.is_section
    ]
    return [*([(document, heading)] if heading else []), *labels]
