"""One measure given two values, in statements whose words are the same but stand otherwise."""

from memlint.claims import lexicon
from memlint.claims.literals import differ, is_numbering
from memlint.claims.parts import UNASSERTED, Part
from memlint.claims.reading import Reading
from memlint.claims.relation import Slot
from memlint.claims.values import QUANTITIES

_KINDS = QUANTITIES | {"time", "weekday", "ordinal"}
_LEAST_SHARED = 2


def changed_measure(a: Reading, b: Reading, given: frozenset[str]) -> Slot | None:
    if a.date or b.date or a.key or b.key or not (a.claims and b.claims):
        return None
    only_a, only_b = _own_parts(a, b, given), _own_parts(b, a, given)
    old, new = ([part for part in own if part.term.kind in _KINDS] for own in (only_a, only_b))
    if len(old) != 1 or len(new) != 1 or old[0].term.kind != new[0].term.kind:
        return None
    shared = (_meanings(a) & _meanings(b)) - lexicon.LIGHT
    if not differ(old[0].term, new[0].term) or len(shared) + bool(given) < _LEAST_SHARED:
        return None
    if not (_gives_setting(a, old[0]) and _gives_setting(b, new[0])):
        return None
    if old[0].term.kind == "number" and _counted(old[0]).isdisjoint(_counted(new[0])):
        return None
    rest_a, rest_b = ([p for p in own if p not in old + new] for own in (only_a, only_b))
    if _verbs_differ(a, b, rest_a) or _verbs_differ(b, a, rest_b):
        return None
    if (rest_a and rest_b) or 2 * len(rest_a + rest_b) > len(shared):
        return None
    if any(_narrows(part, shared) for part in rest_a + rest_b) or _bounds(a) != _bounds(b):
        return None
    return Slot(old[0].term.kind, old[0].term.text, new[0].term.text)


def _meanings(reading: Reading) -> frozenset[str]:
    return frozenset().union(*(clause.meanings for clause in reading.claims))


def _own_parts(mine: Reading, other: Reading, given: frozenset[str]) -> list[Part]:
    """What one side has alone, less the words that only say that a measure is given."""
    known = other.meanings | given
    return [
        part
        for clause in mine.claims
        for part in clause.parts
        if part.meaning not in known
        and part.zone not in UNASSERTED
        and not (part.is_light or part.term.stem in lexicon.MEASURING or part.term.role == "bound")
        and not (clause.aside and part.term.role == "word")
        and not (part.term.role == "sequence" and part.after.amount)
    ]


def _gives_setting(reading: Reading, part: Part) -> bool:
    clause = next(clause for clause in reading.claims if part in clause.parts)
    if clause.negated or clause.aside or clause.says(lexicon.ADDITIONS) or part.is_listed:
        return False
    if is_numbering(part.before, part.term) or part.before.exact in ("a", "an"):
        return False
    is_limit = part.after.exact == "per" or any(p.term.role == "bound" for p in clause.parts)
    is_many = clause.verb_in(lexicon.MANY_VALUED - lexicon.MEASURING) and not is_limit
    is_case = part.zone == "case" and part.opener not in ("for", "after")
    if part.term.kind == "weekday":  # "Meets on Monday" is one of several meetings
        return bool(clause.zone("subject")) and not is_many and not is_case
    is_predicate = part.zone != "subject" and bool(clause.verb or clause.has_copula)
    return is_predicate and not is_many and not is_case


def _verbs_differ(mine: Reading, other: Reading, own: list[Part]) -> bool:
    """True of "kept for 30 days" and "rotated every day"."""
    has_own_verb = any(p.zone == "verb" and p in mine.claims[0].parts for p in own)
    verb = other.claims[0].verb
    return has_own_verb and verb is not None and verb.meaning not in mine.meanings | lexicon.LIGHT


def _counted(part: Part) -> set[str]:
    """What a bare number counts or is the version of."""
    return {
        term.meaning
        for term in (part.before, part.after)
        if term.role in ("word", "value", "scope")
    }


def _narrows(part: Part, shared: frozenset[str]) -> bool:
    is_plain_word = part.term.role == "word" and part.zone not in ("subject", "case")
    return not is_plain_word or part.after.meaning in shared or part.opener in lexicon.WHEREABOUTS


def _bounds(reading: Reading) -> set[str]:
    """A floor is no ceiling. A ceiling is what most settings are, whether or not they say so."""
    return {p.meaning for c in reading.claims for p in c.parts if p.term.role == "bound"} - {
        "maximum"
    }
