"""Searching all of memory for statements that repeat or contradict one another."""

from bisect import bisect_right
from collections.abc import Collection, Iterator, Sequence
from hashlib import blake2b
from itertools import accumulate, chain
from pathlib import PurePosixPath

from msgspec import msgpack
from msgspec.structs import replace

from memlint.claims.candidates import look_up, pair_up
from memlint.claims.extraction import statements
from memlint.claims.reach import Reach
from memlint.claims.sentences import sentence_spans
from memlint.claims.sketches import Sketch, sketch
from memlint.claims.statement import Located, Match, Pair, Statement, Verdict
from memlint.memory.document import Document
from memlint.memory.extract import per_file
from memlint.memory.memory import Memory
from memlint.model.kinds import Kind, Tier


def _sketch(statement: Statement) -> Sketch:
    return sketch(statement.text, statement.context[-1] if statement.context else "")


@per_file(list[Sketch])
def _sketches(document: Document) -> list[Sketch]:
    return list(map(_sketch, statements(document)))


class _Catalogue:
    """The statements of many files, numbered through. Skills come last."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self.documents = sorted(documents, key=_is_skill)
        _sketches.prepare(self.documents)
        statements.prepare(self.documents)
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


class _Judge:
    """Remembers the candidates that proved unrelated, so that an edit costs only its own pairs."""

    def __init__(self, memory: Memory) -> None:
        self._cache = memory.cache
        self._keeps_all = bool(memory.project.named)
        self._before = memory.cache.load("unrelated", set[bytes]) or set()
        self._now: set[bytes] = set()

    def __call__(self, a: Statement, b: Statement, same_page: bool) -> Verdict | None:
        from memlint.claims.subjects import judge  # most edits have no candidate to judge

        sides = [(s.text, s.context, s.leads, s.entity) for s in (a, b)]
        key = blake2b(msgpack.encode((sides, same_page)), digest_size=8).digest()
        verdict = None if key in self._before else judge(a, b, same_page)
        if verdict is None:
            self._now.add(key)
        return verdict

    def save(self) -> None:
        if not self._now <= self._before:
            kept = self._now | self._before if self._keeps_all else self._now
            self._cache.save("unrelated", kept)


def _is_skill(document: Document) -> bool:
    return document.store.tier is Tier.SKILLS


def find_pairs(memory: Memory, documents: Sequence[Document]) -> Iterator[Pair]:
    """The related statements of these files, with at least one side in a judged file."""
    catalogue, reach, judged = _Catalogue(documents), Reach(memory), _Judge(memory)
    wanted = catalogue.numbers(memory.judged)
    for i, j in pair_up(catalogue.sketches, wanted, apart=catalogue.first_skill):
        a, b = catalogue[i], catalogue[j]
        if a.statement.date and b.statement.date and b.statement.date < a.statement.date:
            a, b = b, a
        if verdict := _verdict(a, b, reach, judged):
            yield Pair(a, b, verdict)
    judged.save()


def _verdict(a: Located, b: Located, reach: Reach, judged: _Judge) -> Verdict | None:
    first, second = a.statement, b.statement
    same_file = a.document is b.document
    if (same_file and first.entity != second.entity) or not reach.meet(a.document, b.document):
        return None
    if _summarises(a, b) or _summarises(b, a):
        first = replace(first, context=second.context)
    verdict = judged(first, second, same_page=same_file and not first.entity and a.entry is b.entry)
    if verdict is None or _is_handled(a, b, verdict) or _is_handled(b, a, verdict):
        return None
    slot = verdict.relation.slot
    if same_file and first.entity:  # the graph's own rules speak of repeats and of proofs
        return verdict if slot and slot.kind != "subject" and not verdict.relation.proof else None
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
