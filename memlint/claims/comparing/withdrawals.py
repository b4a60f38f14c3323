"""One statement relies on a tool, path or name that the other says is gone."""

from memlint.claims.comparing.literals import NAMES
from memlint.claims.language import lexicon
from memlint.claims.language.parts import Clause, Part
from memlint.claims.language.reading import Reading
from memlint.claims.relation import Slot

_DOUBTS = lexicon.LIMITS | lexicon.WITHDRAWALS


def withdrawn_name(a: Reading, b: Reading, given: frozenset[str]) -> Slot | None:
    """`Dependencies are managed with Poetry`, and `Poetry is gone. Run uv sync.`"""
    for user, notice in ((a, b), (b, a)):
        for clause in notice.clauses:
            name = _withdrawn(clause) if notice.category != "plan" else None
            if name and clause.verb and _relies_on(user, name):
                known = user.meanings | given
                if all(p.meaning in known for p in _limits(notice, clause, name)):
                    sides = name.term.text, f"{name.term.text} {clause.verb.text}"
                    return Slot("state", *(sides if user is a else sides[::-1]))
    return None


def _withdrawn(clause: Clause) -> Part | None:
    if clause.negated or not clause.verb or clause.verb.exact not in lexicon.WITHDRAWALS:
        return None
    named = clause.zone("rejected") or clause.zone("subject") or clause.zone("object")
    named = [part for part in named if part.term.stem not in lexicon.GENERIC]
    is_name = len(named) == 1 and named[0].term.kind in NAMES | lexicon.RIVAL_KINDS
    is_habit = clause.says(("is", "are")) and clause.verb.exact != "gone"
    return named[0] if is_name and not is_habit and not clause.says(lexicon.FUTURE) else None


def _limits(notice: Reading, clause: Clause, name: Part) -> list[Part]:
    """Where it is gone from. What has come in its place is no limit."""
    scopes = [part for c in notice.clauses for part in c.parts if part.term.role == "scope"]
    return scopes + [
        part
        for part in clause.parts
        if part is not name
        and part.zone != "verb"
        and not part.is_light
        and part.opener not in lexicon.RESULTS
    ]


def _relies_on(reading: Reading, name: Part) -> bool:
    if not reading.claims or any(t.role == "negation" or t.exact in _DOUBTS for t in reading.terms):
        return False
    clause = reading.claims[0]
    if clause.is_change or clause.verb_in(lexicon.MANY_VALUED - lexicon.CONVEYING):
        return False
    return any(part.meaning == name.meaning for part in clause.zone("object", "place"))
