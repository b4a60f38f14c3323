"""Turning an answer into a plan."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from memlint.changes.boundary import Boundary
from memlint.claims import relate, statements
from memlint.formats.secrets import quote
from memlint.gc.editing import cut_observations, require_whole
from memlint.gc.new_entries import NewEntries, as_text, is_plain
from memlint.gc.observations import observations_of
from memlint.gc.pointers import cut_pointers, pointer_lines
from memlint.gc.promote import add_entry
from memlint.gc.wikis import stores_of
from memlint.memory.document import Document
from memlint.memory.doubt import PROVISIONAL, Page, has_status, settle
from memlint.memory.draft import Draft
from memlint.memory.memory import Memory
from memlint.memory.revalidate import revalidate
from memlint.model.errors import MemlintError
from memlint.model.plan import Action, Edit, Plan, Removal, Step
from memlint.model.span import Span
from memlint.review.decision import Choice, Decision, Side
from memlint.review.gathering import open_decisions
from memlint.state.sightings import load_sightings

_REASON = "archived in a review"


def find(decisions: Sequence[Decision], id: str) -> Decision:
    if decision := next((decision for decision in decisions if decision.id == id), None):
        return decision
    raise MemlintError(f"there is no open decision {id}; `memlint review --list` shows them")


def leaves_it(decision: Decision, choice: Choice) -> bool:
    """Whether the question would come up again, were the answer not remembered."""
    if decision.is_conflict:
        return choice is Choice.NOT_A_CONFLICT
    return choice is Choice.KEEP and decision.kind not in ("contested", "weakened")


class Answer:
    def __init__(self, id: str, choice: Choice) -> None:
        self.id = id
        self.choice = choice
        self.must_be_remembered = False

    def plan(self, memory: Memory) -> Plan:
        decisions, choice = open_decisions(memory), self.choice
        decision = find(decisions, self.id)
        if choice not in decision.choices:
            raise MemlintError(f"{self.id} takes {', '.join(decision.choices)}, and not {choice}")
        self.must_be_remembered = leaves_it(decision, choice)
        draft, first = Draft(), decision.sides[0]
        if choice is Choice.PROMOTE:
            _promote(memory, draft, first)
        elif choice is Choice.ARCHIVE and first.page:
            _archive_entry(memory, draft, first.page)
        elif choice is Choice.ARCHIVE:
            _archive(memory, draft, first)
        else:
            if decision.is_conflict and choice is not Choice.NOT_A_CONFLICT:
                _resolve(memory, draft, first, decision.sides[1], choice is not Choice.REPLACE)
            if first.page and choice is Choice.REVALIDATE:
                revalidate(memory, draft, [first.page])
            elif first.page and _settles(decision, decisions):
                settle(memory, draft, [first.page])
                path, title = first.document.path, first.page.entry.title
                draft.actions.append(Action("settle", path, f"answered with {choice}", title))
        return draft.plan()


def _settles(decision: Decision, decisions: Sequence[Decision]) -> bool:
    """The mark stays while another observation still contests the entry."""
    page = decision.sides[0].page
    return decision.kind in ("contested", "weakened") and not any(
        other is not decision and other.kind == "contested" and rival.place == page.place
        for other in decisions
        if page and (rival := other.sides[0].page)
    )


def _resolve(memory: Memory, draft: Draft, first: Side, second: Side, first_is_right: bool) -> None:
    if first_is_right:
        _archive(memory, draft, second)
    elif second.observation and not first.observation:
        _rewrite(memory, draft, first, second.text)
    else:
        _archive(memory, draft, first)


def _archive(memory: Memory, draft: Draft, side: Side) -> None:
    document, observation = side.document, side.observation
    if observation:
        require_whole(document)
        entity = observation.entity
        copies = {o.position for o in observations_of(entity) if o.text == observation.text}
        edits, removals = cut_observations(document, entity, copies)
        removed = (removals[observation.position],)
    elif side.page and sum(map(side.page.entry.covers, statements(document))) == 1:
        _archive_entry(memory, draft, side.page)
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


def _archive_entry(memory: Memory, draft: Draft, page: Page) -> None:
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


def _rewrite(memory: Memory, draft: Draft, side: Side, text: str) -> None:
    if not is_plain(text):
        raise MemlintError("will not copy the observation: it holds a secret or hidden characters")
    document = side.document
    _, removal = _cut_sentence(document, side.span)
    stop = "." if side.text.endswith(".") and text[-1].isalnum() else ""
    draft.edit(document, [document.edit(side.span, as_text(text) + stop)], checked=True)
    if side.page and (slot := relate(side.text, text).slot):
        for holder, span in _titles(memory, side.page):
            old = re.compile(rf"(?<![\w.-]){re.escape(slot.a)}(?![\w-]|\.\w)")
            for match in (
                old.finditer(holder.text, span.start, span.end) if slot.a and slot.b else ()
            ):
                draft.edit(holder, [holder.edit(Span(*match.span()), as_text(slot.b))])
    reason = f"replaced in a review by {quote(text, 160)}"
    draft.actions.append(Action("replace", document.path, reason, side.text, removed=(removal,)))


def _titles(memory: Memory, page: Page) -> list[tuple[Document, Span]]:
    """Where a promoted entry repeats its claim: its heading, and the label of its index line."""
    document, entry = page.document, page.entry
    if not has_status(entry, PROVISIONAL):
        return []
    heading = next((h for h in document.markdown.headings if entry.covers(h)), None)
    labels = [
        (index, Span(link.start, index.text.find("](", link.start)))
        for index, link in pointer_lines(memory, document)
        if not link.wikilink and not entry.is_section
    ]
    return [*([(document, heading)] if heading else []), *labels]


def _promote(memory: Memory, draft: Draft, side: Side) -> None:
    graph, observation = side.document, side.observation
    assert observation is not None
    stores = stores_of(memory, graph.store.scope)
    if not stores:
        raise MemlintError("there is no wiki to promote it to; `memlint init` starts one")
    wiki = NewEntries(memory, draft, stores[0])
    if cause := wiki.refusal(Boundary(memory)):
        raise MemlintError(f"will not write to {stores[0].root}: {cause}")
    seen = load_sightings(memory.environment, graph.path).get(observation.key)
    since = seen.first if seen else memory.today
    add_entry(wiki, graph.path.name, observation, since, "promoted in a review")
