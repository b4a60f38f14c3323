"""A whole collection: compact, expire, compare with the wiki, promote."""

import shlex
from pathlib import Path

from msgspec import Struct

from memlint.changes.boundary import Boundary
from memlint.changes.writer import Outcome, apply
from memlint.gc.compact import explain
from memlint.gc.comparison import meetings, remove_covered
from memlint.gc.contest import contest
from memlint.gc.editing import refusal
from memlint.gc.graphs import named_graph
from memlint.gc.history import History
from memlint.gc.merging import merge_records, twins
from memlint.gc.new_entries import NewEntries
from memlint.gc.promote import Promoter
from memlint.gc.scratch import expire_scratch
from memlint.gc.sweep import Sweep
from memlint.gc.wikis import store_at, stores_of
from memlint.memory.document import Document
from memlint.memory.draft import Draft
from memlint.memory.memory import Memory
from memlint.memory.project import Project
from memlint.memory.store import Store
from memlint.model.kinds import Kind
from memlint.model.plan import Action, Plan
from memlint.plugins import Plugins
from memlint.state.sightings import update_sightings

NOT_COLLECTED = "not-collected"


class Options(Struct, frozen=True):
    session: str
    graph: Path | None = None  # None: every graph of the project and of the user
    wiki: Path | None = None
    promote: bool = True
    unattended: bool = False  # nobody asked for this run, so it redoes nothing that was undone

    def for_review(self, cwd: Path) -> str:
        """What `memlint review` must be told, to meet the same suggestions."""
        return "".join(
            f" {option} {shlex.quote(str(path.relative_to(cwd) if cwd in path.parents else path))}"
            for option, path in (("--graph", self.graph), ("--wiki", self.wiki))
            if path
        )


class Collector:
    """`plan` changes and records nothing. Once that plan has been carried out, call `record`."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self.sweeps: list[Sweep] = []

    def plan(self, memory: Memory) -> Plan:
        draft = Draft()
        boundary = Boundary(memory, filter(None, [self.options.wiki]))
        self.sweeps = []
        for graph in self._graphs(memory):
            if cause := refusal(graph) or boundary.refusal(graph.path):
                draft.suggestions.append(Action(NOT_COLLECTED, graph.path, cause))
            else:
                self.sweeps.append(self._compact(memory, graph, draft))
        found = [m for sweep in self.sweeps for m in meetings(sweep, self._wikis(sweep))]
        doubted = contest(memory, found, draft, boundary, self.options.unattended)
        remove_covered(found, doubted, draft)
        if self.options.promote:
            self._promote(memory, draft, boundary)
        for_review = self.options.for_review(memory.environment.cwd)
        for sweep in self.sweeps:
            sweep.write(draft)
            draft.suggestions += (found.action(for_review) for found in sweep.open_suggestions())
        return draft.plan()

    def record(self) -> None:
        for sweep in self.sweeps:
            update_sightings(sweep.memory.environment, sweep.graph.path, sweep.sightings_after)

    def _graphs(self, memory: Memory) -> list[Document]:
        if self.options.graph is None:
            return [
                d for d in memory.documents if d.kind is Kind.GRAPH and d.store.scope != "other"
            ]
        return [named_graph(memory, self.options.graph)]

    def _compact(self, memory: Memory, graph: Document, draft: Draft) -> Sweep:
        history = memory.shared(History)
        spared = history.restored(graph.path)
        if self.options.unattended:
            spared |= history.undone(graph.path)
        graph = merge_records(graph, draft, spared)
        # Records that contradict each other wait whole for someone to merge them.
        spared |= {o.key for group in twins(graph) if group.clash for o in group.observations}
        sweep = Sweep(memory, graph, self.options.session, spared)
        for observation, successor, verdict in sweep.judged():
            reason = explain(verdict, observation.text, successor.text)
            if not verdict.proof:
                sweep.suggest(observation, verdict.kind, reason, successor)
                continue
            sweep.remove(observation, verdict.kind, reason)
            if verdict.kind == "duplicate":
                sweep.repeated(observation, successor)
        expire_scratch(sweep)
        return sweep

    def _named_wiki(self, sweep: Sweep) -> Path | None:
        """`--wiki` speaks for the user's own graph only if that is named too."""
        is_meant = self.options.graph or sweep.graph.store.scope == "project"
        return self.options.wiki if is_meant else None

    def _wikis(self, sweep: Sweep) -> list[Store]:
        named = self._named_wiki(sweep)
        found = stores_of(sweep.memory, sweep.graph.store.scope)
        return [store_at(sweep.memory, named), *found] if named else found

    def _promote(self, memory: Memory, draft: Draft, boundary: Boundary) -> None:
        promoters: dict[Path | None, Promoter] = {}
        done = 0
        for sweep in (sweep for sweep in self.sweeps if sweep.settings.promote):
            store = next(iter(self._wikis(sweep)), None)
            root = store.root if store else None
            if root not in promoters:
                wiki = NewEntries(memory, draft, store) if store else None
                promoters[root] = Promoter(memory, wiki, boundary)
                promoters[root].list_waiting_pages()
            room = max(sweep.settings.max_promotions - done, 0)
            done += promoters[root].promote(sweep, room, asked=bool(self._named_wiki(sweep)))


def collect_unattended(project: Project, plugins: Plugins, session: str) -> Outcome:
    """What `memlint gc --apply` does, at the end of a session."""
    collector = Collector(Options(session, unattended=True))
    outcome = apply(lambda: Memory(project, plugins), collector.plan, project, "gc")
    collector.record()
    return outcome
