"""Turning an answer into a plan."""

from collections.abc import Sequence
from pathlib import Path

from memlint.changes.boundary import Boundary
from memlint.gc.new_entries import NewEntries
from memlint.gc.promote import add_entry
from memlint.gc.wikis import store_at, stores_of
from memlint.memory.doubt import settle
from memlint.memory.draft import Draft
from memlint.memory.memory import Memory
from memlint.memory.revalidate import revalidate
from memlint.model.errors import MemlintError
from memlint.model.plan import Action, Plan
from memlint.review.decision import Choice, Decision, Side
from memlint.review.editing import archive, archive_entry, rewrite
from memlint.review.gathering import open_decisions
from memlint.state.sightings import load_sightings


def find(decisions: Sequence[Decision], id: str) -> Decision:
    if decision := next((decision for decision in decisions if decision.id == id), None):
        return decision
    raise MemlintError(f"there is no open decision {id}; `memlint review --list` shows them")


def leaves_it(decision: Decision, choice: Choice) -> bool:
    """Whether the question would come up again, were the answer not remembered."""
    if decision.is_conflict:
        return choice is Choice.NOT_A_CONFLICT
    return choice is Choice.KEEP and not decision.is_marked


class Answer:
    def __init__(self, id: str, choice: Choice, graph: Path | None, wiki: Path | None) -> None:
        self.graph = graph
        self.wiki = wiki
        self.id = id
        self.choice = choice
        self.must_be_remembered = False

    def plan(self, memory: Memory) -> Plan:
        decisions, choice = open_decisions(memory, self.graph, self.wiki), self.choice
        decision = find(decisions, self.id)
        if choice not in decision.choices:
            raise MemlintError(f"{self.id} takes {', '.join(decision.choices)}, and not {choice}")
        self.must_be_remembered = leaves_it(decision, choice)
        draft, first = Draft(), decision.sides[0]
        if choice is Choice.PROMOTE:
            _promote(memory, draft, first, self.wiki)
        elif choice is Choice.ARCHIVE and first.page:
            archive_entry(memory, draft, first.page)
        elif choice is Choice.ARCHIVE:
            archive(memory, draft, first)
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
    return decision.is_marked and not any(
        other is not decision and other.kind == "contested" and rival.place == page.place
        for other in decisions
        if page and (rival := other.sides[0].page)
    )


def _resolve(memory: Memory, draft: Draft, first: Side, second: Side, first_is_right: bool) -> None:
    if first_is_right:
        archive(memory, draft, second)
    elif second.observation and not first.observation:
        rewrite(memory, draft, first, second.text)
    else:
        archive(memory, draft, first)


def _promote(memory: Memory, draft: Draft, side: Side, named: Path | None) -> None:
    graph, observation = side.document, side.observation
    assert observation is not None
    stores = [store_at(memory, named)] if named else stores_of(memory, graph.store.scope)
    if not stores:
        raise MemlintError("there is no wiki to promote it to; `memlint init` starts one")
    wiki = NewEntries(memory, draft, stores[0])
    if cause := wiki.refusal(Boundary(memory, filter(None, [named]))):
        raise MemlintError(f"will not write to {stores[0].root}: {cause}")
    seen = load_sightings(memory.environment, graph.path).get(observation.key)
    since = seen.first if seen else memory.today
    add_entry(wiki, graph.path.name, observation, since, "promoted in a review")
