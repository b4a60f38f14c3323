"""What gc has found likely and not proven. It stays in place until a review decides."""

from pathlib import Path

from msgspec import Struct

from memlint.claims import Located
from memlint.gc.observations import Observation
from memlint.memory.document import Document
from memlint.model.plan import Action
from memlint.state.answers import decision_id


class Suggestion(Struct, frozen=True):
    kind: str
    graph: Document
    observation: Observation
    reason: str
    other: Observation | Located | None = None  # a later observation, or a wiki's statement

    @property
    def id(self) -> str:
        name = self.observation.entity.name
        other: tuple[Path, str | None, str] = (self.graph.path, None, self.kind)
        if isinstance(self.other, Observation):
            other = (self.graph.path, name, self.other.text)
        elif self.other:
            other = (self.other.document.path, None, self.other.text)
        return decision_id((self.graph.path, name, self.observation.text), other)

    def action(self, review_options: str) -> Action:
        reason = f"{self.reason} (`memlint review {self.id}{review_options}`)"
        observation = self.observation
        return Action(self.kind, self.graph.path, reason, observation.text, observation.entity.name)
