"""Whether one statement says all that another says, in whatever words."""

from memlint.claims import lexicon
from memlint.claims.clauses import Clause, Part
from memlint.claims.reading import Reading


def is_light(part: Part) -> bool:
    return part.term.role == "word" and part.term.stem in lexicon.LIGHT


def holds_all(whole: Reading, piece: Reading, given: frozenset[str]) -> bool:
    """Whether each clause of `piece` is in `whole`, about the same subject and case."""
    if not piece.clauses or bool(whole.claims) != bool(piece.claims):
        return False
    if piece.category != whole.category and not piece.claims:
        return False
    if not _needed(piece) <= whole.meanings | given | _rejected(whole):
        return False
    known = piece.meanings | given
    if any(
        term.role in ("scope", "negation") or term.kind == "number"
        for term in whole.key
        if term.meaning not in known
    ):
        return False
    return all(
        any(
            _covers(whole, mine, piece, theirs, given)
            for mine in whole.clauses
            if (mine in whole.claims) == (theirs in piece.claims)
        )
        for theirs in piece.clauses
    )


def _needed(reading: Reading) -> set[str]:
    parts = (part for clause in reading.clauses for part in clause.parts)
    return {part.meaning for part in parts if not is_light(part)} | {
        t.meaning for t in reading.key if t.stem not in lexicon.LIGHT
    }


def _rejected(reading: Reading) -> set[str]:
    return {
        part.meaning for clause in reading.clauses for part in clause.zone("rejected", "example")
    }


def _covers(
    whole: Reading, mine: Clause, piece: Reading, theirs: Clause, given: frozenset[str]
) -> bool:
    if mine.negated != theirs.negated:
        return False
    needed = {
        p.meaning for p in theirs.parts if not is_light(p) and p.zone not in ("rejected", "example")
    }
    around = given | {term.meaning for term in whole.key}
    if not mine.zone("subject"):
        around |= {part.meaning for part in whole.clauses[0].zone("subject")}
    if not needed <= mine.meanings | around or not (needed & mine.meanings or not needed):
        return False
    if not {p.meaning for p in theirs.zone("rejected")} <= {
        p.meaning for p in mine.zone("rejected")
    }:
        return False
    if _force(mine) != _force(theirs) or swaps_roles(mine, theirs):
        return False
    extra = [p for p in mine.parts if p.meaning not in piece.meanings | given and not is_light(p)]
    if (
        extra
        and len(needed | {t.meaning for t in piece.key}) + bool(given) < 2
        and theirs is piece.clauses[0]
        and not theirs.verb
    ):
        return False
    return not any(_narrows(part, mine, theirs, piece) for part in extra)


def _force(clause: Clause) -> set[str]:
    """Small words that change a claim: "only", "may", "or", "without"."""
    found = {lexicon.FORCE[t.exact] for t in clause.terms if t.exact in lexicon.FORCE}
    return found - {"or"} if clause.negated else found


def _narrows(extra: Part, mine: Clause, theirs: Clause, piece: Reading) -> bool:
    """Whether a further word makes the clause speak of less, or of something else."""
    if extra.zone in ("rejected", "example"):
        return False
    if extra.term.role in ("scope", "bound") and not (
        extra.before and extra.before.exact in ("and", ",")
    ):
        return extra.term.role == "scope" or any(p.term.amount is not None for p in theirs.parts)
    if extra.zone == "case":
        return extra.term.amount is None and not (
            extra.after and extra.term.role == "sequence" and extra.after.amount
        )
    if extra.zone == "subject":
        return any(
            part.zone == "subject" and part.meaning in piece.meanings for part in mine.parts
        ) or not theirs.zone("subject")
    if extra.zone == "verb":
        return (
            (theirs.verb is not None
            and theirs.verb.stem not in lexicon.LIGHT)
            or mine.negated
            or extra.term.exact in lexicon.RETIRED
        )
    if mine.negated:
        return not any(term.exact in ("or", "and", "nor") for term in mine.terms)
    # "Uses the Redis client" does not say "Uses Redis".
    return (
        extra.term.role == "word"
        and extra.before is not None
        and extra.before.role in ("word", "value")
        and extra.before.meaning in theirs.meanings
        and extra.before is not mine.verb
        and not extra.term.exact.endswith("ly")
    )


def swaps_roles(a: Clause, b: Clause) -> bool:
    """Whether two shared things trade places, as in "A calls B" and "B calls A"."""
    mine, theirs = _roles(a), _roles(b)
    shared = [meaning for meaning in mine if meaning in theirs]
    moves = {
        (mine[meaning], theirs[meaning]) for meaning in shared if mine[meaning] != theirs[meaning]
    }
    passive = a.has_copula != b.has_copula
    if any(
        (to, source) in moves and not (passive and "subject" in (to, source))
        for source, to in moves
    ):
        return True
    if any(source in lexicon.DIRECTIONS and to in lexicon.DIRECTIONS for source, to in moves):
        return True
    first = [p.meaning for p in a.parts if p.term.role == "value" and p.meaning in theirs]
    second = [p.meaning for p in b.parts if p.term.role == "value" and p.meaning in mine]
    if sorted(first) != sorted(second) or first == second:
        return False
    # Values in another order: harmless in a plain list, or where the whole clause is turned round.
    is_ordered = any(
        t.stem in lexicon.ORDERED or t.exact in lexicon.ORDERED or (t.code and t.text in "&&|")
        for t in a.terms
    )
    shape = [p.meaning if p.term.role != "value" else "" for p in a.parts] == [
        p.meaning if p.term.role != "value" else "" for p in b.parts
    ]
    is_list = (
        all(
            (p.before
            and p.before.exact in (",", "and", "or"))
            or (p.after
            and p.after.exact in (",", "and", "or"))
            for p in a.parts
            if p.term.role == "value" and first.index(p.meaning) != second.index(p.meaning)
        )
        if set(first) >= {p.meaning for p in a.parts if p.term.role == "value"}
        else False
    )
    has_amounts = sum(p.term.amount is not None for p in a.parts) > 1
    return is_ordered or (shape and (not is_list or has_amounts))


def _roles(clause: Clause) -> dict[str, str]:
    return {
        p.meaning: p.opener or p.zone
        for p in clause.parts
        if p.zone != "verb" and p.term.role != "sequence"
    }
