"""One measure given two values, in statements whose words are the same but stand otherwise."""

from memlint.claims import lexicon
from memlint.claims.literals import differ, is_numbering
from memlint.claims.parts import UNASSERTED, Clause, Part
from memlint.claims.reading import Reading
from memlint.claims.relation import Slot
from memlint.claims.values import QUANTITIES

_KINDS = QUANTITIES | {"time", "weekday", "ordinal"}
_LEAST_SHARED = 2


def changed_measure(a: Reading, b: Reading, given: frozenset[str]) -> Slot | None:
    if a.date or b.date or a.key or b.key:
        return None
    mine, theirs = _own_measure(a, b), _own_measure(b, a)
    if not (mine and theirs):
        return None
    (first, old), (second, new) = mine, theirs
    if old.term.kind != new.term.kind or not differ(old.term, new.term):
        return None
    if (
        old.term.kind == "number"
        and _counted(old).isdisjoint(_counted(new))
        and not (_is_bounded(first) and _is_bounded(second))
    ):
        return None
    shared = (_frame(a, first).keys() & _frame(b, second).keys()) - lexicon.MEASURING
    rest_a, rest_b = _rest(a, first, b.meanings | given), _rest(b, second, a.meanings | given)
    rest = [part for part in rest_a + rest_b if part not in (old, new)]
    if (
        len(shared) + bool(given) < max(_LEAST_SHARED, 2 * len(rest))
        or min(len(rest_a), len(rest_b)) > 1
    ):
        return None
    if any(_narrows(part, shared) for part in rest) or _floor(first) != _floor(second):
        return None
    if _verbs_differ(first, second, rest):
        return None
    return Slot(old.term.kind, old.term.text, new.term.text)


def _own_measure(mine: Reading, other: Reading) -> tuple[Clause, Part] | None:
    """The one measure that only this side has, if it is given as a setting."""
    found = [
        (clause, part)
        for clause in mine.claims
        for part in clause.parts
        if part.term.kind in _KINDS and part.meaning not in other.meanings
    ]
    return found[0] if len(found) == 1 and _gives_setting(*found[0]) else None


def _gives_setting(clause: Clause, part: Part) -> bool:
    if clause.negated or clause.aside or clause.says(lexicon.ADDITIONS) or part.is_listed:
        return False
    if is_numbering(part.before, part.term) or part.before.exact in ("a", "an"):
        return False
    is_limit = part.after.exact == "per" or _is_bounded(clause)
    is_many = clause.verb_in(lexicon.MANY_VALUED - lexicon.MEASURING) and not is_limit
    if (
        is_many
        or part.zone in UNASSERTED
        or (part.zone == "case" and part.opener not in ("for", "after"))
    ):
        return False
    if part.term.kind == "weekday":  # "Meets on Monday" is one of several meetings
        return bool(clause.zone("subject"))
    return part.zone != "subject" and bool(clause.verb or clause.has_copula)


def _is_bounded(clause: Clause) -> bool:
    return clause.verb_in(lexicon.SETTING_VERBS) or any(
        p.term.role == "bound" for p in clause.parts
    )


def _frame(reading: Reading, clause: Clause) -> dict[str, Part]:
    """The words that say what is measured: the clause's own, and the opening's subject and case."""
    zones = () if clause.zone("subject") else ("subject", "case")
    lent = [p for c in reading.clauses for p in c.parts if p.term.role == "scope"]
    parts = [*lent, *reading.clauses[0].zone(*zones), *clause.parts]
    return {p.meaning: p for p in parts if not p.is_light and p.zone not in UNASSERTED}


def _rest(reading: Reading, clause: Clause, known: frozenset[str]) -> list[Part]:
    """What one side has alone, less the words that only say that a measure is given."""
    return [
        part
        for meaning, part in _frame(reading, clause).items()
        if meaning not in known
        and (
            part.term.kind in _KINDS
            or not (part.term.stem in lexicon.MEASURING or part.term.role == "bound")
        )
        and not (part.term.role == "sequence" and part.after.amount)
    ]


def _verbs_differ(a: Clause, b: Clause, rest: list[Part]) -> bool:
    """True of "kept for 30 days" and "rotated every day"."""
    has_own_verb = any(part.zone == "verb" for part in rest)
    return has_own_verb and all(c.verb and not c.verb_in(lexicon.LIGHT) for c in (a, b))


def _counted(part: Part) -> set[str]:
    """What a bare number counts or is the version of."""
    return {t.meaning for t in (part.before, part.after) if t.role in ("word", "value", "scope")}


def _narrows(part: Part, shared: set[str]) -> bool:
    is_plain_word = part.term.role == "word" and part.zone not in ("subject", "case")
    return not is_plain_word or part.after.meaning in shared or part.opener in lexicon.WHEREABOUTS


def _floor(clause: Clause) -> bool:
    """A floor is no ceiling. A ceiling is what most settings are, whether or not they say so."""
    return any(part.meaning == "minimum" for part in clause.parts)
