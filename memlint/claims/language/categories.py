"""Telling what holds today from what happened, is planned, is being counted or only names."""

from typing import Literal

from memlint.claims.language import lexicon
from memlint.claims.language.parts import Clause
from memlint.claims.language.terms import Term
from memlint.claims.language.verbs import HELPERS, is_past

Category = Literal["fact", "rule", "event", "plan", "counter", "label"]
ASSERTING = ("fact", "rule")


def key_category(key: list[Term]) -> Category | None:
    """What a leading "TODO:" or "Session 4:" makes of all that follows."""
    if not key:
        return None
    first, last = key[0], key[-1]
    if (
        first.exact in lexicon.PLAN_KEYS
        and len(key) < 3
        and (len(key) == 1 or last.stem not in lexicon.SETTINGS)
    ):
        return "plan"
    if first.exact in lexicon.PAST or (first.exact in lexicon.PAST_KEYS and len(key) == 1):
        return "event"
    if first.kind == "date" or (first.exact in lexicon.OCCASIONS and last.kind == "number"):
        return "event"
    return "counter" if last.exact in lexicon.COUNTS else None


def clause_category(clause: Clause, dated: bool, continues: bool) -> Category:
    """`continues` says that a key or another clause leads up to this one."""
    if clause.says(lexicon.FUTURE):
        return "plan"
    has_ended = (
        clause.has_copula and clause.verb is not None and clause.verb.meaning in lexicon.ENDED
    )
    if (clause.says(lexicon.PAST) and not has_ended) or _tells_of_past(clause, dated):
        return "event"
    if _is_count(clause):
        return "counter"
    verb = clause.verb
    if verb is None and not clause.has_copula:
        return "fact" if continues or _says_something(clause) else "label"
    is_order = verb is not None and verb.exact[-1] != "s" and not is_past(verb)
    if is_order and not (clause.zone("subject") or clause.has_copula or clause.says(("does",))):
        return "rule"
    return "rule" if any(term.role == "modal" for term in clause.terms) else "fact"


def _says_something(clause: Clause) -> bool:
    if clause.negated or len(clause.terms) > 3:
        return True
    return any(
        part.term.kind not in ("", "name", "path")
        or part.meaning in lexicon.OPPOSED
        or (len(clause.terms) == 1 and part.term.exact.endswith(lexicon.ADJECTIVE_ENDINGS))
        for part in clause.parts
    )


def _tells_of_past(clause: Clause, dated: bool) -> bool:
    verb = clause.verb
    helper = next((term.exact for term in clause.terms if term.role in HELPERS), "")
    in_past = helper in lexicon.PAST_COPULAS
    if verb is None or not is_past(verb):
        is_bare = verb is None and not helper and all(p.term.kind != "state" for p in clause.parts)
        return in_past or (dated and is_bare)
    if helper and not in_past and helper != "been":
        return False  # a passive
    if verb.kind == "state":  # "Merged" is a state, "Fixed the parser" an event
        return (
            any(p.term.kind != "state" for p in clause.zone("object"))
            and verb.meaning not in lexicon.OPEN_STATES
        )
    if dated or any(part.term.kind == "date" and part.opener != "to" for part in clause.parts):
        return True
    if clause.is_change:  # says what holds now, if it says what the change led to
        return not any(
            p.opener in lexicon.RESULTS or (p.opener == "in" and p.term.kind == "language")
            for p in clause.parts
        )
    if clause.is_retirement or verb.meaning in lexicon.OPPOSED:
        return in_past and not clause.is_retirement
    if (
        helper
        or any(p.term.kind != "manner" for p in clause.zone("object"))
        or verb.exact in lexicon.NEVER_PASSIVE
    ):
        return True
    # "Hosted on Vercel" leaves out its "is".
    return verb.stem not in lexicon.ONE_VALUED and verb.stem not in lexicon.LIGHT


def _is_count(clause: Clause) -> bool:
    numbers = [part for part in clause.parts if part.term.kind in ("number", "ratio")]
    if not numbers or (clause.has_copula and not clause.says(("so far",))):
        return False
    if not any(part.before.role != "word" or part.before is clause.verb for part in numbers):
        return False
    is_tally = any(part.term.kind == "ratio" or part.after.exact == "of" for part in numbers)
    return clause.says(lexicon.COUNTS) or (is_tally and not clause.zone("subject"))
