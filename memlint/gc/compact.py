"""Which of an entity's observations are repeated, contained or superseded by a later one."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from operator import attrgetter, eq
from typing import Literal

from msgspec import Struct

from memlint.claims import Relation, relate
from memlint.claims.candidates import RARE, pair_up
from memlint.claims.sketches import SKELETON, Sketch, sketch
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
    judge = _Judge(entity.name)
    left = list(observations)
    while judge.sift(left):
        left = [o for o in left if o.position not in judge.proven]
    likely = {v.position: v for v in judge.likely if v.successor not in judge.proven}
    return sorted((likely | judge.proven).values(), key=lambda verdict: verdict.position)


def explain(verdict: Verdict, text: str, successor: str) -> str:
    if text == successor:
        return "the entity says it again, word for word"
    doubt = "" if verdict.proof else "probably "
    return f"{doubt}{_WORDING[verdict.kind]} the later {quote(successor, 160)}"


class _Judge:
    def __init__(self, name: str) -> None:
        self.proven: dict[int, Verdict] = {}
        self.likely: list[Verdict] = []
        self._name = name
        self._sections = Sections([])
        self._sketches: dict[str, Sketch] = {}
        self._relations: dict[tuple[str, str], Relation] = {}
        self._harmless: set[object] = set()
        self._keys: set[int] | None = None  # those to look under; None is all

    def sift(self, observations: list[Observation]) -> bool:
        """One round. True if what it removed may have uncovered more."""
        known = len(self.proven)
        self._sections = Sections(observations)
        ordered = oldest_first(observations)
        self.proven.update((verdict.position, verdict) for verdict in self._repeats(ordered))
        ordered = [o for o in ordered if o.position not in self.proven]
        filed = [self._sketch(observation.text) for observation in ordered]
        keys = self._keys
        wanted = (n for n, s in enumerate(filed) if keys is None or not keys.isdisjoint(s.keys))
        for first, second in pair_up(filed, wanted):
            self._weigh(ordered[first], ordered[second])
        if len(self.proven) == known:
            return False
        if self._sections.headings or ordered != sorted(ordered, key=attrgetter("position")):
            self._keys = None  # what stood between two lines, or dated them, may be gone
            return True
        gone = [each for o, each in zip(ordered, filed, strict=True) if o.position in self.proven]
        self._keys = _thinned_keys(filed, gone)
        return bool(self._keys)

    def _sketch(self, text: str) -> Sketch:
        if text not in self._sketches:
            self._sketches[text] = sketch(text, self._name)
        return self._sketches[text]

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

    def _weigh(self, earlier: Observation, later: Observation) -> None:
        if earlier.position in self.proven:
            return
        relation, places = (
            self._relate(earlier.text, later.text),
            (earlier.position, later.position),
        )
        if relation.kind == "compatible" or self._sections.are_parallel(*places):
            return
        is_sure = is_surely_before(earlier, later) and not self._sections.are_apart(*places)
        verdict = Verdict(*places, _KINDS[relation.kind], relation.proof and is_sure)
        if verdict.proof:
            self.proven[verdict.position] = verdict
        else:
            self.likely.append(verdict)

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


def _thinned_keys(filed: list[Sketch], gone: list[Sketch]) -> set[int]:
    """Keys that were too common for all their texts to be paired, and now give new pairs."""
    if len(filed) <= RARE:
        return set()
    lost = Counter(chain.from_iterable(each.keys for each in gone))
    had = Counter(filter(lost.__contains__, chain.from_iterable(each.keys for each in filed)))
    return {k for k, n in had.items() if n > RARE and (n - lost[k] <= RARE or k >= SKELETON)}
