"""What one text says: its date, its key and its clauses."""

import datetime
from functools import lru_cache

import msgspec

from memlint.claims.language import lexicon
from memlint.claims.language.categories import ASSERTING, Category, clause_category, key_category
from memlint.claims.language.clauses import split_clauses, split_sentences
from memlint.claims.language.parts import Clause
from memlint.claims.language.terms import CONTENT, Term, read_terms
from memlint.claims.language.values import split_date
from memlint.claims.language.verbs import HELPERS

LONGEST_TEXT = 2000
"""Longer texts are compared letter for letter only."""
_KNOWN_VERBS = lexicon.VERBS | lexicon.NOUN_VERBS


class Classification(msgspec.Struct, frozen=True):
    category: Category
    """Only facts and rules can conflict."""
    date: datetime.date | None
    """The date that the text opens with."""
    has_reason: bool
    key: str = ""
    """What stands before a leading colon, as in `**Port**: 8080`."""
    is_condition: bool = False
    """Whether it says how something is ("staging is slow"), and not what it does."""
    named: frozenset[str] = frozenset()
    """The tools, names and environments in its subject."""


class Reading(msgspec.Struct, gc=False, eq=False):
    date: datetime.date | None
    terms: list[Term]
    key: list[Term]
    clauses: list[Clause]
    claims: list[Clause]
    """The clauses that assert something about today."""
    category: Category
    meanings: frozenset[str]
    """Of the key and of all that the clauses assert."""

    is_foreign: bool
    """In a script or a language whose grammar we do not know."""

    def subject_of(self, clause: Clause) -> list[Term]:
        return [part.term for part in clause.zone("subject")] or self.key

    def attribute_of(self, clause: Clause) -> Term | None:
        """The noun that the subject is about: the timeout in "the timeout of the proxy"."""
        heads = [part.term for part in clause.zone("subject") if part.after.role == "preposition"]
        return next(iter(heads or self.subject_of(clause)[-1:]), None)


def classify(text: str) -> Classification:
    """Tell a fact or rule from a log event, a plan, a running count or a mere label."""
    reading = read(text[:LONGEST_TEXT])
    has_reason = any(term.role == "reason" for term in reading.terms)
    key = " ".join(term.text for term in reading.key)
    is_condition = any(map(_is_condition, reading.clauses[:1]))
    subject = (part.term for clause in reading.clauses[:1] for part in clause.zone("subject"))
    named = frozenset(term.meaning for term in subject if term.role in ("value", "scope"))
    return Classification(reading.category, reading.date, has_reason, key, is_condition, named)


def _is_condition(clause: Clause) -> bool:
    verb = clause.verb
    if verb is None or verb.kind == "state" or verb.exact.endswith("ing"):
        return True
    is_design = verb.meaning in lexicon.OPPOSED or verb.stem in _KNOWN_VERBS
    return clause.has_copula and not is_design and not clause.zone("place", "case")


@lru_cache(maxsize=1 << 13)
def read(text: str) -> Reading:
    date, rest = split_date(text.strip().removeprefix("- ").removeprefix("* ").removeprefix("[x] "))
    terms = read_terms(rest)
    if [term.text for term in terms[1:2]] == [":"] and terms[0].role == "negation":
        terms = [terms[0], *terms[2:]]  # "Never: commit secrets"
    key, body = _split_key(terms)
    if " ".join(term.exact for term in key) in lexicon.EMPTY_KEYS:
        terms = body
        key, body = _split_key(terms)
    classed = [
        pair
        for sentence in split_sentences(body)
        for pair in _classed_clauses(sentence, date is not None, bool(key))
    ]
    overall = key_category(key)
    clauses = [clause for clause, _ in classed]
    claims = [] if overall else [clause for clause, category in classed if category in ASSERTING]
    key = [term for term in key if term.role in CONTENT or term.role == "negation"]
    meanings = frozenset(term.meaning for term in key).union(*(c.meanings for c in clauses))
    category = overall or (classed[0][1] if classed else "label")
    return Reading(date, terms, key, clauses, claims, category, meanings, _is_foreign(terms))


def _is_foreign(terms: list[Term]) -> bool:
    """By a vote of the small words. Names, such as José, have none."""
    lead = 0
    for term in terms:
        if term.role not in ("mark", "value"):
            lead += term.exact in lexicon.FOREIGN or not term.exact.isascii()
            lead -= term.exact in lexicon.ENGLISH or term.stem in lexicon.VERBS
    return lead > 0


def _classed_clauses(
    sentence: list[Term], dated: bool, keyed: bool
) -> list[tuple[Clause, Category]]:
    classed: list[tuple[Clause, Category]] = []
    for clause in split_clauses(sentence):
        category = clause_category(clause, dated, keyed or bool(classed))
        if sentence[-1].text == "?":
            category = "plan"
        elif classed and classed[0][1] not in (*ASSERTING, "label") and _leans_back(clause):
            category = classed[0][1]
        classed.append((clause, category))
    return classed


def _leans_back(clause: Clause) -> bool:
    return not clause.zone("subject") and not clause.says(("no longer", "now"))


def _split_key(terms: list[Term]) -> tuple[list[Term], list[Term]]:
    for at, term in enumerate(terms[:12]):
        if term.role in HELPERS or term.text in (".", ";") or (term.role == "negation" and not at):
            break
        if at == 1 and terms[0].kind == "state":
            break  # "Fixed: the cursor was reused"
        if at and at + 1 < len(terms) and term.role == "mark" and term.text in (":", "—", "–", "-"):
            is_order = terms[0].role == "word" and terms[0].stem in lexicon.VERBS
            longest = 8 if term.text == ":" and not is_order else 3
            if at <= longest or (terms[at - 1].role == "value" and not is_order):
                return terms[:at], terms[at + 1 :]
            break
    return [], terms
