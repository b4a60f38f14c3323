"""One clause affirms what the other denies."""

from memlint.claims.comparing.frames import Frames, Side
from memlint.claims.language import lexicon
from memlint.claims.language.parts import Clause, Part
from memlint.claims.relation import Slot


def flipped_polarity(frames: Frames) -> Slot | None:
    a, b = frames.a.clause, frames.b.clause
    if _is_denied(a, b) == _is_denied(b, a) or not frames.shared:
        return None
    if (
        any(c.aside or c.zone("rejected") for c in (a, b))
        or _is_sometimes(a, b)
        or _is_sometimes(b, a)
    ):
        return None
    if _is_fragment(frames.a, frames.b) or _is_fragment(frames.b, frames.a):
        return None
    mine, theirs = _conditions(a), _conditions(b)
    if mine & (b.meanings - theirs) or theirs & (a.meanings - mine):
        return None  # "inside the transaction" and "before the transaction"
    retiring = [part for c in (a, b) if c.is_retirement for part in c.zone("verb")]
    if len(frames.shared) > 1 and any(c.verb and c.verb.meaning == "prefer" for c in (a, b)):
        retiring += a.zone("verb") + b.zone("verb") if _is_order(a) or _is_order(b) else []
    only_a, only_b = frames.leftovers(retiring)
    denied, affirmed = (only_a, only_b) if _is_denied(a, b) else (only_b, only_a)
    # A narrower denial is an exception to the rule, and no contradiction.
    if any(part.term.stem not in lexicon.GENERIC for part in denied):
        return None
    stressed = _stressed(frames.a if _is_denied(a, b) else frames.b)
    beyond = [part for part in affirmed if part.meaning not in stressed]
    if beyond and not _covers(frames, beyond):
        return None
    details = [part for part in affirmed if part.zone != "subject" and part.term.role != "scope"]
    agree = frames.agree(retiring + details)
    return Slot("polarity", _stance(a, b), _stance(b, a)) if agree else None


def _is_sometimes(clause: Clause, other: Clause) -> bool:
    """ "It may fail" is. "You may skip it" is a permission, and so is any "may" beside a ban."""
    is_ban = other.negated and other.says(("must",))
    permits = is_ban or [t.exact for t in clause.terms[:2]] == ["you", "may"]
    return clause.says(lexicon.SOMETIMES - {"may"} if permits else lexicon.SOMETIMES)


def _stressed(denial: Side) -> set[str]:
    """The words of ", not even for doc fixes"."""
    clauses = (c for c in denial.whole.clauses if c.terms[0].exact in ("even", "not even"))
    return {meaning for clause in clauses for meaning in clause.meanings}


def _is_order(clause: Clause) -> bool:
    """A denied deed, which goes against a wish for its object: "stop adding summaries"."""
    return clause.negated and not clause.zone("subject") and clause.verb_in(lexicon.SUPPLYING)


def _conditions(clause: Clause) -> set[str]:
    return {p.meaning for p in clause.zone("case") if p.opener not in lexicon.PURPOSES}


def _covers(frames: Frames, affirmed: list[Part]) -> bool:
    """Whether the denial also denies these further words, as "never" does "once CI passes"."""
    a, b = frames.a.clause, frames.b.clause
    shared = len(frames.shared) + bool(frames.given)
    if a.verb and b.verb and a.verb.kind == b.verb.kind == "state":
        return True
    if shared > 1 and (a if a.negated else b).says(lexicon.WITHDRAWING):
        return True
    is_few = shared > 1 and len(affirmed) <= shared
    return is_few and not any(_changes_the_claim(part, frames) for part in affirmed)


def _is_fragment(side: Side, other: Side) -> bool:
    """As in "Constants: no magic numbers". A bare "Not idempotent" can answer a whole claim."""
    if side.clause.verb or side.clause.has_copula:
        return False
    is_answer = side.opens and not side.whole.key and len(side.clause.parts) == 1
    return not (
        is_answer or (len(side.whole.clauses) == 1 and not side.whole.key and other.clause.verb)
    )


def _changes_the_claim(part: Part, frames: Frames) -> bool:
    """Whether a word that the denial lacks makes an exception to it, or a claim about more."""
    if part.zone == "verb" or part.term.role == "scope" or part.opener in lexicon.EXCEPTING:
        return True
    is_beside = not frames.shared.isdisjoint((part.before.meaning, part.after.meaning))
    if part.zone == "object":
        return part.term.role == "value" or (
            is_beside
            and part.before.role in ("word", "value")
            and not part.term.exact.endswith("ly")
        )
    return part.zone == "place" and part.opener not in ("with", "through", "via")


def _is_denied(clause: Clause, other: Clause) -> bool:
    if clause.is_retirement and not clause.negated:
        return other.verb_in(lexicon.RELYING) and not clause.zone("place", "case")
    return clause.negated


def _stance(clause: Clause, other: Clause) -> str:
    """The word in dispute, with its negation if this side has one."""
    matter = [part for part in clause.parts if part.meaning in other.meanings] or clause.parts
    verbs = {c.verb.meaning for c in (clause, other) if c.verb and c.negated}
    disputed = min(
        matter, key=lambda p: (p.meaning not in verbs, p.zone != "verb", p.zone == "subject")
    )
    return " ".join(t.text for t in clause.terms if t.role == "negation" or t is disputed.term)
