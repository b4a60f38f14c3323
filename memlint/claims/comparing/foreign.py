"""Statements in languages whose grammar we do not know: only their literals are compared."""

from memlint.claims.comparing.literals import are_alike, differ, is_numbering
from memlint.claims.language import lexicon
from memlint.claims.language.reading import Reading
from memlint.claims.language.terms import Term
from memlint.claims.relation import Slot

_LEAST_SHARED = 3


def foreign_conflict(a: Reading, b: Reading) -> Slot | None:
    """The same words, but for one measure, one rival tool or one "not"."""
    if a.date != b.date or any(t.exact in lexicon.FOREIGN_MANY for t in a.terms + b.terms):
        return None
    return _dispute(_words(a), _words(b)) or _dispute(_opening(a), _opening(b))


def _opening(reading: Reading) -> list[Term]:
    """The words up to the pause after the first literal. What follows mostly gives a reason."""
    terms = [term for term in reading.terms if term.exact not in lexicon.FOREIGN_IDLE]
    first = next((at for at, term in enumerate(terms) if term.role == "value"), len(terms))
    end = next((at for at in range(first, len(terms)) if terms[at].text in ",;"), len(terms))
    return [term for term in terms[:end] if term.role != "mark"]


def _dispute(first: list[Term], second: list[Term]) -> Slot | None:
    from rapidfuzz.distance import Postfix, Prefix

    mine, theirs = [t.meaning for t in first], [t.meaning for t in second]
    start = Prefix.similarity(mine, theirs)
    end = Postfix.similarity(mine[start:], theirs[start:])
    old, new = first[start : len(first) - end], second[start : len(second) - end]
    if start + end < _LEAST_SHARED:
        return None
    if [term.role for term in old + new] == ["negation"]:
        return Slot(
            "polarity", *(" ".join(t.text for t in side) or "affirmed" for side in (old, new))
        )
    if len(old) == len(new) == 1 and start and _are_rivals(first[start - 1], old[0], new[0]):
        return Slot(old[0].kind, old[0].text, new[0].text)
    return None


def _are_rivals(before: Term, old: Term, new: Term) -> bool:
    is_value = (
        old.amount is not None or old.kind in lexicon.RIVAL_KINDS or old.kind in ("number", "time")
    )
    is_alike = old.kind == new.kind and are_alike(old, new)
    return is_value and is_alike and differ(old, new) and not is_numbering(before, old)


def holds_run(whole: Reading, piece: Reading) -> bool:
    """Whether one statement opens with all the words of another, and then pauses or ends."""
    words = [term.exact for term in _words(piece)]
    seen: list[str] = []
    for term in whole.terms:
        if term.role != "mark":
            seen += [term.exact] * (term.exact not in lexicon.FOREIGN_IDLE)
        elif seen == words:
            break
    return seen == words and len(words) >= _LEAST_SHARED


def _words(reading: Reading) -> list[Term]:
    return [t for t in reading.terms if t.role != "mark" and t.exact not in lexicon.FOREIGN_IDLE]
