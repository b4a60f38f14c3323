"""Proofs that a later statement ends the wait or the fault that an earlier one reports."""

from memlint.claims.language import lexicon
from memlint.claims.language.parts import Clause
from memlint.claims.language.reading import Reading
from memlint.claims.proofs.wording import limits

_ENDING = ("no longer", "now", "was", "were")
_BLOCKED = lexicon.stem("blocked")


def ends_state(a: Reading, b: Reading) -> bool:
    if len(a.clauses) != 1 or a.clauses[0].negated or a.clauses[0].says(("and", "or", ",")):
        return False
    if any(term.kind == "weekday" for term in a.terms):
        return False  # "blocked on Fridays" is a rule, and no wait
    scopes = {term.exact for term in a.terms if term.role == "scope"}
    if any(limits(t) and t.exact not in _ENDING and t.exact not in scopes for t in b.terms):
        return False
    if any(not clause.negated and clause.meanings & lexicon.OPEN_STATES for clause in b.clauses):
        return False
    return _unblocks(a, b) or _closes(a, b)


def _unblocks(a: Reading, b: Reading) -> bool:
    """`Blocked on the review`, then `Review passed, no longer blocked`."""
    waits = a.meanings & lexicon.WAITING
    clears = [c for c in b.claims if (c.negated and waits & c.meanings) or c.says(("unblocked",))]
    if _BLOCKED in waits and not a.clauses[0].zone("subject") and not a.key and _opens_unblocked(b):
        cause = b.meanings - waits - {lexicon.stem("unblocked")}
        return not cause or not cause.isdisjoint(a.meanings)  # or it may be another blocker's end
    cleared = {part.meaning for c in clears for part in c.parts if part.term.kind != "state"}
    return bool(waits and clears) and cleared <= a.meanings and a.meanings - waits <= b.meanings


def _opens_unblocked(b: Reading) -> bool:
    words = " ".join(term.exact for term in b.terms[:3]) + " ."
    return words.startswith(
        tuple(f"{said} {mark}" for said in ("unblocked", "no longer blocked") for mark in ".,;:")
    )


def _closes(a: Reading, b: Reading) -> bool:
    """`The build is failing`, then `The build is passing`. "Approved" would end no failure."""
    old, new = a.clauses[0], b.clauses[0]
    if new.negated or not all(clause.aside for clause in b.clauses[1:]):
        return False
    if any(term.role == "pronoun" for term in new.terms[1:]):
        return False  # "Working on it"
    if new.says(lexicon.PURPOSES) != old.says(lexicon.PURPOSES):
        return False  # "closed from outside"
    if any(clause.verb and clause.verb.kind != "state" for clause in (old, new)):
        return False  # "Accepts status open"
    if (_state(old), _state(new)) not in lexicon.ENDINGS:
        return False
    mine, theirs = _matter(a, old), _matter(b, new)
    if _state(old) in lexicon.WAITING and old.zone("subject") and not new.zone("place", "case"):
        mine = [matter for matter in mine if matter[0] == "subject"]  # less what it waited for
    return mine == theirs


def _state(clause: Clause) -> str:
    states = [part for part in clause.parts if part.term.kind == "state"]
    is_predicate = (
        len(states) == 1 and states[0].zone != "subject" and states[0].after.role != "word"
    )
    return states[0].meaning if is_predicate else ""


def _matter(reading: Reading, clause: Clause) -> list[tuple[str, str]]:
    """What the state is said of, and where. How it ended is no part of that."""
    parts = [p for p in clause.parts if p.term.kind != "state"]
    how = next((at for at, part in enumerate(parts) if part.opener == "by"), len(parts))
    if _state(clause) in lexicon.OPEN_STATES or clause.says(("done",)):  # "is done by card"
        how = len(parts)
    key = [("subject", term.exact) for term in reading.key]
    return key + [(part.opener or part.zone, part.term.exact) for part in parts[:how]]
