"""Finding a clause's verb by word lists and position. There is no tagger."""

from memlint.claims.language import lexicon
from memlint.claims.language.terms import CONTENT, Term

HELPERS = frozenset({"copula", "auxiliary", "modal"})
_NOUN_MARKERS = frozenset({"article", "determiner"})
_BEFORE_NOUN = _NOUN_MARKERS | {"preposition"}
_END = Term("", "", "", "mark")
_SURE = 3
_CHECK = lexicon.meaning("check")


def is_past(term: Term) -> bool:
    word = term.exact
    if word in lexicon.IRREGULAR:
        return word != lexicon.IRREGULAR[word] and word[-1] != "s"
    return word.endswith("ed") and not word.endswith("eed") and len(word) > 3


def may_be_verb(term: Term) -> bool:
    if term.role != "word" and term.kind != "state":
        return False
    return term.stem in lexicon.VERBS or term.stem in lexicon.NOUN_VERBS or is_past(term)


def find_predicate(terms: list[Term], least: int = 1) -> int | None:
    """Where the verb or its helper stands, if the signs for one are strong enough (1 to 3)."""
    best, strength = None, least - 1
    opening = True
    before = _END
    for at, term in enumerate(terms):
        if term.role in HELPERS:
            return at - (before.exact in ("has", "have") and before is terms[at - 1])
        if not opening and term.role in ("condition", "sequence", "example"):
            break
        if term.role == "word" or term.kind == "state":
            after = terms[at + 1] if at + 1 < len(terms) else _END
            signs = 0
            if (
                before.role not in _BEFORE_NOUN
                and before.exact != "no"
                and after.role not in HELPERS
            ):
                signs = (_signs_at_start if opening else _signs_within)(before, term, after)
            if signs == _SURE and not (opening and _opens_subject(terms[at : at + 3])):
                return at
            if signs > strength:
                best, strength = at, signs
        if term.exact == "that" and not opening:
            break
        opening = opening and term.role not in CONTENT
        if term.role != "filler" or (opening and term.exact == "always"):
            before = term
    return best


def _opens_subject(run: list[Term]) -> bool:
    """True of "Support agents can"; false of "Verify users can"."""
    roles = [term.role for term in run[1:]]
    return roles in (["word", "auxiliary"], ["word", "modal"]) and run[0].meaning != _CHECK


def _signs_at_start(before: Term, term: Term, after: Term) -> int:
    if before.role == "pronoun" or before.exact in ("never", "always"):
        return _SURE
    if before.role == "negation" and before.exact.endswith("stop"):
        return _SURE
    if term.exact.endswith("ing") and len(term.exact) > 5:
        return int(term.kind == "state" and after.role != "word")
    if after.role in _NOUN_MARKERS and after.exact != "that":
        return _SURE
    if term.exact == "runs" and after.role == "preposition":
        return _SURE
    if is_past(term):  # "Hosted on Vercel", but "Deleted rows stay"
        return _SURE if after.role == "preposition" and after.exact != "of" else 1
    if term.stem in lexicon.VERBS or term.exact == "run":
        return (
            1 if may_be_verb(after) and after.exact.endswith("s") and term.exact != "use" else _SURE
        )
    if (
        term.stem in lexicon.NOUN_VERBS
        or lexicon.stem(term.exact.rpartition("-")[2]) in lexicon.NOUN_VERBS
    ):
        return 2 if after.code else 1
    return int(term.exact.endswith("s") and after.role == "preposition" and after.exact != "of")


def _signs_within(before: Term, term: Term, after: Term) -> int:
    if (term.exact.endswith("ing") and len(term.exact) > 5) or after.exact == "of":
        return 0
    if after.amount is not None and term.exact == "port":
        return 0
    takes_object = after.role in _NOUN_MARKERS and after.exact != "that"
    if is_past(term):  # "the minimum supported version" has no verb yet
        return 0 if after.role in ("word", "value") and after.amount is None else 2
    agrees = term.exact.endswith("s") != before.exact.endswith("s") or before.role != "word"
    if term.stem in lexicon.VERBS:
        return _SURE if agrees or takes_object else 2
    if term.stem in lexicon.NOUN_VERBS:
        if takes_object:
            return _SURE
        if after.role == "mark":
            return int(agrees)
        return 2 if agrees and not (may_be_verb(after) and term.exact.endswith("s")) else 1
    return 2 if takes_object and agrees else 0
