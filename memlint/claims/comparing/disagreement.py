"""Finding the place where two statements cannot both hold."""

from itertools import dropwhile

from memlint.claims.comparing.foreign import foreign_conflict
from memlint.claims.comparing.frames import Frames, Side
from memlint.claims.comparing.polarity import flipped_polarity
from memlint.claims.comparing.slots import rival_values
from memlint.claims.language import lexicon
from memlint.claims.language.parts import Clause
from memlint.claims.language.reading import Reading
from memlint.claims.relation import Slot


def find_conflict(a: Reading, b: Reading, given: frozenset[str]) -> Slot | None:
    if not (a.claims and b.claims) or _keys_differ(a, b, given):
        return None
    if a.is_foreign or b.is_foreign:
        return foreign_conflict(a, b)
    theirs = _open_claims(b, a)
    for first in _open_claims(a, b):
        for second in theirs:
            if (first.opens and second.opens) or not first.clause.meanings.isdisjoint(
                second.clause.meanings
            ):
                frames = Frames(first, second, given)
                if (
                    slot := flipped_polarity(frames)
                    or _choice(frames)
                    or _order(frames)
                    or rival_values(frames)
                ):
                    return slot
    return None


def _open_claims(mine: Reading, other: Reading) -> list[Side]:
    """The claims that the other statement does not make too."""
    settled = {_gist(clause) for clause in other.claims}
    return [Side(mine, clause) for clause in mine.claims if _gist(clause) not in settled]


def _gist(clause: Clause) -> tuple[bool, tuple[str, ...]]:
    return clause.negated, tuple(part.meaning for part in clause.parts)


def _keys_differ(a: Reading, b: Reading, given: frozenset[str]) -> bool:
    for mine, other in ((a, b), (b, a)):
        for term in mine.key:
            is_own = term.meaning not in other.meanings and term.meaning not in given
            if is_own and term.stem not in lexicon.LIGHT and (other.key or term.role != "word"):
                return True
    return False


def _choice(frames: Frames) -> Slot | None:
    """One side picks what the other turns down."""
    a, b = frames.a.clause, frames.b.clause
    if a.negated or b.negated:
        return None
    for mine, theirs in ((a, b), (b, a)):
        turned_down = theirs.rejected - theirs.meanings
        if not turned_down or not turned_down <= mine.meanings:
            continue
        kept = [part for part in mine.parts if part.meaning in turned_down]
        picked = [
            part
            for part in theirs.zone("object", "place")
            if part.meaning not in mine.meanings
            and not part.is_light
            and (part.opener in lexicon.RESULTS or not theirs.is_change)
        ]
        if mine.rejected and mine.rejected.isdisjoint(theirs.meanings):
            continue  # "Rust over Go" and "Go over Java"
        if not picked or any(part.zone == "case" for part in kept):
            continue
        verbs = mine.zone("verb") + theirs.zone("verb") if theirs.is_change or frames.shared else []
        if frames.agree(picked + kept + verbs):
            old, new = kept[0].term.text, picked[0].term.text
            return Slot("choice", old, new) if mine is a else Slot("choice", new, old)
    return None


def _order(frames: Frames) -> Slot | None:
    """The same two steps, the other way round."""
    a, b = frames.a.clause, frames.b.clause
    if a.negated or b.negated or not (first := _steps(a)) or not (second := _steps(b)):
        return None
    if first != second[::-1] or not all(first):
        return None
    early_a = next(part for part in a.parts if part.meaning in first[0])
    early_b = next(part for part in b.parts if part.meaning in second[0])
    return Slot("order", f"{early_a.term.text} first", f"{early_b.term.text} first")


def _steps(clause: Clause) -> tuple[set[str], set[str]] | None:
    """The words of what comes first, and of what comes after it."""
    links = [part.meaning for part in clause.parts if part.term.role == "sequence"]
    if len(links) != 1:
        return None
    parts = [part for part in clause.parts if part.term.role != "sequence" and not part.is_light]
    if clause.terms[0].role in ("condition", "preposition"):  # "When rotating keys," is no step
        parts = list(dropwhile(lambda part: part.opener == clause.terms[0].meaning, parts))
    main = {part.meaning for part in parts if part.opener != links[0]}
    other = {part.meaning for part in parts if part.opener == links[0]}
    return (main - other, other - main) if links[0] == "before" else (other - main, main - other)
