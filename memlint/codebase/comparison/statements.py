"""Notes' statements beside the repository: those that it contradicts, and those that it repeats."""

import re

from msgspec import Struct

from memlint.codebase.comparison.notes import Note, notes_by_repository
from memlint.codebase.comparison.verdicts import Judge
from memlint.codebase.manifests.manifest import Proof
from memlint.codebase.reading.sentences import read_sentence
from memlint.codebase.reading.stance import Stance
from memlint.codebase.reading.stated import Stated, stated
from memlint.codebase.reading.statement import Claim, Verdict
from memlint.codebase.repositories import Repositories
from memlint.codebase.repository import Repository
from memlint.memory.entry import Entry, entries
from memlint.memory.memory import Memory

_PREFERENCE_TYPES = ("feedback", "user", "preference", "decision", "gotcha")


class Contradicted(Struct, frozen=True):
    note: Note
    claim: Claim
    verdict: Verdict


class Repeated(Struct, frozen=True):
    note: Note
    passage: Stated
    proofs: list[Proof]


class _Case(Struct):
    judge: Judge
    passages: list[tuple[Note, Stated]]


def _cases(memory: Memory) -> list[_Case]:
    return [_case(repo, notes) for repo, notes in memory.shared(notes_by_repository).items()]


def _case(repo: Repository, notes: list[Note]) -> _Case:
    # What a skill says of a stack is, as often as not, about any project but this one.
    notes = [note for note in notes if not note.portable and note.stance is Stance.ASSERTED]
    stated.prepare([note.document for note in notes])
    passages = [(note, passage) for note in notes for passage in stated(note.document)]
    claims = (claim for _, passage in passages for claim in passage.claims)
    return _Case(Judge(repo, claims), passages)


def contradicted(memory: Memory) -> list[Contradicted]:
    return [found for case in memory.shared(_cases) for found in _contradicted(case)]


def _contradicted(case: _Case) -> list[Contradicted]:
    claims = [
        (note, claim, case.judge.verdict(claim, note.bases[0]))
        for note, passage in case.passages
        for claim in passage.claims
        if claim.kind in ("uses", "script", "constant")
    ]
    unknown = {claim.name for _, claim, verdict in claims if claim.kind == "uses" and not verdict}
    dropped = case.judge.stack.dropped(unknown)
    found = []
    for note, claim, known in claims:
        verdict = known or (dropped.get(claim.name) if claim.kind == "uses" else None)
        if verdict and not verdict.confirmed and not _knows_of_rival(note, claim, verdict):
            found.append(Contradicted(note, claim, verdict))
    return found


def _knows_of_rival(note: Note, claim: Claim, verdict: Verdict) -> bool:
    """A passage that names both is comparing them, or offering a choice."""
    around = note.document.text[max(claim.start - 150, 0) : claim.end + 150]
    unless_ruled_out = r"(?<!not )(?<!never )(?<!instead of )(?<!rather than )"
    plain = around.replace("`", "").replace("*", "")
    return bool(verdict.rival and re.search(rf"(?i){unless_ruled_out}\b{verdict.rival}\b", plain))


def repeated(memory: Memory) -> list[Repeated]:
    return [found for case in memory.shared(_cases) for found in _repeated(case)]


def _repeated(case: _Case) -> list[Repeated]:
    found = []
    for note, passage in case.passages:
        proofs = _proofs(case.judge, passage.claims, note.bases[0]) if passage.bare else []
        if proofs and not any(e.covers(passage) and _is_advice(e) for e in entries(note.document)):
            found.append(Repeated(note, passage, proofs))
    return found


def derivable(memory: Memory, sentence: str) -> Proof | None:
    """The line of the repository that already says all that the sentence does."""
    statement = read_sentence(sentence)
    if not statement or not statement.bare:
        return None
    judge = memory.shared(_standing_judge)
    if statement.claims[0].kind == "constant":
        judge = Judge(memory.shared(Repositories).own, statement.claims)
    return next(iter(_proofs(judge, statement.claims, "")), None)


def _standing_judge(memory: Memory) -> Judge:
    return Judge(memory.shared(Repositories).own, ())


def _proofs(judge: Judge, claims: list[Claim], folder: str) -> list[Proof]:
    """One for each claim; none unless all are confirmed."""
    proofs = []
    for claim in claims:
        verdict = judge.verdict(claim, folder)
        if not verdict or not verdict.confirmed:
            return []
        proofs.append(verdict.proof)
    return list(dict.fromkeys(proofs))


def _is_advice(entry: Entry) -> bool:
    return bool(entry.field("reason")) or entry.text("type").casefold() in _PREFERENCE_TYPES
