"""Bringing a graph into line with the components on disk."""

from collections.abc import Sequence
from pathlib import Path

from memlint.formats.graph import compact_json
from memlint.formats.graph_edits import append_records, insert_observations, new_record
from memlint.gc.drift import USES, Drift, compare
from memlint.gc.editing import cut_observations, cut_records, record_removal
from memlint.gc.graphs import graph_to_extend
from memlint.gc.inventory import describe, noted
from memlint.hosts import Component
from memlint.memory.document import Document
from memlint.memory.draft import Draft
from memlint.memory.memory import Memory
from memlint.model.plan import Action, Edit, Plan


class Synchroniser:
    def __init__(self, graph: Path | None) -> None:
        self.graph = graph
        self.current: list[Drift] = []

    def plan(self, memory: Memory) -> Plan:
        draft = Draft()
        graph = graph_to_extend(memory, self.graph, draft)
        drifts = compare(memory, graph)
        self.current = [drift for drift in drifts if drift.state == "current"]
        names = _entity_names(graph, drifts)
        edits = _remove(graph, drifts, draft)
        for drift in drifts:
            if drift.state == "changed":
                edits += _update(memory, drift, draft)
            elif drift.state == "unknown":
                draft.suggestions.append(
                    Action("unknown", graph.path, drift.message, "", drift.name)
                )
        added: dict[str, list[dict[str, object]]] = {"entity": [], "relation": []}
        for drift in drifts:
            if drift.state in ("missing", "unrelated") and (component := drift.component):
                name = names[component]
                if drift.target:
                    fields = {"from": name, "to": names[drift.target], "relationType": USES}
                    added["relation"].append(dict(fields))
                    kind, text = "missing-relation", f"{name} {USES} {names[drift.target]}"
                else:
                    notes = describe(memory, component)
                    added["entity"].append(
                        {"name": name, "entityType": component.kind, "observations": notes}
                    )
                    kind, text = "missing", notes[0]
                draft.actions.append(Action(kind, graph.path, drift.message, text, name))
        graph = draft.revise(graph, edits)
        for kind, new in added.items():
            if records := [new_record(graph.graph, kind, fields) for fields in new]:
                edit = graph.edit(*append_records(graph.text, graph.graph, kind, records))
                graph = draft.revise(graph, [edit])
        return draft.plan()


def _entity_names(graph: Document, drifts: Sequence[Drift]) -> dict[Component, str]:
    """A new entity takes its component's name, with the kind in front if that is taken."""
    entities = [drift for drift in drifts if drift.state in ("current", "changed")]
    names = {drift.component: drift.name for drift in reversed(entities) if drift.component}
    taken = {entity.name for entity in graph.graph.entities}
    for drift in drifts:
        if drift.state == "missing" and (component := drift.component):
            is_free = component.name not in taken
            names[component] = component.name if is_free else f"{component.kind}:{component.name}"
            taken.add(names[component])
    return names


def _remove(graph: Document, drifts: Sequence[Drift], draft: Draft) -> list[Edit]:
    gone = []
    for drift in drifts:
        if drift.state in ("stale", "broken-relation") and drift.record:
            gone.append(drift.record)
            removed = (record_removal(graph, drift.record),)
            text = drift.record.sentence if drift.record.kind == "relation" else ""
            draft.actions.append(
                Action(drift.state, graph.path, drift.message, text, drift.name, removed)
            )
    return cut_records(graph, gone)


def _update(memory: Memory, drift: Drift, draft: Draft) -> list[Edit]:
    graph, entity = drift.graph, drift.record
    assert entity and drift.component
    notes = describe(memory, drift.component)
    outdated = [note for note in noted(entity) if note not in notes]
    positions = {n for n, stored in enumerate(entity.observations) if stored in outdated}
    edits, removals = cut_observations(graph, entity, positions)
    if new := [compact_json(note) for note in notes if note not in entity.observations]:
        span, text = insert_observations(graph.text, entity, new, 0)
        is_emptied = len(positions) == len(entity.observations)
        edits.append(graph.edit(span, text.removesuffix(",") if is_emptied else text))
    removed = tuple(removals.values())
    draft.actions.append(Action("changed", graph.path, drift.message, "", entity.name, removed))
    return edits
