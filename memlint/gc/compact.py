"""Which of an entity's observations are repeated, contained or superseded by a later one."""

import re
from collections.abc import Iterator, Sequence
from operator import eq
from typing import Literal

from msgspec import Struct

from memlint.claims import Relation, relate
from memlint.claims.candidates import pair_up
from memlint.claims.sketches import Sketch, sketch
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
_NUMBER = re.compile(r"(\d+)")
_COMPATIBLE = Relation("compatible")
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
    left, freed = list(observations), None
    while freed is None or freed:
        judge.sift(oldest_first(left), freed)
        # With some gone, those filed under the same words may become neighbours.
        freed = {
            key for o in left if o.position in judge.proven for key in judge.sketch(o.text).keys
        }
        left = [o for o in left if o.position not in judge.proven]
    likely = {v.position: v for v in judge.likely if v.successor not in judge.proven}
    return sorted((likely | judge.proven).values(), key=lambda verdict: verdict.position)


def explain(verdict: Verdict, text: str, successor: str) -> str:
    if text == successor:
        return "the entity says it again, word for word"
    doubt = "" if verdict.proof else "probably "
    return f"{doubt}{_WORDING[verdict.kind]} the later {quote(successor, 160)}"


class _Judge:
    def __init__(self, entity: Record) -> None:
        self.proven: dict[int, Verdict] = {}
        self.likely: list[Verdict] = []
        self._name = entity.name
        self._sections = Sections(entity)
        self._sketches: dict[str, Sketch] = {}
        self._relations: dict[tuple[str, str], Relation] = {}
        self._harmless: set[object] = set()

    def sketch(self, text: str) -> Sketch:
        if text not in self._sketches:
            self._sketches[text] = sketch(text, self._name)
        return self._sketches[text]

    def sift(self, ordered: list[Observation], keys: set[int] | None) -> None:
        """Judge the candidate pairs; with `keys`, those that have a side filed under one."""
        self.proven.update((verdict.position, verdict) for verdict in self._repeats(ordered))
        ordered = [o for o in ordered if o.position not in self.proven]
        filed = [self.sketch(observation.text) for observation in ordered]
        wanted = (n for n, s in enumerate(filed) if keys is None or not keys.isdisjoint(s.keys))
        for first, second in pair_up(filed, wanted):
            earlier, later = ordered[first], ordered[second]
            if earlier.position not in self.proven and (verdict := self._pair(earlier, later)):
                if verdict.proof:
                    self.proven[verdict.position] = verdict
                else:
                    self.likely.append(verdict)

    def _repeats(self, observations: Sequence[Observation]) -> Iterator[Verdict]:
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

    def _pair(self, earlier: Observation, later: Observation) -> Verdict | None:
        relation, places = (
            self._relate(earlier.text, later.text),
            (earlier.position, later.position),
        )
        if relation.kind == "compatible" or self._sections.are_parallel(*places):
            return None
        proof = (
            relation.proof
            and is_surely_before(earlier, later)
            and not self._sections.are_apart(*places)
        )
        return Verdict(*places, _KINDS[relation.kind], proof)

    def _relate(self, a: str, b: str) -> Relation:
        """A log repeats one line with other numbers. If one such step is harmless, all are."""
        if (a, b) not in self._relations:
            first, second = _NUMBER.split(a), _NUMBER.split(b)
            step = first[::2] == second[::2] and (*first[::2], *map(eq, first, second))
            if step in self._harmless:
                return _COMPATIBLE
            self._relations[a, b] = relate(a, b, self._name)
            if step and a != b and self._relations[a, b].kind == "compatible":
                self._harmless.add(step)
        return self._relations[a, b]
