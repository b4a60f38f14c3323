"""Searching all of memory for statements that repeat or contradict one another."""

from bisect import bisect_right
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import accumulate, chain
from pathlib import PurePosixPath

from msgspec.structs import replace

from memlint.claims.candidates import find_candidates, look_up
from memlint.claims.extraction import statements
from memlint.claims.judging import Question, judge_all
from memlint.claims.reach import Reach
from memlint.claims.sentences import sentence_spans
from memlint.claims.sketches import Sketch, sketch
from memlint.claims.statement import Located, Match, Pair, Statement, Verdict
from memlint.claims.trail import Trail
from memlint.memory.document import Document
from memlint.memory.extract import per_file
from memlint.memory.memory import Memory
from memlint.model.kinds import Kind, Tier
from memlint.state.cache import Cache


def _sketch(statement: Statement) -> Sketch:
    return sketch(statement.text, statement.context[-1] if statement.context else "")


@per_file(list[Sketch])
def _sketches(document: Document) -> list[Sketch]:
    return list(map(_sketch, statements(document)))


class _Catalogue:
    """The statements of many files, numbered through. Skills come last."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self.documents = sorted(documents, key=_is_skill)
        statements.prepare(self.documents)
        _sketches.prepare(self.documents)
        by_document = list(map(_sketches, self.documents))
        self.sketches = list(chain.from_iterable(by_document))
        self.starts = list(accumulate(map(len, by_document), initial=0))
        self.first_skill = self.starts[sum(not _is_skill(d) for d in self.documents)]

    def __getitem__(self, number: int) -> Located:
        at = bisect_right(self.starts, number) - 1
        document = self.documents[at]
        return Located(document, statements(document)[number - self.starts[at]])

    def numbers(self, documents: Collection[Document]) -> Iterator[int]:
        for at, document in enumerate(self.documents):
            if document in documents:
                yield from range(self.starts[at], self.starts[at + 1])


def _is_skill(document: Document) -> bool:
    return document.store.tier is Tier.SKILLS


def find_pairs(memory: Memory, stamps: Mapping[Document, bytes]) -> list[Pair]:
    """The related statements of these files, with at least one side in a judged file."""
    catalogue, reach = _Catalogue(list(stamps)), Reach(memory)
    sketches, wanted = catalogue.sketches, set(catalogue.numbers(memory.judged))
    # A run on named files follows few keys anyway, and would spoil the trail of a whole one.
    cache = Cache(None) if memory.project.named else memory.cache
    trail = Trail(cache, stamps, reach.stamp)
    keys = trail.keys_to_follow(_sketches)
    candidates = find_candidates(sketches, wanted, catalogue.first_skill, keys)
    sides = {(i, j): _by_date(catalogue[i], catalogue[j]) for i, j in candidates.pairs}
    sides = {at: pair for at, pair in sides.items() if _can_meet(*pair, reach)}
    questions = [_question(a, b) for a, b in sides.values()]
    is_whole = keys is None and not memory.project.named
    found = {
        at: Pair(a, b, shown)
        for (at, (a, b)), verdict in zip(
            sides.items(), judge_all(memory.cache, questions, is_whole), strict=True
        )
        if verdict and (shown := _in_place(a, b, verdict, reach))
    }
    shared = (set(sketches[i].keys).intersection(sketches[j].keys) for i, j in found)
    trail.save(candidates.crowded.union(*shared))
    return _without_collectable(list(found.values()))


def _without_collectable(pairs: list[Pair]) -> list[Pair]:
    """The graph's own rules speak of an observation that its entity provably supersedes."""
    within = {p for p in pairs if p.a.document is p.b.document and p.a.statement.entity}
    superseded = {pair.a for pair in within if pair.verdict.relation.proof}
    return [pair for pair in pairs if pair not in within or pair.a not in superseded]


def _by_date(a: Located, b: Located) -> tuple[Located, Located]:
    first, second = a.statement.date, b.statement.date
    return (b, a) if first and second and second < first else (a, b)


def _can_meet(a: Located, b: Located, reach: Reach) -> bool:
    if a.document is b.document:
        return a.statement.entity == b.statement.entity
    return reach.meet(a.document, b.document)


def _question(a: Located, b: Located) -> Question:
    first, second = a.statement, b.statement
    if _summarises(a, b) or _summarises(b, a):
        first = replace(first, context=second.context)
    return first, second, a.document is b.document and not first.entity and a.entry is b.entry


def _in_place(a: Located, b: Located, verdict: Verdict, reach: Reach) -> Verdict | None:
    """What is left of a verdict, given the files that the two statements stand in."""
    first, second = a.statement, b.statement
    same_file = a.document is b.document
    if _is_handled(a, b, verdict) or _is_handled(b, a, verdict):
        return None
    slot = verdict.relation.slot
    if same_file and first.entity:  # the graph's own rules speak of repeats
        return verdict if slot and slot.kind != "subject" else None
    if not slot:
        is_summary = bool(first.target or second.target)
        return (
            None if is_summary or reach.are_for_different_hosts(a.document, b.document) else verdict
        )
    if not same_file and (_is_said_in(a, b.document) or _is_said_in(b, a.document)):
        return None  # two parallel cases, in two copies of one passage
    if reach.is_exception(a.document, b.document):
        return replace(verdict.unproven(), likely=False)
    return verdict


def _is_handled(observation: Located, other: Located, verdict: Verdict) -> bool:
    """gc leaves an observation beside the entry that it was promoted to, or that it contests."""
    if not observation.statement.entity or not (entry := other.entry):
        return False
    if verdict.is_conflict:
        return entry.field("contested-by") is not None
    return entry.text("status") == "provisional"


def _is_said_in(side: Located, document: Document) -> bool:
    return document.kind is not Kind.GRAPH and side.text in _texts(document)


@per_file(frozenset[str])
def _texts(document: Document) -> frozenset[str]:
    return frozenset(statement.text for statement in statements(document))


def _summarises(line: Located, other: Located) -> bool:
    target = line.statement.target
    return bool(target) and PurePosixPath(target).stem == other.document.path.stem


def find_matches(
    documents: Sequence[Document], texts: Sequence[tuple[str, str | None]]
) -> list[list[Match]]:
    """For each text and its subject, the statements that bear on one of its sentences."""
    from memlint.claims.subjects import judge

    catalogue = _Catalogue(documents)
    new = [
        (number, Statement(start, end, " ".join(text[start:end].split()), (subject or "",)))
        for number, (text, subject) in enumerate(texts)
        for start, end in sentence_spans(text)
    ]
    matches: list[list[Match]] = [[] for _ in texts]
    probes = [_sketch(statement) for _, statement in new]
    for probe, held in look_up(probes, catalogue.sketches):
        (number, statement), located = new[probe], catalogue[held]
        if verdict := judge(located.statement, statement):
            matches[number].append(Match(located, statement.text, verdict))
    return matches
