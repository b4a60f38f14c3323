"""Which of an entity's observations are repeated, contained or superseded by a later one."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from operator import attrgetter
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
from memlint.memory.spreading import spread

VerdictKind = Literal["duplicate", "contained", "superseded"]
_KINDS: dict[str, VerdictKind] = {
    "duplicate": "duplicate",
    "refines": "contained",
    "conflict": "superseded",
}
_NUMBER = re.compile(r"(\d+)")
_A_SERIES = 50  # steps of one shape, all judged alike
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
    entities = document.graph.entities
    size = sum(len(entity.observations) for entity in entities)
    return spread(_compact_each, entities, list[list[Verdict]], size)


def _compact_each(entities: Sequence[Record]) -> list[list[Verdict]]:
    return [compact(entity, observations_of(entity)) for entity in entities]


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
        self._steps: dict[object, list[Relation]] = {}
        self._unsure: set[int] = set()  # keys of pairs that the lines around them hold apart
        self._keys: set[int] | None = None  # those to look under; None is all

    def sift(self, observations: list[Observation]) -> bool:
        """One round. True if what it removed may have uncovered more."""
        known = len(self.proven)
        self._sections = Sections(observations)
        ordered = oldest_first(observations)
        self.proven.update((verdict.position, verdict) for verdict in self._repeats(ordered))
        ordered = [o for o in ordered if o.position not in self.proven]
        filed = self._sketched([observation.text for observation in ordered])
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
        self._keys = _thinned_keys(filed, gone) | self._unsure
        return bool(self._keys)

    def _sketched(self, texts: list[str]) -> list[Sketch]:
        new = [text for text in texts if text not in self._sketches]
        made = spread(lambda part: [sketch(t, self._name) for t in part], new, list[Sketch])
        self._sketches.update(zip(new, made, strict=True))
        return [self._sketches[text] for text in texts]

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
        relation = self._relate(earlier.text, later.text)
        places = earlier.position, later.position
        if relation.kind == "compatible" or self._sections.are_parallel(*places):
            return
        is_sure = is_surely_before(earlier, later) and not self._sections.are_apart(*places)
        if relation.kind == "conflict" and self._sections.may_change_subject(*places, self._name):
            self._unsure.update(self._sketches[earlier.text].keys)
            is_sure = False
        verdict = Verdict(*places, _KINDS[relation.kind], relation.proof and is_sure)
        if verdict.proof:
            self.proven[verdict.position] = verdict
        else:
            self.likely.append(verdict)

    def _relate(self, a: str, b: str) -> Relation:
        """A log repeats one line with other numbers, and one step of it is like the next.

        One harmless step speaks for the rest. It takes a whole series to speak for a removal.
        """
        if (a, b) not in self._relations:
            step = _step(a, b)
            known = self._steps.setdefault(step, []) if step else []
            if known and (known[-1].kind == "compatible" or _is_series(known)):
                return known[-1]
            known.append(relate(a, b, self._name))
            self._relations[a, b] = known[-1]
        return self._relations[a, b]


def _step(a: str, b: str) -> tuple[object, ...] | None:
    """For two texts that differ in numbers only: their words, and which way each number went."""
    first, second = _NUMBER.split(a), _NUMBER.split(b)
    if a == b or first[::2] != second[::2]:
        return None
    numbers = zip(first[1::2], second[1::2], strict=True)
    return *first[::2], *((x == y, (len(x), x) < (len(y), y)) for x, y in numbers)


def _is_series(known: list[Relation]) -> bool:
    return len(known) == _A_SERIES and all(r.kind == "conflict" and r.proof for r in known)


def _thinned_keys(filed: list[Sketch], gone: list[Sketch]) -> set[int]:
    """Keys that were too common for all their texts to be paired, and now give new pairs."""
    if len(filed) <= RARE:
        return set()
    lost = Counter(chain.from_iterable(each.keys for each in gone))
    had = Counter(filter(lost.__contains__, chain.from_iterable(each.keys for each in filed)))
    return {k for k, n in had.items() if n > RARE and (n - lost[k] <= RARE or k >= SKELETON)}
