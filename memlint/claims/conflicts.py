"""Finding the place where two statements cannot both hold."""

from memlint.claims import lexicon
from memlint.claims.clauses import Clause, Part
from memlint.claims.containment import is_light
from memlint.claims.frames import Frames
from memlint.claims.reading import Reading
from memlint.claims.relation import Slot
from memlint.claims.slots import changed_literal, rival_values


def find_conflict(a: Reading, b: Reading, given: frozenset[str]) -> Slot | None:
    if not (a.claims and b.claims) or _keys_differ(a, b, given):
        return None
    for first in a.claims:
        if any(first.terms == other.terms for other in b.claims):
            continue
        for second in b.claims:
            if first.meanings.isdisjoint(second.meanings) and not (
                first is a.clauses[0] and second is b.clauses[0]
            ):
                continue
            if any(second.terms == other.terms for other in a.claims):
                continue
            frames = Frames(a, first, b, second, given)
            if (
                slot := _polarity(frames)
                or _choice(frames)
                or _order(frames)
                or rival_values(frames)
            ):
                return slot
    return changed_literal(a, b)


def _keys_differ(a: Reading, b: Reading, given: frozenset[str]) -> bool:
    only_a = [
        t for t in a.key if t.meaning not in b.meanings | given and t.stem not in lexicon.LIGHT
    ]
    only_b = [
        t for t in b.key if t.meaning not in a.meanings | given and t.stem not in lexicon.LIGHT
    ]
    if (only_a and b.key) or (only_b and a.key):
        return True
    return any(term.role != "word" for term in only_a + only_b)


def _polarity(frames: Frames) -> Slot | None:
    a, b = frames.a, frames.b
    if a.aside or b.aside or _is_denied(a, b) == _is_denied(b, a):
        return None
    if any(term.exact in lexicon.SOMETIMES for term in a.terms + b.terms):
        return None
    if a.zone("rejected") or b.zone("rejected"):
        return None
    skipped = [p for c in (a, b) for p in c.zone("verb") if p.term.exact in lexicon.RETIRED]
    only_a, only_b = frames.leftovers(skipped)
    denied, affirmed = (only_a, only_b) if _is_denied(a, b) else (only_b, only_a)
    # A narrower denial is an exception to the rule, and no contradiction.
    if denied and not (len(frames.shared) > 3 and all(_is_incidental(part) for part in denied)):
        return None
    if len(affirmed) > len(frames.shared) or not frames.agree(skipped):
        return None
    if any(part.zone == "verb" or part.term.amount is not None for part in affirmed):
        return None
    if any(p.zone == "place" and p.opener in ("in", "on", "from", "to", "into") for p in affirmed):
        return None
    return Slot("polarity", _stance(a), _stance(b)) if frames.shared else None


def _is_incidental(part: Part) -> bool:
    return part.zone == "object" and part.term.role == "word" and part.term.exact.endswith("ly")


def _is_denied(clause: Clause, other: Clause) -> bool:
    retired = clause.verb is not None and clause.verb.exact in lexicon.RETIRED
    if retired and not clause.negated and clause.verb and other.verb:
        return other.verb.stem in lexicon.RELYING and not clause.zone("place", "case")
    return clause.negated


def _stance(clause: Clause) -> str:
    words = [t.text for t in clause.terms if t.role == "negation" or t is clause.verb]
    if clause.verb is None:
        words += [part.term.text for part in clause.parts if part.zone != "subject"][:1]
    return " ".join(words)


def _choice(frames: Frames) -> Slot | None:
    """One side picks what the other turns down."""
    for mine, theirs, flipped in ((frames.a, frames.b, False), (frames.b, frames.a, True)):
        if mine.negated or theirs.negated:
            continue
        turned_down = [
            p
            for p in theirs.zone("rejected")
            if p.meaning not in theirs.meanings and not is_light(p)
        ]
        if not turned_down or not all(part.meaning in mine.meanings for part in turned_down):
            continue
        picked = [
            p
            for p in theirs.parts
            if p.zone in ("object", "place") and p.meaning not in mine.meanings and not is_light(p)
        ]
        if theirs.is_change:
            picked = [part for part in picked if part.opener in ("to", "with", "by")]
        kept = [p for p in mine.parts if p.meaning in {part.meaning for part in turned_down}]
        if not picked or any(part.zone == "case" for part in kept):
            continue
        verbs = theirs.zone("verb") + mine.zone("verb") if theirs.is_change or frames.shared else []
        if frames.agree(picked + kept + verbs):
            old, new = kept[0].term.text, picked[0].term.text
            return Slot("choice", new, old) if flipped else Slot("choice", old, new)
    return None


def _order(frames: Frames) -> Slot | None:
    """The same two steps, the other way round."""
    first, second = _steps(frames.a), _steps(frames.b)
    if not first or not second or frames.a.negated or frames.b.negated:
        return None
    if (
        first[0] - first[1]
        and first[0] - first[1] == second[1] - second[0]
        and first[1] - first[0] == second[0] - second[1] != set()
    ):
        early_a = next(p for p in frames.a.parts if p.meaning in first[0] - first[1])
        early_b = next(p for p in frames.b.parts if p.meaning in second[0] - second[1])
        return Slot("order", f"{early_a.term.text} first", f"{early_b.term.text} first")
    return None


def _steps(clause: Clause) -> tuple[set[str], set[str]] | None:
    """What comes first, and what comes after it."""
    links = [part.meaning for part in clause.parts if part.term.role == "sequence"]
    if len(links) != 1:
        return None
    parts = [
        p
        for p in clause.parts
        if p.term.role != "sequence"
        and not is_light(p)
        and (p.zone != "verb" or p.term.stem not in lexicon.VERBS)
    ]
    main = {part.meaning for part in parts if part.opener != links[0]}
    other = {part.meaning for part in parts if part.opener == links[0]}
    return (main, other) if links[0] == "before" else (other, main)
