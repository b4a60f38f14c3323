"""One statement says that a matter is open, and the other that it is over."""

from itertools import product
from typing import NamedTuple

from memlint.claims.language import lexicon
from memlint.claims.language.parts import Clause, Part
from memlint.claims.language.reading import Reading
from memlint.claims.relation import Slot

_IN_FORCE = frozenset(map(lexicon.meaning, ("enable", "active")))


class _Outcome(NamedTuple):
    state: str
    word: str
    matter: set[str]
    """What it is said of. Empty where the page's title or the entity tells."""
    remarks: list[Part]


def changed_outcome(a: Reading, b: Reading, given: frozenset[str]) -> Slot | None:
    """`CSV export is not supported yet`, and `CSV export shipped in the reports tab`."""
    if a.is_foreign or b.is_foreign:
        return None
    for mine, theirs in product(_outcomes(a), _outcomes(b)):
        if _ends(mine, theirs, given) or _ends(theirs, mine, given):
            return Slot("state", mine.word, theirs.word)
    return None


def _ends(before: _Outcome, after: _Outcome, given: frozenset[str]) -> bool:
    if (before.state, after.state) not in lexicon.ENDINGS:
        return False
    if before.matter - given != after.matter - given or not (before.matter or given):
        return False
    mine, theirs = (
        [part for part in own.remarks if all(part.meaning != p.meaning for p in other.remarks)]
        for own, other in ((before, after), (after, before))
    )
    if before.state in (*lexicon.WAITING, "in effect"):
        mine = []  # what it waits for, or what it is in force for
    return not (mine and theirs) and not any(map(_names_case, mine + theirs))


def _names_case(part: Part) -> bool:
    return part.term.role == "scope" or part.zone == "case" or part.term.kind == "name"


def _outcomes(reading: Reading) -> list[_Outcome]:
    key = {term.meaning for term in reading.key} - lexicon.STATUS
    if key == {lexicon.meaning("todo")} and reading.clauses:
        parts = reading.clauses[0].parts
        task = {part.meaning for part in parts if part.zone != "verb" and not part.is_light}
        return [_Outcome("not started", reading.key[0].text, task, [])]
    found = []
    for clause in reading.claims[:2]:
        state, part = _state(clause)
        if part and not clause.aside:
            at = clause.parts.index(part)
            matter = {p.meaning for p in clause.parts[:at] if _names_matter(p, clause)}
            if clause is not reading.clauses[0] and not matter:
                matter = {p.meaning for p in reading.clauses[0].zone("subject") if not p.is_light}
            word = " ".join(t.text for t in clause.terms if t.role == "negation" or t is part.term)
            found.append(_Outcome(state, word, key | matter, clause.parts[at + 1 :]))
    return found


def _names_matter(part: Part, clause: Clause) -> bool:
    is_deed = part.zone == "verb" and clause.has_copula  # "is written and merged"
    return not (part.is_light or is_deed or part.term.exact.endswith("ly"))


def _state(clause: Clause) -> tuple[str, Part | None]:
    """The state that a clause is in, and the word that says so."""
    verb = next(iter(clause.zone("verb")), None)
    if clause.negated:
        return "not started", verb if clause.says(("yet",)) else None
    for part in clause.zone("verb", "object"):
        if part.term.kind == "state" and part.after.role not in ("word", "article", "value"):
            return part.meaning, part
    if clause.is_retirement:
        return "no longer there", verb
    if verb and verb.meaning in _IN_FORCE:
        return "in effect", verb
    return "still there", clause.parts[0] if clause.says(("still", "actively")) else None
