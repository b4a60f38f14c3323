"""Finding the open decisions."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import get_args

from memlint.claims import Located, related_pairs, statements
from memlint.gc.collect import Collector, Options
from memlint.gc.observations import Observation, all_observations
from memlint.gc.suggestion import Suggestion
from memlint.gc.tracking import current_session
from memlint.memory.document import Document
from memlint.memory.doubt import Page, dependents, is_contested, is_provisional
from memlint.memory.memory import Memory
from memlint.memory.upkeep import expiry, live_entries
from memlint.review.decision import Decision, Side, Topic
from memlint.state.answers import decision_id

_TOPICS: dict[str, Topic] = {
    "conflict": "conflict",
    "superseded": "conflict",
    "promote": "promotion",
}


def open_decisions(
    memory: Memory, graph: Path | None = None, wiki: Path | None = None
) -> list[Decision]:
    """The most pressing first. `graph` and `wiki` mean what they do to `memlint gc`."""
    sides, options = _Sides(memory), Options(current_session(memory.environment), graph, wiki)
    found = {d.id: d for d in (*_conflicts(memory, sides), *_suggestions(memory, sides, options))}
    argued = {p.place for d in found.values() if d.kind == "contested" and (p := d.sides[0].page)}
    found |= {decision.id: decision for decision in _entries(memory, argued)}
    order = ("contested", *get_args(Topic))
    decisions = (decision for decision in found.values() if decision.id not in memory.dismissed)
    return sorted(decisions, key=lambda decision: order.index(decision.kind))


class _Sides:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._observations = cache(_by_words)

    def observed(self, graph: Document, entity: str, text: str) -> Side | None:
        """As the file has it now, which may be before gc has merged its records."""
        document = self._memory.document(graph.path)
        if document and (observation := self._observations(document).get((entity, text))):
            return Side(document, observation.entity, text, observation)
        return None

    def stated(self, located: Located) -> Side | None:
        document, statement, entry = located.document, located.statement, located.entry
        if statement.entity is not None:
            return self.observed(document, statement.entity, statement.text)
        return Side(
            document, statement, statement.text, None, Page(document, entry) if entry else None
        )


def _by_words(graph: Document) -> dict[tuple[str, str], Observation]:
    return {(found.entity.name, found.text): found for found in all_observations(graph)}


def _suggestions(memory: Memory, sides: _Sides, options: Options) -> Iterator[Decision]:
    collector = Collector(options)
    collector.plan(memory)
    for sweep in collector.sweeps:
        yield from filter(None, (_suggested(found, sides) for found in sweep.open_suggestions()))


def _suggested(suggestion: Suggestion, sides: _Sides) -> Decision | None:
    name, other = suggestion.observation.entity.name, suggestion.other
    first = sides.observed(suggestion.graph, name, suggestion.observation.text)
    if isinstance(other, Observation):
        second = sides.observed(suggestion.graph, name, other.text)
    else:
        second = sides.stated(other) if other else None
    topic = _TOPICS.get(suggestion.kind, "suggestion")
    if first and second and topic == "conflict":
        return _conflict(suggestion.id, first, second)
    both = tuple(filter(None, (first, second)))
    return Decision(suggestion.id, topic, suggestion.reason, both) if first else None


def _conflicts(memory: Memory, sides: _Sides) -> Iterator[Decision]:
    for pair in related_pairs(memory):
        if pair.verdict.is_conflict and pair.verdict.likely:
            first, second = sides.stated(pair.a), sides.stated(pair.b)
            if first and second:
                yield _conflict(pair.id, first, second)


def _conflict(id: str, first: Side, second: Side) -> Decision:
    if first.observation and not second.observation:
        first, second = second, first
    if first.page and second.observation and is_contested(first.page.entry):
        return Decision(id, "contested", "an observation contests this entry", (first, second))
    return Decision(id, "conflict", "these two seem to disagree", (first, second))


def _entries(memory: Memory, argued: set[tuple[Path, int]]) -> Iterator[Decision]:
    pages = [Page(document, entry) for document, entry in memory.shared(live_entries)]
    contested = [page for page in pages if is_contested(page.entry)]
    # Settling the contest will see to these.
    waiting = {page.place for page, _ in dependents(memory, contested)}
    for page in pages:
        if page.place not in argued and (
            question := _question(page, memory, page.place in waiting)
        ):
            topic, summary, state = question
            document, entry = page.document, page.entry
            id = decision_id((document.path, entry.title, f"{topic} {state}"))
            said = next((s.text for s in statements(document) if entry.covers(s)), entry.title)
            yield Decision(id, topic, summary, (Side(document, entry.head, said, None, page),))


def _question(page: Page, memory: Memory, is_waiting: bool) -> tuple[Topic, str, object] | None:
    """Its topic, its summary, and what must change for an answer to stop counting."""
    entry = page.entry
    if is_contested(entry):
        by = entry.text("contested-by")
        return "contested", f"contested by: {by}" if by else "marked as contested", by
    if (by := entry.text("weakened-by")) and not is_waiting:
        return "weakened", f"it lost confidence when {by}", by
    if is_provisional(entry):
        return "provisional", f"nobody has checked it; evidence: {entry.text('evidence')}", ""
    due = expiry(page.document, entry, memory.config)
    if due and due.last_day < memory.today:
        return "expired", f"it was good until {due.last_day}", due.last_day
    return None
