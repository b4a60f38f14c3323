"""Plain words as values: "the default branch is main", "owned by the platform team"."""

from itertools import takewhile

from memlint.claims.comparing.frames import Frames, Side
from memlint.claims.comparing.literals import NAMES
from memlint.claims.language import lexicon
from memlint.claims.language.parts import Part
from memlint.claims.language.verbs import is_past
from memlint.claims.relation import Slot


def rival_words(frames: Frames) -> Slot | None:
    first, second = _answer(frames.a, frames.only_a), _answer(frames.b, frames.only_b)
    if not (first and second) or _are_of_two_kinds(first[0], second[0]):
        return None
    if frames.agree(first + second):
        return Slot("value", *(" ".join(p.term.text for p in parts) for parts in (first, second)))
    return None


def _are_of_two_kinds(x: Part, y: Part) -> bool:
    """True of "stored in UTC" and "stored in Postgres", and of "on disk" and "in March"."""
    kinds = {part.term.kind for part in (x, y)} - NAMES - {""}
    if x.zone == y.zone == "object" and not (x.term.code or y.term.code):
        describes = any(
            p.meaning in lexicon.OPPOSED or p.term.exact.endswith(("ed", "ble")) for p in (x, y)
        )
        return describes or x.term.role != y.term.role  # "MIT" and "permissive"
    return x.zone == y.zone == "place" and (
        x.opener != y.opener or bool(kinds - lexicon.PLACE_KINDS)
    )


def _answer(side: Side, own: list[Part]) -> list[Part]:
    clause = side.clause
    if clause.aside:
        return []
    if clause.verb_in(lexicon.OWNING):
        is_passive = clause.says(("by",))
        return [p for p in own if (p.opener == "by" if is_passive else p.zone == "subject")]
    if clause.verb_in(lexicon.LOCATING) and side.whole.category == "fact":
        place = list(
            takewhile(lambda part: part.opener in ("in", "on", "at", "to"), clause.zone("place"))
        )
        is_whole = all(p in own and p.term.amount is None and not p.is_listed for p in place)
        return place if is_whole and not clause.zone("object") else []
    if clause.has_copula and clause.verb_in(lexicon.MAKING) and clause.zone("subject"):
        means = [part for part in own if part.opener in ("with", "as", "using")]
        return means if len(means) == 1 and means[0].before.role == "preposition" else []
    attribute = side.whole.attribute_of(clause)
    if (
        attribute
        and attribute.stem in lexicon.ANSWERED
        and all(t.code for t in clause.terms if t.role != "mark")
    ):
        return own  # "Test command: `npm test`"
    said = [part for part in clause.parts if part.zone not in ("subject", "case")]
    is_the_one = any(term.exact in lexicon.SINGLING for term in side.whole.subject_of(clause)[:1])
    is_the_one &= all(
        not is_past(part.term) and part.meaning not in lexicon.OPPOSED for part in said
    )
    names_setting = attribute is not None and (
        attribute.stem in lexicon.NAMED_SETTINGS or (is_the_one and not clause.verb)
    )
    return said if names_setting and len(said) == 1 and said[0] in own else []
