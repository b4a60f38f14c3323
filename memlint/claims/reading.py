"""What one text says: its date, key, sentences and clauses, and what class of statement it is."""

import datetime
from functools import lru_cache
from typing import Literal

import msgspec

from memlint.claims import lexicon
from memlint.claims.clauses import CONTENT, HELPERS, Clause, is_past, split_clauses
from memlint.claims.terms import Term, read_terms
from memlint.claims.values import split_date

Category = Literal["fact", "rule", "event", "plan", "counter", "label"]

LONGEST_TEXT = 4000
"""Longer texts are compared letter for letter only."""


class Classification(msgspec.Struct, frozen=True):
    category: Category
    """Only facts and rules can conflict."""
    date: datetime.date | None
    """The date that the text opens with."""
    has_reason: bool


class Reading(msgspec.Struct, gc=False):
    date: datetime.date | None
    terms: list[Term]
    key: list[Term]
    """What stands before a leading colon."""
    clauses: list[Clause]
    claims: list[Clause]
    """The clauses that assert something about today."""
    category: Category
    meanings: frozenset[str]
    """Of the key and of all that the clauses assert."""


def classify(text: str) -> Classification:
    """Tell a fact or rule from a log event, a plan, a running count or a mere label."""
    reading = read(text[:LONGEST_TEXT])
    has_reason = any(term.role == "reason" for term in reading.terms)
    return Classification(reading.category, reading.date, has_reason)


@lru_cache(maxsize=1 << 12)
def read(text: str) -> Reading:
    date, rest = split_date(text.strip())
    terms = read_terms(rest)
    key, body = _split_key(terms)
    if " ".join(term.exact for term in key) in lexicon.EMPTY_KEYS and key:
        terms = body
        key, body = _split_key(terms)
    clauses: list[Clause] = []
    claims: list[Clause] = []
    category = _key_category(key)
    categories: list[Category] = []
    for sentence in split_sentences(body):
        found = split_clauses(sentence)
        opening = _category(found[0], date is not None, bool(key)) if found else "label"
        for clause in found:
            own = _category(clause, date is not None, True) if clause is not found[0] else opening
            if sentence[-1].text == "?" or (
                opening in ("event", "plan") and not clause.zone("subject")
            ):
                own = "plan" if sentence[-1].text == "?" else opening
            categories.append(own)
            if own in ("fact", "rule") and not category:
                claims.append(clause)
        clauses += found
    key = [term for term in key if term.role in CONTENT or term.role == "negation"]
    meanings = frozenset(t.meaning for t in key).union(*(clause.meanings for clause in clauses))
    category = category or (categories[0] if categories else "label")
    return Reading(date, terms, key, clauses, claims, category, meanings)


def split_sentences(terms: list[Term]) -> list[list[Term]]:
    sentences: list[list[Term]] = [[]]
    depth = 0
    for at, term in enumerate(terms):
        sentences[-1].append(term)
        if term.role == "mark":
            depth = max(0, depth + (term.text == "(") - (term.text == ")"))
            is_abbreviation = terms[at - 1].exact in ("e.g", "i.e", "vs", "etc", "approx", "cf")
            if term.text in ".!?" and not depth and not is_abbreviation:
                sentences.append([])
    return [sentence for sentence in sentences if sentence]


def _split_key(terms: list[Term]) -> tuple[list[Term], list[Term]]:
    for at, term in enumerate(terms[:12]):
        if term.role in HELPERS or term.text in (".", ";") or (term.role == "negation" and not at):
            break
        if at and at + 1 < len(terms) and term.role == "mark" and term.text in (":", "—", "–", "-"):
            is_short = at <= (8 if term.text == ":" else 3) or terms[at - 1].kind == "path"
            if (
                (is_short
                and terms[0].stem not in lexicon.VERBS)
                or at < 3
                or terms[at - 1].kind == "path"
            ):
                return terms[:at], terms[at + 1 :]
            break
    return [], terms


def _key_category(key: list[Term]) -> Category | None:
    if not key:
        return None
    first = key[0].exact
    if (
        first in lexicon.PLAN_KEYS
        and (len(key) < 3 or key[1].role == "preposition")
        and not (len(key) == 2 and key[1].stem in lexicon.SETTINGS)
    ):
        return "plan"
    if (first in lexicon.PAST_KEYS and len(key) == 1) or first in lexicon.PAST:
        return "event"
    if key[0].kind == "date" or (
        first in ("session", "run", "attempt", "day") and key[-1].kind == "number"
    ):
        return "event"
    if key[-1].exact in lexicon.COUNTS or key[-1].exact == "progress":
        return "counter"
    return None


def _category(clause: Clause, dated: bool, keyed: bool) -> Category:
    words = {term.exact for term in clause.terms if not term.code}
    if not words.isdisjoint(lexicon.FUTURE):
        return "plan"
    if not words.isdisjoint(lexicon.PAST) or _tells_of_past(clause, dated):
        return "event"
    if _is_count(clause, words):
        return "counter"
    if clause.verb is None and not clause.has_copula:
        says_something = (
            keyed
            or clause.negated
            or any(p.term.kind not in ("", "name", "path") for p in clause.parts)
        )
        is_phrase = len(clause.terms) > 4 or any(p.meaning in lexicon.OPPOSED for p in clause.parts)
        return "fact" if says_something or is_phrase else "label"
    verb = clause.verb
    is_order = (
        verb is not None
        and not clause.zone("subject")
        and not clause.has_copula
        and not verb.exact.endswith(("s", "ed"))
    )
    return "rule" if is_order or any(term.role == "modal" for term in clause.terms) else "fact"


def _tells_of_past(clause: Clause, dated: bool) -> bool:
    verb = clause.verb
    on_a_day = dated or any(part.term.kind == "date" for part in clause.parts)
    helper = next((term.exact for term in clause.terms if term.role in HELPERS), "")
    is_perfect = verb is not None and verb.exact in ("has", "have")
    if verb is None or not is_past(verb):
        if is_perfect and on_a_day and any(is_past(part.term) for part in clause.parts):
            return True
        return helper in lexicon.PAST_COPULAS or (
            dated
            and verb is None
            and not helper
            and not any(p.term.kind == "state" for p in clause.parts)
        )
    if helper and helper not in lexicon.PAST_COPULAS and helper != "been":
        return False
    if verb.kind == "state":  # "Merged" is a state, "Fixed the parser" an event
        return any(part.zone == "object" for part in clause.parts) and verb.meaning != "blocked"
    if on_a_day:
        return True
    if clause.is_change:
        return not any(part.opener in ("to", "with", "by") for part in clause.parts)
    if verb.exact in lexicon.RETIRED or verb.meaning in lexicon.OPPOSED:
        return helper in lexicon.PAST_COPULAS and verb.exact not in lexicon.RETIRED
    # "Hosted on Vercel" leaves out its "is".
    describes = verb.stem in lexicon.ONE_VALUED or verb.stem in lexicon.LIGHT
    return (
        bool(helper or clause.zone("object"))
        or not describes
        or verb.exact in ("ran", "took", "went")
    )


def _is_count(clause: Clause, words: set[str]) -> bool:
    numbers = [part for part in clause.parts if part.term.kind in ("number", "ratio")]
    if not numbers or (clause.has_copula and "so far" not in words):
        return False
    is_tally = any(p.term.kind == "ratio" or (p.after and p.after.exact == "of") for p in numbers)
    counts_things = any(
        p.before is None or p.before.role != "word" or p.before is clause.verb for p in numbers
    )
    return counts_things and (
        (is_tally and not clause.zone("subject")) or not words.isdisjoint(lexicon.COUNTS)
    )
