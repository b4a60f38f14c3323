"""Which of an entity's observations are repeated, contained or superseded by a later one."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from memlint.claims import Relation, candidate_pairs, relate
from memlint.formats.graph import Record
from memlint.formats.secrets import quote
from memlint.gc.chronology import is_surely_before, oldest_first
from memlint.gc.observations import Observation, observations_of
from memlint.gc.sections import Sections
from memlint.memory.document import Document
from memlint.memory.extract import per_file

VerdictKind = Literal["duplicate", "contained", "superseded"]
_KINDS: dict[str, VerdictKind] = {
    "duplicate": "duplicate",
    "refines": "contained",
    "conflict": "superseded",
}
_WORDING = {"duplicate": "repeated by", "contained": "contained in", "superseded": "superseded by"}


class Verdict(Struct, frozen=True, array_like=True, gc=False):
    """The observation at `position` gives way to the one at `successor`: surely, or likely."""

    position: int
    successor: int
    kind: VerdictKind
    proof: bool


@per_file(list[list[Verdict]])
def verdicts(document: Document) -> list[list[Verdict]]:
    """For each entity of a graph, in order."""
    return [compact(entity, observations_of(entity)) for entity in document.graph.entities]


def compact(entity: Record, observations: Sequence[Observation]) -> list[Verdict]:
    """Judge some of an entity's observations. What is left would be judged the same again."""
    if len(observations) < 2:
        return []
    judge = _Judge(entity)
    proven: dict[int, Verdict] = {}

    def remaining() -> list[Observation]:
        return oldest_first([o for o in observations if o.position not in proven])

    while True:
        proven.update((verdict.position, verdict) for verdict in judge.repeats(remaining()))
        left, known = remaining(), len(proven)
        likely: dict[int, Verdict] = {}
        for first, second in candidate_pairs([observation.text for observation in left]):
            earlier, later = left[first], left[second]
            if earlier.position not in proven and (verdict := judge.pair(earlier, later)):
                (proven if verdict.proof else likely).setdefault(verdict.position, verdict)
        # With some gone, others become neighbours, and common words become rare.
        if len(proven) == known:
            return sorted([*proven.values(), *likely.values()], key=lambda v: v.position)


def explain(verdict: Verdict, text: str, successor: str) -> str:
    if text == successor:
        return "the entity says it again, word for word"
    doubt = "" if verdict.proof else "probably "
    return f"{doubt}{_WORDING[verdict.kind]} the later {quote(successor, 160)}"


class _Judge:
    def __init__(self, entity: Record) -> None:
        self._name = entity.name
        self._sections = Sections(entity)
        self._relations: dict[tuple[str, str], Relation] = {}

    def repeats(self, observations: Sequence[Observation]) -> Iterator[Verdict]:
        """The last copy stays, as it tells what is newest; in a document, the one in its place."""
        kept: dict[str, int] = {}
        for observation in observations:
            new = observation.position
            old = kept.setdefault(observation.text, new)
            if old == new:
                continue
            if self._sections.are_parallel(old, new):
                kept[observation.text] = new
            elif self._sections.are_apart(old, new):
                yield Verdict(new, old, "duplicate", True)
            else:
                kept[observation.text] = new
                yield Verdict(old, new, "duplicate", True)

    def pair(self, earlier: Observation, later: Observation) -> Verdict | None:
        texts = earlier.text, later.text
        if texts not in self._relations:
            self._relations[texts] = relate(*texts, self._name)
        relation, places = self._relations[texts], (earlier.position, later.position)
        if relation.kind == "compatible" or self._sections.are_parallel(*places):
            return None
        proof = (
            relation.proof
            and is_surely_before(earlier, later)
            and not self._sections.are_apart(*places)
        )
        return Verdict(*places, _KINDS[relation.kind], proof)
