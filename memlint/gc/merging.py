"""Records that a graph holds more than once."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct

from memlint.claims import candidate_pairs, relate
from memlint.formats.graph import Record, compact_json, observation_spans
from memlint.formats.graph_edits import insert_observations
from memlint.formats.secrets import quote
from memlint.gc.editing import cut_records, record_removal
from memlint.gc.observations import Observation, observation_key, observations_of
from memlint.memory.document import Document
from memlint.memory.draft import Draft
from memlint.model.plan import Action, Edit


class Twins(Struct, frozen=True):
    """The records of one name. The server adds to the first, and returns them all."""

    first: Record
    others: list[Record]

    @property
    def obstacle(self) -> str | None:
        """What a merge would have to guess."""
        for other in self.others:
            for key, value in other.fields.items():
                if key != "observations" and self.first.fields.get(key) != value:
                    return f"their `{key}` differs"
        return self.clash

    @property
    def are_lists(self) -> bool:
        records = (self.first, *self.others)
        return all(isinstance(r.fields.get("observations", []), list) for r in records)

    @property
    def observations(self) -> list[Observation]:
        return [o for record in (self.first, *self.others) for o in observations_of(record)]

    def gather(self, document: Document) -> list[Edit]:
        """Give the first record every observation that only the others have."""
        known = set(map(compact_json, self.first.observations))
        new = []
        for other in self.others:
            spans = observation_spans(document.text, other)
            for span, stored in zip(spans, map(compact_json, other.observations), strict=True):
                if stored not in known:
                    known.add(stored)
                    new.append(document[span])
        return [document.edit(*insert_observations(document.text, self.first, new))] if new else []

    @property
    def clash(self) -> str | None:
        """Once merged, list order would call one line the newer, and nothing says that it is."""
        owners: dict[str, Record] = {}
        for observation in self.observations:
            owners.setdefault(observation.text, observation.entity)
        texts = list(owners)
        for a, b in ((texts[i], texts[j]) for i, j in candidate_pairs(texts)):
            if owners[a] is not owners[b] and relate(a, b, self.first.name).kind == "conflict":
                return f"one says {quote(a, 60)} and another {quote(b, 60)}"
        return None


def twins(document: Document) -> list[Twins]:
    by_name = defaultdict(list)
    for entity in document.graph.entities:
        by_name[entity.name].append(entity)
    return [Twins(first, others) for first, *others in by_name.values() if others]


def merge_records(document: Document, draft: Draft, spared: frozenset[bytes]) -> Document:
    """Merge the entities and drop the relations that are there twice."""
    edits: list[Edit] = []
    gone: list[Record] = []
    for group in twins(document):
        removed = tuple(record_removal(document, other) for other in group.others)
        if not group.are_lists or observation_key(group.first.name, "") in spared:
            continue
        if obstacle := group.obstacle:
            reason = f"it has {len(removed) + 1} records, but {obstacle}"
            draft.suggestions.append(Action("merge", document.path, reason, "", group.first.name))
            continue
        edits += group.gather(document)
        gone += group.others
        reason = f"it had {len(removed) + 1} records; the first now holds all their observations"
        draft.actions.append(Action("merge", document.path, reason, "", group.first.name, removed))
    for relation in _repeated_relations(document):
        source, text = relation.fields["from"], relation.sentence
        if observation_key(source, text) not in spared:
            gone.append(relation)
            reason, removed = "the graph has it twice", (record_removal(document, relation),)
            draft.actions.append(Action("duplicate", document.path, reason, text, source, removed))
    return draft.revise(document, edits + cut_records(document, gone)) if gone else document


def _repeated_relations(document: Document) -> Iterator[Record]:
    seen = set()
    for relation in document.graph.relations:
        key = repr(sorted(relation.fields.items()))
        if key in seen:
            yield relation
        seen.add(key)
