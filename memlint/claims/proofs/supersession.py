"""Proofs that a later statement puts an earlier one out of date, and that nothing else is lost."""

import re

from memlint.claims.language import lexicon
from memlint.claims.language.categories import ASSERTING
from memlint.claims.language.parts import OPENERS, Clause
from memlint.claims.language.reading import Reading
from memlint.claims.language.terms import Term
from memlint.claims.language.verbs import is_past, may_be_verb
from memlint.claims.proofs.attributes import are_of_one_sort, holds_one_value
from memlint.claims.proofs.extension import only_adds
from memlint.claims.proofs.progress import ends_state
from memlint.claims.proofs.reference import asserts_of_one_thing
from memlint.claims.proofs.wording import cut, is_english, limits, said, spelling, wording
from memlint.claims.relation import Slot


def supersedes(a: Reading, b: Reading, slot: Slot, subject: str) -> bool:
    """For two statements in conflict at `slot`."""
    if a.category not in ASSERTING or not asserts_of_one_thing(a):
        return False
    if not all(clause in a.claims or _continues_passive(a, clause) for clause in a.clauses):
        return False  # "The timeout is 30s, and the job failed" tells of one run
    if a.terms[-2:-1] and a.terms[-2].text == "," and is_past(a.terms[-1]):
        return False  # as does "Timeout is 30s, failed"
    if a.date and b.date and b.date < a.date:
        return False
    if _hedges(a, b, slot) or _is_item_of(a, subject):
        return False
    if ends_state(a, b):
        return True
    if b.clauses[0] not in b.claims:
        return False
    if slot.kind == "polarity":
        return _denies(a, b)
    return _sets_new_value(a, b, slot) or _announces_change(a, b, slot) or _reverses_choice(a, b)


def _continues_passive(a: Reading, clause: Clause) -> bool:
    """The second clause of "Logs are kept for a year and queried by the auditors"."""
    first = a.clauses[0]
    is_passive = first in a.claims and first.has_copula and first.verb is not None
    return is_passive and clause.terms[0] is clause.verb and not clause.aside


def _is_item_of(a: Reading, subject: str) -> bool:
    """Under "protected branches", `Branch: main` and `Branch is main` are items of a list."""
    *_, last = words = re.split(r"[\W_]", subject.lower())
    if not lexicon.COLLECTIONS.isdisjoint((words[0], last)):
        return True
    if not last.endswith("s") or lexicon.stem(last) == last:
        return False
    named = a.subject_of(a.clauses[0])
    return len(named) == 1 and (bool(a.key) or lexicon.stem(last) in lexicon.SORTED)


def _hedges(a: Reading, b: Reading, slot: Slot) -> bool:
    """A "can" or an "about" counts unless both have it, in a clause that is not in dispute."""
    mine, theirs = (
        {t.exact for t in r.terms if t.exact in lexicon.HEDGES and not t.code} for r in (a, b)
    )
    disputed = [c for c in a.clauses if c is a.clauses[0] or any(t.text == slot.a for t in c.terms)]
    return mine != theirs or any(clause.says(lexicon.HEDGES) for clause in disputed)


def _sets_new_value(a: Reading, b: Reading, slot: Slot) -> bool:
    """The same words, but for a value of which there can be only one."""
    first = [a.terms[at] for at in said(a.terms)]
    head, tail = cut(b.terms, len(first))
    second = [head[at] for at in said(head)]
    changed = [(x, y) for x, y in zip(first, second, strict=False) if spelling(x) != spelling(y)]
    if len(first) != len(second) or [(x.text, y.text) for x, y in changed] != [(slot.a, slot.b)]:
        return False
    old, new = changed[0]
    if not are_of_one_sort(old, new):
        return False
    if said(tail) and not _only_explains(b, old, tail):
        return False
    places = [(clause, part) for clause in a.claims for part in clause.parts if part.term is old]
    if len(places) != 1:
        return False
    clause, part = places[0]
    is_ending = (
        old.meaning,
        new.meaning,
    ) in lexicon.ENDINGS and part.after.role == "mark"
    return (is_ending and clause.has_copula and not clause.negated) or holds_one_value(
        a, clause, part
    )


def _only_explains(b: Reading, old: Term, tail: list[Term]) -> bool:
    """Whether the words after a new value leave it standing for the same case as the old."""
    gives_occasion = any(term.exact in ("after", "because") for term in tail[2:3])
    if tail[0].text in "(," and gives_occasion and tail[1].stem in lexicon.CHANGES:
        return not any(map(_may_narrow, tail[2:]))  # "(raised after the outage)"
    return (
        any(term.exact in lexicon.CAUSES for term in tail[:2])
        and only_adds(b, tail)
        and not any(_may_narrow(t) or t.exact == old.exact for t in tail)
    )


def _may_narrow(term: Term) -> bool:
    return term.exact in lexicon.NARROWING or limits(term)


def _main_clause(b: Reading) -> Clause | None:
    """The first clause, if all that follows only remarks on it."""
    first = b.clauses[0]
    has_cause = any(term.exact in lexicon.CAUSES for term in b.terms)
    for clause in b.clauses[1:]:
        is_remark = clause.verb or clause.has_copula or (has_cause and clause.aside)
        if (
            not is_remark
            or clause.terms[0].role in OPENERS
            or clause.terms[0].exact.endswith("ing")
        ):
            return None
    later = b.terms[max(at for at, term in enumerate(b.terms) if term is first.terms[-1]) + 1 :]
    later += [term for clause in b.clauses[1:] for term in clause.terms]
    if any(t.exact in lexicon.NARROWING or (limits(t) and t.role != "negation") for t in later):
        return None
    return None if any(term.exact in lexicon.RESERVATIONS for term in b.terms) else first


def _denies(a: Reading, b: Reading) -> bool:
    """The same single claim, once affirmed and once denied."""
    first, second = a.clauses[0], _main_clause(b)
    if len(a.clauses) != 1 or second is None or wording(a.key) != wording(b.key):
        return False
    if a.category != b.category:
        return False  # a rule, and the news that it is broken
    if first.says(("and", "or", ",")) or any(term.role == "condition" for term in first.terms):
        return False
    says_not = any(term.role == "negation" for term in first.terms + second.terms)
    if not says_not and not (
        first.has_copula and first.verb and first.verb.meaning in lexicon.OPPOSED
    ):
        return False
    is_definite = first.terms[0].exact not in ("all", "every")
    return (
        is_definite and _claim(first) == _claim(second) and is_english(first.terms + second.terms)
    )


def _claim(clause: Clause) -> list[str]:
    terms = [clause.terms[at] for at in said(clause.terms)]
    return [
        _bare(t, t is clause.verb)
        for t in terms
        if t.role != "negation" and t.exact not in lexicon.WITH_NEGATION
    ]


def _bare(term: Term, is_verb: bool) -> str:
    """One spelling for "runs" and "does not run", and for "required" and "optional"."""
    if is_verb and term.meaning in lexicon.OPPOSED:
        return term.meaning
    return (
        term.stem
        if may_be_verb(term) and not is_past(term) and term.exact[-3:] != "ing"
        else spelling(term)
    )


def _announces_change(a: Reading, b: Reading, slot: Slot) -> bool:
    """`The timeout is 30s`, then `Raised the timeout from 30s to 90s`."""
    old, change = a.clauses[0], _main_clause(b)
    if len(a.clauses) != 1 or old.negated or not change or not change.is_change or change.negated:
        return False
    if old.says(("from",)) and not old.verb:
        return False  # who is from Berlin stays so after a move
    gone = change.rejected or _replaced(a, change, slot)
    kept = {part.meaning for part in old.parts if not part.is_light}.union(t.meaning for t in a.key)
    named = [p for p in change.parts if p.zone not in ("rejected", "verb") and not p.is_light]
    results = lexicon.RESULTS if change.rejected else {"to"}
    topic = {p.meaning for p in named if p.opener not in results or p.meaning in kept}
    return bool(gone) and gone <= kept and kept - gone == topic.union(t.meaning for t in b.key)


def _replaced(a: Reading, change: Clause, slot: Slot) -> set[str]:
    """The value that a change ends, if it names only its result, as "Moved to `lib/`" does."""
    clause = a.clauses[0]
    old = next((part for part in clause.parts if part.term.text == slot.a), None)
    new = next((part.term for part in change.parts if part.term.text == slot.b), None)
    if not (old and new and old.term.kind == new.kind and are_of_one_sort(old.term, new)):
        return set()
    is_version = (
        new.kind == "number" and old.before.role == "value" and change.verb_in(lexicon.UPGRADING)
    )
    is_sole = (
        is_version or new.kind == "path" or new.kind in lexicon.RIVAL_KINDS - lexicon.COEXISTING
    )
    is_replaced = (is_sole and clause.verb_in(lexicon.LIGHT)) or holds_one_value(a, clause, old)
    return {old.meaning} if is_replaced and not old.is_listed else set()


def _reverses_choice(a: Reading, b: Reading) -> bool:
    """`Prefers tabs over spaces`, then `Prefers spaces over tabs`."""
    first, second = wording(a.terms), wording(b.terms)
    changed = [at for at, (x, y) in enumerate(zip(first, second, strict=False)) if x != y]
    if len(first) != len(second) or len(changed) != 2 or not a.clauses[0].zone("rejected"):
        return False
    early, late = changed
    is_swap = (first[early], first[late]) == (second[late], second[early])
    return is_swap and first[early + 1 : late] in (["over"], ["instead of"], ["not"])
