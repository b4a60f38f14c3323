"""Statements that differ as a conflict does, in wording that leaves room for both."""

from memlint.claims.language import lexicon
from memlint.claims.language.reading import Reading
from memlint.claims.language.terms import CONTENT
from memlint.claims.language.values import QUANTITIES
from memlint.claims.relation import Slot

_OTHERWISE = lexicon.EXCEPTIONS | {"outside"}


def leave_room(a: Reading, b: Reading, slot: Slot) -> bool:
    mine, theirs = _case_after(a, slot.a), _case_after(b, slot.b)
    if mine and theirs and mine.isdisjoint(theirs):
        return True
    if (a.terms[0].exact in _OTHERWISE) != (b.terms[0].exact in _OTHERWISE):
        return True  # "During business hours," and "Outside business hours,"
    if slot.kind in ("state", "polarity") and all(r.terms[0].amount is not None for r in (a, b)):
        return True  # "Four checks are failing" and "Four checks are passing"
    if slot.kind in ("time", "date") and all(map(_tells_when_done, (a, b))):
        return True
    if slot.kind in QUANTITIES and (_bounds(a, b) or _bounds(b, a)):
        return True
    return _are_steps(a, b) or all(_is_one_of_several(r) or _is_option(r) for r in (a, b))


def _tells_when_done(reading: Reading) -> bool:
    """`Status: completed (8:04 PM)` is said of one piece of work among many."""
    states = {term.meaning for term in reading.terms if term.kind == "state"}
    return bool(states - lexicon.OPEN_STATES) and not reading.clauses[0].zone("subject")


def _case_after(reading: Reading, value: str) -> set[str]:
    """The one word in brackets of "3 (uploads)"."""
    terms = reading.terms
    return {
        word.meaning
        for term, opening, word, closing in zip(
            terms, *(terms[n:] for n in (1, 2, 3)), strict=False
        )
        if (term.text, opening.text, closing.text) == (value, "(", ")") and word.role == "word"
    }


def _bounds(limit: Reading, other: Reading) -> bool:
    """A limit is one thing, and a default or a reading under it another."""
    mine, theirs = ({part.term.role for part in r.clauses[0].parts} for r in (limit, other))
    is_reading = limit.category == "rule" and other.clauses[0].says(("currently",))
    is_default = "default" in other.clauses[0].meanings - limit.meanings
    return "bound" in mine - theirs and (is_reading or is_default)


def _are_steps(a: Reading, b: Reading) -> bool:
    """`Raised it from 5 to 10`, then `Raised it from 10 to 20`."""
    first, second = a.clauses[0], b.clauses[0]
    return first.is_change and bool(first.rejected and second.rejected & first.meanings)


def _is_one_of_several(reading: Reading) -> bool:
    """True of "Another limit is 5" and "Tested version: 18"; false of "the tested version"."""
    opening = (reading.key or reading.clauses[0].terms)[0]
    subject = [term for term in reading.subject_of(reading.clauses[0]) if term.role in CONTENT]
    if opening.code or any(t.role == "bound" or t.exact in lexicon.SINGLING for t in subject):
        return False
    if opening.exact in lexicon.ANY_ONE:
        return bool(subject)
    is_sorting = opening.exact.endswith("ed") and opening.exact not in lexicon.CHOSEN
    is_sort = is_sorting and len(subject) == 2 and subject[1].stem in lexicon.SORTED
    return is_sort and reading.clauses[0].verb is None


def _is_option(reading: Reading) -> bool:
    """Who can enable a thing can disable it too."""
    clause = reading.clauses[0]
    can = clause.says(("can", "may")) and all(term.role != "negation" for term in clause.terms)
    return can and clause.verb is not None and clause.verb.meaning in lexicon.OPPOSED
