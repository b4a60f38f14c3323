"""Proofs that a later statement puts an earlier one out of date, and that nothing else is lost."""

from memlint.claims import lexicon
from memlint.claims.categories import ASSERTING
from memlint.claims.parts import Clause, Part
from memlint.claims.reading import Reading
from memlint.claims.relation import Slot
from memlint.claims.terms import Term
from memlint.claims.values import QUANTITIES
from memlint.claims.wording import cut, is_english, limits, only_adds, said, spelling, wording

_PLAIN_VALUES = QUANTITIES | {"switch", "time", "date"}


def supersedes(a: Reading, b: Reading, slot: Slot) -> bool:
    """For two statements in conflict at `slot`."""
    if a.category not in ASSERTING or len(a.claims) != len(a.clauses):
        return False
    if a.date and b.date and b.date < a.date:
        return False
    if any(term.exact in lexicon.HEDGES and not term.code for term in a.terms + b.terms):
        return False
    if _unblocks(a, b):
        return True
    if b.clauses[0] not in b.claims:
        return False
    if slot.kind == "polarity":
        return _denies(a, b)
    return _sets_new_value(a, b, slot) or _announces_change(a, b, slot) or _reverses_choice(a, b)


def _sets_new_value(a: Reading, b: Reading, slot: Slot) -> bool:
    """The same words, but for a value of which there can be only one."""
    first = [a.terms[at] for at in said(a.terms)]
    head, tail = cut(b.terms, len(first))
    second = [head[at] for at in said(head)]
    changed = [(x, y) for x, y in zip(first, second, strict=False) if spelling(x) != spelling(y)]
    if len(first) != len(second) or [(x.text, y.text) for x, y in changed] != [(slot.a, slot.b)]:
        return False
    old = changed[0][0]
    if said(tail) and not _only_explains(b, old, tail):
        return False
    places = [(clause, part) for clause in a.claims for part in clause.parts if part.term is old]
    return len(places) == 1 and _holds_one_value(a, *places[0])


def _only_explains(b: Reading, old: Term, tail: list[Term]) -> bool:
    """Whether the words after a new value leave it standing for the same case as the old."""
    is_apart = tail[0].text == "." or any(term.exact in lexicon.CAUSES for term in tail[:2])
    return (
        is_apart and only_adds(b, tail) and not any(t.exact == old.exact or limits(t) for t in tail)
    )


def _holds_one_value(reading: Reading, clause: Clause, part: Part) -> bool:
    if clause.negated or clause.aside or part.zone == "subject" or part.is_listed:
        return False
    if any(term.role == "condition" for term in clause.terms) or clause.terms[0].exact in (
        "a",
        "an",
    ):
        return False
    kind, attribute = part.term.kind, _attribute(reading, clause)
    if attribute and reading.date and attribute.stem in lexicon.READINGS:
        return False
    if kind == "state":
        is_status = attribute is not None and attribute.meaning in lexicon.STATUS
        is_whole_claim = clause.verb is part.term or (
            clause.verb is None and part.after.role == "mark"
        )
        return is_status or (part.meaning in lexicon.OPEN_STATES and is_whole_claim)
    if clause.verb is None:
        is_answer = attribute is not None and part is clause.zone("object", "place", "case")[0]
        return is_answer and attribute is not None and _is_single(reading, clause, attribute, part)
    if kind in lexicon.RIVAL_KINDS:
        return (
            clause.verb_in(lexicon.EXCLUSIVE) and part.zone == "place" and part.after.role == "mark"
        )
    return kind in QUANTITIES and _is_only_amount(reading, clause, part)


def _attribute(reading: Reading, clause: Clause) -> Term | None:
    """The noun that the subject is about: the timeout in "the timeout of the proxy"."""
    for part in clause.zone("subject"):
        if part.after.role == "preposition":
            return part.term
    subject = reading.subject_of(clause)
    return subject[-1] if subject else None


def _is_single(reading: Reading, clause: Clause, attribute: Term, part: Part) -> bool:
    """For "the attribute is the part" and "attribute: part"."""
    if attribute.exact.endswith("s") and attribute.exact not in lexicon.TALLIES | lexicon.STATUS:
        return False
    if part.term.kind in _PLAIN_VALUES:
        is_constant = attribute.text.isupper() and "_" in attribute.text
        return part.zone == "object" and (is_constant or attribute.stem in lexicon.SETTINGS)
    if part.after.role != "mark" or attribute.stem not in lexicon.NAMED_SETTINGS:
        return False
    is_the_one = reading.subject_of(clause)[0].exact in ("default", "current")
    return (
        is_the_one
        or attribute.meaning in lexicon.STATUS
        or (clause.has_copula and part.term.role == "value")
    )


def _is_only_amount(reading: Reading, clause: Clause, part: Part) -> bool:
    """For "expires after 15 minutes", "runs on port 80" and "Pool size: allows 20 connections"."""
    if sum(term.kind in QUANTITIES for term in clause.terms) != 1:
        return False
    if clause.verb_in(lexicon.SETTING_VERBS):
        return part.before.exact in ("to", "at", "after", "for", "in")
    if part.before.meaning == "maximum" or (
        reading.key and reading.key[-1].stem in lexicon.SETTINGS
    ):
        return not clause.verb_in(lexicon.UNORDERED)
    runs = clause.verb is not None and clause.verb.exact == "runs"
    return runs and part.before.exact == "port" and bool(clause.zone("subject"))


def _main_clause(b: Reading) -> Clause | None:
    """The first clause, if all that follows only gives its reason."""
    later = [term for clause in b.clauses[1:] for term in clause.terms]
    has_cause = any(term.exact in lexicon.CAUSES for term in b.terms)
    if later and not (has_cause and all(clause.aside for clause in b.clauses[1:])):
        return None
    return None if any(limits(term) and term.role != "negation" for term in later) else b.clauses[0]


def _denies(a: Reading, b: Reading) -> bool:
    """The same single claim, once affirmed and once denied."""
    first, second = a.clauses[0], _main_clause(b)
    if len(a.clauses) != 1 or second is None or wording(a.key) != wording(b.key):
        return False
    if first.says(("and", "or", ",")) or any(term.role == "condition" for term in first.terms):
        return False
    says_not = any(term.role == "negation" for term in first.terms + second.terms)
    if not says_not and not (first.has_copula and first.verb_in(lexicon.SWITCHING)):
        return False
    return _claim(first) == _claim(second) and is_english(first.terms + second.terms)


def _claim(clause: Clause) -> list[str]:
    terms = [clause.terms[at] for at in said(clause.terms)]
    return [
        (term.meaning if term.meaning in lexicon.OPPOSED else term.stem)
        if term is clause.verb
        else term.exact
        for term in terms
        if term.role != "negation" and term.exact not in lexicon.WITH_NEGATION
    ]


def _unblocks(a: Reading, b: Reading) -> bool:
    """`Blocked on the review`, then `Review passed, no longer blocked`."""
    waits = a.meanings & lexicon.WAITING
    if len(a.clauses) != 1 or a.clauses[0].negated or not waits:
        return False
    if any(limits(term) and term.exact not in ("no longer", "now") for term in b.terms):
        return False
    if any(not clause.negated and clause.meanings & lexicon.OPEN_STATES for clause in b.clauses):
        return False
    clears = [c for c in b.claims if (c.negated and waits & c.meanings) or c.says(("unblocked",))]
    cleared = {part.meaning for c in clears for part in c.parts if part.term.kind != "state"}
    return bool(clears) and cleared <= a.meanings and a.meanings - waits <= b.meanings


def _announces_change(a: Reading, b: Reading, slot: Slot) -> bool:
    """`The timeout is 30s`, then `Raised the timeout from 30s to 90s`."""
    old, change = a.clauses[0], _main_clause(b)
    if len(a.clauses) != 1 or change is None or not change.is_change or old.negated:
        return False
    gone = {part.meaning for part in change.zone("rejected")}
    if not gone and old.verb_in(lexicon.LIGHT) and slot.kind == "path":  # "Moved to ..."
        gone = {part.meaning for part in old.parts if part.term.text == slot.a}
    kept = {part.meaning for part in old.parts if not part.is_light}.union(t.meaning for t in a.key)
    topic = {
        part.meaning
        for part in change.parts
        if part.zone not in ("rejected", "verb")
        and part.opener not in lexicon.RESULTS
        and not part.is_light
    }.union(term.meaning for term in b.key)
    return bool(gone) and gone <= kept and kept - gone == topic


def _reverses_choice(a: Reading, b: Reading) -> bool:
    """`Prefers tabs over spaces`, then `Prefers spaces over tabs`."""
    first, second = wording(a.terms), wording(b.terms)
    changed = [at for at, (x, y) in enumerate(zip(first, second, strict=False)) if x != y]
    if len(first) != len(second) or len(changed) != 2 or not a.clauses[0].zone("rejected"):
        return False
    early, late = changed
    is_swap = (first[early], first[late]) == (second[late], second[early])
    return is_swap and first[early + 1 : late] in (["over"], ["instead of"], ["not"])
