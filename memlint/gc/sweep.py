"""One graph during a collection: what we know of each observation, and which are to go."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property

from memlint.claims import Located
from memlint.formats.graph import Record
from memlint.gc.compact import Verdict, compact, verdicts
from memlint.gc.editing import cut_observations
from memlint.gc.history import History
from memlint.gc.observations import Observation, observations_of
from memlint.gc.sections import Sections
from memlint.gc.suggestion import Suggestion
from memlint.gc.tracking import bequeath, sighted
from memlint.memory.document import Document
from memlint.memory.draft import Draft
from memlint.memory.memory import Memory
from memlint.model.plan import Action, Step
from memlint.state.sightings import Sighting, Sightings, load_sightings

_PROJECT_TYPES = frozenset({"codebase", "project", "repo", "repository"})
_GENERAL_NAMES = frozenset("context decisions facts general gotchas memory notes session".split())


class Sweep:
    """`spared` observations neither go nor push another out."""

    def __init__(
        self, memory: Memory, graph: Document, session: str, spared: frozenset[bytes]
    ) -> None:
        self.memory = memory
        self.graph = graph
        self.session = session
        self.spared = spared
        # A repository's settings do not bind the user's own graph.
        self.config = memory.project.user_config if graph.store.scope == "user" else memory.config
        self.settings = self.config.gc
        self.entities = [(entity, observations_of(entity)) for entity in graph.graph.entities]
        self.keys = {o: o.key for _, observations in self.entities for o in observations}
        self.suggestions: list[Suggestion] = []
        self._gone: dict[Observation, tuple[str, str]] = {}
        self._repeats: list[tuple[bytes, bytes]] = []
        self._sections: dict[int, Sections] = {}
        self._stored = load_sightings(memory.environment, graph.path)
        self._scratch_types = {name.casefold() for name in self.settings.scratch_types}

    @property
    def left(self) -> list[Observation]:
        return [observation for observation in self.keys if observation not in self._gone]

    def sighting(self, observation: Observation) -> Sighting:
        return self._seen[self.keys[observation]]

    def is_scratch(self, observation: Observation) -> bool:
        return observation.entity.type in self._scratch_types or self.sighting(observation).scratch

    def subject_of(self, observation: Observation) -> str | None:
        """None for an entity that stands for the whole project, as its wiki does."""
        name = observation.entity.name
        return None if name.lower() in self._whole_project else name

    def stands_alone(self, observation: Observation) -> bool:
        """False under a heading, which may be what it is really about."""
        entity = observation.entity
        if entity.start not in self._sections:
            self._sections[entity.start] = Sections(observations_of(entity))
        return not self._sections[entity.start].has_heading(observation.position)

    def is_spared(self, observation: Observation) -> bool:
        return self.keys[observation] in self.spared

    def judged(self) -> Iterator[tuple[Observation, Observation, Verdict]]:
        """Each observation that gives way to another, and that other."""
        marked = {key for key, seen in self._stored.items() if seen.scratch and seen.copies}
        marked -= self.spared
        special = marked | self.spared
        for (entity, observations), found in zip(self.entities, verdicts(self.graph), strict=True):
            if special and any(self.keys[o] in special for o in observations):
                # What is going to expire must not stand in for what is not.
                lasting = [o for o in observations if self.keys[o] not in special]
                scratch = [o for o in observations if self.keys[o] in marked]
                found = compact(entity, lasting) + compact(entity, scratch)
            at = {o.position: o for o in observations} if found else {}
            yield from ((at[v.position], at[v.successor], v) for v in found)

    def remove(self, observation: Observation, kind: str, reason: str) -> None:
        self._gone[observation] = kind, reason

    def repeated(self, observation: Observation, heir: Observation) -> None:
        if observation.text != heir.text:
            self._repeats.append((self.keys[observation], self.keys[heir]))
            bequeath(self._seen, self._repeats[-1:])

    def suggest(
        self,
        observation: Observation,
        kind: str,
        reason: str,
        other: Observation | Located | None = None,
    ) -> None:
        suggestion = Suggestion(kind, self.graph, observation, reason, other)
        if not self.memory.dismissed or suggestion.id not in self.memory.dismissed:
            self.suggestions.append(suggestion)

    def open_suggestions(self) -> list[Suggestion]:
        gone = self._gone
        return [
            suggestion
            for suggestion in self.suggestions
            if suggestion.observation not in gone
            and not (isinstance(suggestion.other, Observation) and suggestion.other in gone)
        ]

    def write(self, draft: Draft) -> None:
        by_entity: defaultdict[int, dict[int, Observation]] = defaultdict(dict)
        for observation in self._gone:
            by_entity[observation.entity.start][observation.position] = observation
        for entity, _ in self.entities:
            if gone := by_entity.get(entity.start):
                self._write_entity(draft, entity, gone)

    def sightings_after(self, known: Sightings) -> Sightings:
        """What to store once the plan has been carried out."""
        seen = self._look(known)
        bequeath(seen, self._repeats)
        for key, number in Counter(self.keys[observation] for observation in self._gone).items():
            old = seen[key]
            seen[key] = Sighting(
                old.first, old.last, old.sessions, old.copies - number, old.scratch
            )
        return seen

    @cached_property
    def _whole_project(self) -> frozenset[str]:
        projects = {e.name.lower() for e, _ in self.entities if e.type in _PROJECT_TYPES}
        is_this_one = len(projects) == 1 and self.graph.store.scope == "project"
        own = {self.memory.project.main.name.lower(), *(projects if is_this_one else ())}
        return _PROJECT_TYPES | _GENERAL_NAMES | own

    @cached_property
    def _seen(self) -> Sightings:
        return self._look(self._stored)

    def _look(self, known: Sightings) -> Sightings:
        history = self.memory.shared(History)
        put_back = history.undone(self.graph.path) | history.restored(self.graph.path)
        copies = Counter(self.keys.values())
        return sighted(known, copies, self.session, self.memory.today, put_back)

    def _write_entity(self, draft: Draft, entity: Record, gone: dict[int, Observation]) -> None:
        edits, removals = cut_observations(self.graph, entity, gone)
        draft.edit(self.graph, edits, Step.REMOVE)
        for position, removal in removals.items():
            kind, reason = self._gone[gone[position]]
            text = gone[position].text
            draft.actions.append(
                Action(kind, self.graph.path, reason, text, entity.name, (removal,))
            )
