"""Adding to a graph, for those who run no memory server."""

from pathlib import Path

from msgspec import Struct

from memlint.formats.graph import compact_json
from memlint.formats.graph_edits import append_records, insert_observations, new_record
from memlint.formats.secrets import find_secrets
from memlint.gc.editing import cut_observations
from memlint.gc.graphs import graph_to_extend
from memlint.gc.observations import observation_key, observations_of
from memlint.gc.tracking import written
from memlint.memory.document import Document
from memlint.memory.draft import Draft
from memlint.memory.memory import Memory
from memlint.model.environment import Environment
from memlint.model.errors import MemlintError
from memlint.model.plan import Action, Plan
from memlint.model.wording import did_you_mean
from memlint.state.sightings import Sightings, update_sightings


class Addition(Struct, frozen=True):
    """An observation of an entity; or with `relation`, a relation from it to the entity `text`."""

    entity: str
    text: str
    relation: str | None = None
    entity_type: str = "note"
    scratch: bool = False


class Observer:
    """Once the plan has been carried out, call `record`."""

    def __init__(self, addition: Addition, graph: Path | None) -> None:
        _require_sayable(addition)
        self.addition = addition
        self.graph = graph
        self._was_there = False

    def plan(self, memory: Memory) -> Plan:
        draft = Draft()
        graph = graph_to_extend(memory, self.graph, draft)
        self.graph = graph.path
        if self.addition.relation is None:
            self._observe(graph, draft)
        else:
            self._relate(graph, draft)
        return draft.plan()

    def record(self, environment: Environment, session: str) -> None:
        addition = self.addition
        key = observation_key(addition.entity, addition.text)

        def update(known: Sightings) -> Sightings:
            old = known.get(key)
            # Saying a lasting thing again as scratch must not make it expire.
            scratch = addition.scratch and (not self._was_there or bool(old and old.scratch))
            return known | {key: written(old, session, environment.today, scratch)}

        if self.graph and addition.relation is None:
            update_sightings(environment, self.graph, update)

    def _observe(self, graph: Document, draft: Draft) -> None:
        name, text = self.addition.entity, self.addition.text
        entity = next((entity for entity in graph.graph.entities if entity.name == name), None)
        if entity is None:
            fields = {"name": name, "entityType": self.addition.entity_type, "observations": [text]}
            record = new_record(graph.graph, "entity", fields)
            edits = [graph.edit(*append_records(graph.text, graph.graph, "entity", [record]))]
            reason = "added to a new entity"
        else:
            held = observations_of(entity)
            copies = [observation for observation in held if observation.text == text]
            self._was_there = bool(copies)
            if copies and copies[-1] is held[-1]:
                return
            # List order is all the chronology, so what is said again moves to the end.
            edits = cut_observations(graph, entity, [copies[-1].position])[0] if copies else []
            stored = entity.observations[copies[-1].position] if copies else text
            edits.append(
                graph.edit(*insert_observations(graph.text, entity, [compact_json(stored)]))
            )
            reason = "said again, so it is now the newest" if copies else "added"
        draft.edit(graph, edits)
        draft.actions.append(Action("observe", graph.path, reason, text, name))

    def _relate(self, graph: Document, draft: Draft) -> None:
        addition = self.addition
        names = {entity.name for entity in graph.graph.entities}
        for end in (addition.entity, addition.text):
            if end not in names:
                hint = did_you_mean(end, names) or "; observe something about it first"
                raise MemlintError(f"the graph has no entity `{end}`{hint}")
        fields = {"from": addition.entity, "to": addition.text, "relationType": addition.relation}
        if not any(fields.items() <= old.fields.items() for old in graph.graph.relations):
            record = new_record(graph.graph, "relation", fields)
            edit = graph.edit(*append_records(graph.text, graph.graph, "relation", [record]))
            draft.edit(graph, [edit])
            text = f"{addition.relation} {addition.text}"
            draft.actions.append(Action("relate", graph.path, "added", text, addition.entity))


def _require_sayable(addition: Addition) -> None:
    texts = [addition.entity, addition.text, addition.entity_type]
    texts += [] if addition.relation is None else [addition.relation]
    if not all(text.strip() for text in texts):
        raise MemlintError("an entity, an observation or a type cannot be empty")
    if addition.scratch and addition.relation:
        raise MemlintError("only an observation can be scratch, and not a relation")
    if any(secret.certain for text in texts for secret in find_secrets(text)):
        raise MemlintError("will not store a secret; say where it is kept instead")
