"""The one comparison that lint, gc, `add` and the hooks share."""

from memlint.claims.comparing.answers import changed_answer
from memlint.claims.comparing.containment import holds_all
from memlint.claims.comparing.disagreement import find_conflict
from memlint.claims.comparing.outcomes import changed_outcome
from memlint.claims.comparing.rewrites import changed_literal
from memlint.claims.comparing.room import leave_room
from memlint.claims.comparing.withdrawals import withdrawn_name
from memlint.claims.language import lexicon
from memlint.claims.language.reading import LONGEST_TEXT, Reading, read
from memlint.claims.language.terms import CONTENT, read_terms
from memlint.claims.proofs.extension import extends
from memlint.claims.proofs.supersession import supersedes
from memlint.claims.proofs.wording import differ_in_a_letter, repeats
from memlint.claims.relation import Relation

_COMPATIBLE = Relation("compatible")
_REPEAT = Relation("duplicate", proof=True)


def relate(a: str, b: str, subject: str | None = None) -> Relation:
    """How the later statement `b` stands to the earlier statement `a`.

    `subject` names what both are about, such as a graph entity. When in doubt, the answer is
    `compatible`.
    """
    if a == b:
        return _REPEAT
    if max(len(a), len(b)) > LONGEST_TEXT:
        return _REPEAT if a.split() == b.split() else _COMPATIBLE
    first, second = read(a), read(b)
    if first.date != second.date and not (first.claims and second.claims):
        return _COMPATIBLE
    if _has_words_of(second, first):
        loses_no_date = first.date in (None, second.date)
        if repeats(first, second):
            return Relation("duplicate", proof=loses_no_date and not differ_in_a_letter(a, b))
        if extends(first, second):
            return Relation("refines", proof=loses_no_date, fuller="b")
    given = frozenset(t.meaning for t in read_terms(subject or "") if t.role in CONTENT)
    if slot := (
        find_conflict(first, second, given)
        or changed_literal(first, second)
        or changed_answer(first, second, given)
        or changed_outcome(first, second, given)
        or withdrawn_name(first, second, given)
    ):
        if leave_room(first, second, slot):
            return _COMPATIBLE
        return Relation("conflict", slot, supersedes(first, second, slot, subject or ""))
    forward, backward = holds_all(second, first, given), holds_all(first, second, given)
    if _cases_differ(first, second):
        return _COMPATIBLE
    if forward:
        return Relation("duplicate") if backward else Relation("refines", fuller="b")
    return Relation("compatible", fuller="a") if backward else _COMPATIBLE


def _has_words_of(whole: Reading, piece: Reading) -> bool:
    """A quick test that spares most pairs the proofs."""
    words = {term.meaning for term in piece.terms if term.role in CONTENT}
    missing = words.difference(term.meaning for term in whole.terms)
    return missing <= lexicon.LIGHT


def _cases_differ(a: Reading, b: Reading) -> bool:
    """Whether the two spell one path or name in code in two ways, as `README` and `readme`."""
    mine, theirs = ({t.exact for t in r.terms if t.code or t.kind == "path"} for r in (a, b))
    return not {x.lower() for x in mine - theirs}.isdisjoint(x.lower() for x in theirs - mine)
