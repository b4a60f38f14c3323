"""Proofs that one statement repeats another, or repeats it and goes on.

They compare the words as written, in order. Nothing is guessed from similarity.
"""

from itertools import pairwise

from memlint.claims import lexicon
from memlint.claims.clauses import split_sentences
from memlint.claims.parts import EDGE, OPENERS
from memlint.claims.reading import Reading
from memlint.claims.terms import Term
from memlint.claims.verbs import HELPERS, is_past, may_be_verb

_SILENT_MARKS = frozenset(".,;:!\"'—–")
_LIST_JOINS = ("and", "or", ",")


def said(terms: list[Term]) -> list[int]:
    """The positions of the terms that bear on what is said."""
    padded = [EDGE, *terms, EDGE]
    return [at for at in range(len(terms)) if _counts(*padded[at : at + 3])]


def _counts(before: Term, term: Term, after: Term) -> bool:
    if term.code:
        return True
    if term.role == "article":  # but for the A of "plan A"
        is_name = term.text == "A" and before.role != "mark"
        return (
            is_name
            or after.role in HELPERS
            or after.role in OPENERS
            or after.text in ("", ".", ":")
        )
    if term.text in _SILENT_MARKS:  # "No, use it" is not "No use it"
        return term.text == "," and before.role == "negation"
    return term.exact not in lexicon.IDLE


def spelling(term: Term) -> str:
    return lexicon.SAME.get(term.exact, term.exact)


def wording(terms: list[Term]) -> list[str]:
    return [spelling(terms[at]) for at in said(terms)]


def repeats(a: Reading, b: Reading) -> bool:
    """Whether the two differ only in spelling, punctuation, units or the order of a list."""
    first, second = wording(a.terms), wording(b.terms)
    if first == second:
        # The same words may be grouped in two ways: "Not ready. Ship it", "Not ready ship it".
        return bool(a.clauses) and _denied(a) == _denied(b)
    return sorted(first) == sorted(second) and wording(_plain_order(a)) == wording(_plain_order(b))


def _denied(reading: Reading) -> set[str]:
    return {meaning for clause in reading.clauses if clause.negated for meaning in clause.meanings}


def _plain_order(reading: Reading) -> list[Term]:
    """The terms with a fronted phrase moved to the end, or a closing list sorted."""
    terms = [term for term in reading.terms if term.text != "."]
    if len(reading.clauses) != 1:
        return terms
    commas = [at for at, term in enumerate(terms) if term.text == ","]
    if terms[0].role in OPENERS and len(commas) == 1:
        return terms[commas[0] + 1 :] + terms[: commas[0]]
    head, items = _closing_list(reading)
    return head + [term for item in sorted(items, key=wording) for term in item]


def _closing_list(reading: Reading) -> tuple[list[Term], list[list[Term]]]:
    """`Uses A, B and C` as its start and its items. No items, if the order might count."""
    terms = [term for term in reading.terms if term.text != "."]
    clause = reading.clauses[0]
    if len(reading.clauses) != 1 or clause.verb is None or not clause.verb_in(lexicon.UNORDERED):
        return terms, []
    if clause.negated or clause.says(lexicon.ORDERED):
        return terms, []
    start = terms.index(clause.verb) + 1
    start += any(term.role == "preposition" for term in terms[start : start + 1])
    rest = [term for term in terms[start:] if term.role != "article"]
    items = [[term] for term in rest if term.exact not in ("and", ",")]
    is_list = all(x.exact in _LIST_JOINS or y.exact in _LIST_JOINS for x, y in pairwise(rest))
    return (terms[:start], items) if is_list and all(t.exact != "or" for t in rest) else (terms, [])


def extends(a: Reading, b: Reading) -> bool:
    """Whether `b` holds `a` word for word, and adds to it without taking anything back."""
    if a.category == "label" or a.category != b.category or len(b.terms) <= len(a.terms):
        return False
    head, tail = cut(b.terms, len(said(a.terms)))
    if wording(head) == wording(a.terms):
        return bool(said(tail)) and only_adds(a, tail)
    (first, few), (second, many) = _closing_list(a), _closing_list(b)
    if not few or wording(first) != wording(second) or any(map(limits, b.terms)):
        return False
    return {spelling(term) for (term,) in few} < {spelling(term) for (term,) in many}


def cut(terms: list[Term], count: int) -> tuple[list[Term], list[Term]]:
    """The terms up to the `count`th that bears on what is said, and those after it."""
    positions = said(terms)[:count]
    end = positions[-1] + 1 if positions else 0
    return terms[:end], terms[end:]


def only_adds(a: Reading, tail: list[Term]) -> bool:
    """Whether these words, put after `a`, leave all of it standing."""
    words = [term for term in tail if term.role != "mark"]
    if not words or a.terms[-1].text == "?" or tail[-1].text == "?":
        return False
    first, follows_at_once = words[0], tail[0].text in (words[0].text, ",")
    if first.exact in lexicon.CAUSES and (follows_at_once or tail[0].text == "("):
        is_one_sentence = len(split_sentences(tail)) == 1
        doubts = any(term.exact in lexicon.RESERVATIONS for term in words)
        return (
            is_one_sentence and not doubts and not (a.clauses[-1].negated and a.category != "rule")
        )
    if (
        any(map(limits, tail))
        or any(term.kind == "state" for term in words)
        or not is_english(words)
    ):
        return False
    if follows_at_once and first.exact in ("and", "or"):
        return _continues_list(a, words)
    if tail[0].text in (".", ";", "(", "—", "–", ":", ",", "-"):
        return _is_remark(a, words)
    return _names_agent(a, tail)


def _continues_list(a: Reading, words: list[Term]) -> bool:
    if any(term.exact in lexicon.CLOSING or term.role == "condition" for term in a.terms):
        return False
    return a.clauses[-1].negated == (words[0].exact == "or")


def _is_remark(a: Reading, words: list[Term]) -> bool:
    """A clause with a verb of its own. "(on Linux)" or ", assuming X" would narrow the claim."""
    first = words[0]
    if len(words) < 3 or first.role in OPENERS or first.exact.endswith("ing"):
        return False
    kinds = {term.kind for term in a.terms} - {"", "name"}
    if any(term.kind in kinds and term.meaning not in a.meanings for term in words):
        return False  # a second value of the same kind may be a correction
    return any(may_be_verb(term) or term.role in HELPERS for term in words)


def _names_agent(a: Reading, tail: list[Term]) -> bool:
    """`Logs are shipped to Loki`, then `by a sidecar`."""
    last = a.clauses[-1]
    is_passive = last.has_copula and last.verb is not None and is_past(last.verb)
    has_agent = [tail[0].exact, *(term.role for term in tail[1:2])] == ["by", "article"]
    return is_passive and has_agent and a.category == "fact" and not last.negated


def limits(term: Term) -> bool:
    """Whether a word may narrow or take back what stands before it."""
    return not term.code and (
        term.role in ("negation", "condition", "scope", "rejection")
        or term.exact in lexicon.LIMITS
        or (term.stem in lexicon.CHANGES and is_past(term))
    )


def is_english(words: list[Term]) -> bool:
    """Whether we would know a word that takes something back, if these held one."""
    is_known = any(
        term.exact in lexicon.ENGLISH or (term.stem in lexicon.VERBS and len(term.text) > 3)
        for term in words
    )
    return is_known and all(term.text.isascii() for term in words)
