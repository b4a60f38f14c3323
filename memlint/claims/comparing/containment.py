"""Whether one statement says all that another says, in whatever words."""

from memlint.claims.comparing.foreign import holds_run
from memlint.claims.language import lexicon
from memlint.claims.language.parts import UNASSERTED, Clause, Part
from memlint.claims.language.reading import Reading
from memlint.claims.language.verbs import is_past


def holds_all(whole: Reading, piece: Reading, given: frozenset[str]) -> bool:
    """Whether each clause of `piece` is in `whole`, about the same subject and case."""
    if whole.is_foreign or piece.is_foreign:
        return holds_run(whole, piece)
    if not piece.clauses or bool(whole.claims) != bool(piece.claims):
        return False
    if not piece.claims and piece.category != whole.category:
        return False
    said = given.union(whole.meanings, (p.meaning for c in whole.clauses for p in c.parts))
    if any(not p.is_light and p.meaning not in said for c in piece.clauses for p in c.parts):
        return False
    if any(term.meaning not in said for term in piece.key) or _is_other_answer(piece, whole):
        return False
    own_key = [term for term in whole.key if term.meaning not in piece.meanings | given]
    if any(piece.key or term.role != "word" for term in own_key):
        return False
    return all(
        any(
            _covers(whole, mine, piece, theirs, given)
            for mine in whole.clauses
            if (mine in whole.claims) == (theirs in piece.claims)
        )
        for theirs in piece.clauses
    )


def _is_other_answer(piece: Reading, whole: Reading) -> bool:
    """True of "the release branch is `release`", whose value the other only has as its subject."""
    mine, theirs = ([term.meaning for term in r.terms] for r in (piece, whole))
    return any(t.code and mine.count(t.meaning) > theirs.count(t.meaning) == 1 for t in piece.terms)


def _covers(
    whole: Reading, mine: Clause, piece: Reading, theirs: Clause, given: frozenset[str]
) -> bool:
    if mine.negated != theirs.negated:
        return False
    needed = {p.meaning for p in theirs.parts if not p.is_light and p.zone not in UNASSERTED}
    around = given.union(term.meaning for term in whole.key)
    if not mine.zone("subject"):
        around = around.union(part.meaning for part in whole.clauses[0].zone("subject"))
    if not needed <= mine.meanings | around or (needed and needed.isdisjoint(mine.meanings)):
        return False
    if not theirs.rejected <= mine.rejected:
        return False
    if _force(mine) != _force(theirs) or _swaps_roles(mine, theirs):
        return False
    extra = [p for p in mine.parts if p.meaning not in piece.meanings | given and not p.is_light]
    is_one_word = len(piece.meanings) + bool(given) < 2
    return not extra or not (is_one_word or any(_narrows(part, mine, theirs) for part in extra))


def _force(clause: Clause) -> set[str]:
    """Small words that change a claim: "only", "may", "or", "without"."""
    found = {lexicon.FORCE[term.exact] for term in clause.terms if term.exact in lexicon.FORCE}
    return found - {"or"} if clause.negated else found


def _narrows(extra: Part, mine: Clause, theirs: Clause) -> bool:
    """Whether a further word makes the clause speak of less, or of something else."""
    term = extra.term
    if extra.zone in UNASSERTED:
        return False
    if term.role == "negation" and extra.after.meaning in theirs.meanings:
        return True
    if term.role == "scope":
        return not extra.is_listed
    if term.code and any(
        t.code and t.meaning in theirs.meanings for t in (extra.before, extra.after)
    ):
        return True  # `git push --force` is not `git push`
    if term.role == "bound":
        return any(part.term.amount is not None for part in theirs.parts)
    if extra.zone == "case":
        is_purpose = extra.opener == "for" and mine.verb is not None and mine.verb.exact == "uses"
        describes = is_purpose or (extra.after.meaning in theirs.meanings and mine.verb is None)
        return not (describes or term.amount or (term.role == "sequence" and extra.after.amount))
    if extra.zone == "subject":
        return term.stem not in lexicon.GENERIC and term.exact not in lexicon.FREQUENCIES
    if extra.zone == "verb":
        has_own_verb = theirs.verb is not None and not theirs.verb_in(lexicon.LIGHT)
        return has_own_verb or mine.negated or mine.is_retirement
    if mine.negated:
        return not mine.says(("or", "and", "nor"))
    # "Uses the Redis client" does not say "Uses Redis".
    is_head_noun = (
        term.role == "word"
        and not term.exact.endswith("ly")
        and not is_past(term)
        and extra.before is not mine.verb
    )
    return (
        is_head_noun
        and extra.before.role in ("word", "value")
        and extra.before.meaning in theirs.meanings
    )


def _swaps_roles(a: Clause, b: Clause) -> bool:
    """Whether shared things trade places, as in "A calls B" and "B calls A"."""
    mine, theirs = _roles(a), _roles(b)
    moves = {(role, theirs[key]) for key, role in mine.items() if theirs.get(key, role) != role}
    if (
        not {("subject", "object"), ("object", "subject")}.isdisjoint(moves)
        and a.verb
        and b.verb
        and a.verb.meaning == b.verb.meaning
        and a.has_copula
        and b.has_copula
    ):
        return True
    if any((to, source) in moves or {source, to} <= lexicon.DIRECTIONS for source, to in moves):
        return True
    first = [part for part in a.parts if part.meaning in b.meanings]
    second = [part for part in b.parts if part.meaning in a.meanings]
    if len(first) != len(second):
        return False
    moved = [(x, y) for x, y in zip(first, second, strict=True) if x.meaning != y.meaning]
    if not moved:
        return False
    if any(term.exact in lexicon.ORDERED for term in a.terms):
        return True
    # Two terms that change places in an otherwise equal clause are harmless only in a list.
    x, y = moved[0][0], moved[-1][0]
    are_peers = x.term.role == y.term.role and "verb" not in (x.zone, y.zone)
    is_exchange = len(moved) == 2 and are_peers and (x.after != y.term or x.term.code)
    return (is_exchange and not all(x.is_listed or x.after.text == "," for x, _ in moved)) or (
        is_exchange and moved[0][0].term.amount is not None
    )


def _roles(clause: Clause) -> dict[str, str]:
    is_passive = clause.has_copula and clause.verb and not clause.verb.exact.endswith("ing")
    passive = {"subject": "object", "by": "subject"} if is_passive else {}
    roles = ((p.meaning, p.opener or p.zone) for p in clause.parts if p.term.role != "sequence")
    return {meaning: passive.get(role, role) for meaning, role in roles if role != "verb"}
