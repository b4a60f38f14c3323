"""The words of a statement as a proof compares them: as written, in order, less idle ones."""

import re
from itertools import pairwise

from msgspec.structs import replace

from memlint.claims.language import lexicon
from memlint.claims.language.parts import EDGE, OPENERS
from memlint.claims.language.reading import Reading
from memlint.claims.language.terms import CONTENT, Term
from memlint.claims.language.verbs import HELPERS, is_past, may_be_verb

_SILENT_MARKS = frozenset(".,;:!\"'—–")
_MAY_IDLE = frozenset({"has", "have", "live", "lives", "located"})
_LIST_JOINS = ("and", "or", ",")
_NOT_NOUNS = ("", ".", ":", "few", "little")
_LOOSE_MARK = re.compile(r"""(?<=[\s"'])[.,;:!"'](?=["']\W|["']?$)|(?<=\s)["'](?=\s)""")


def said(terms: list[Term]) -> list[int]:
    """The positions of the terms that bear on what is said."""
    padded = [EDGE, *terms, EDGE, EDGE]
    return [
        at
        for at, term in enumerate(terms)
        if (term.role in CONTENT and term.exact not in _MAY_IDLE) or _counts(*padded[at : at + 4])
    ]


def _counts(before: Term, term: Term, after: Term, beyond: Term) -> bool:
    word = term.exact
    if term.code or (before.role == "negation" and word in (",", "always")):
        return True  # "No, use it" is not "No use it"
    if term.role == "article":  # but for the A of "plan A" and of "A test fails"
        is_name = term.text == "A" and (before is EDGE or before.role != "mark")
        return is_name or after.role in HELPERS | OPENERS or after.text in _NOT_NOUNS
    if word in _SILENT_MARKS:
        return word == "!" and after is not EDGE and not after.text.istitle()
    if word in ("do", "does"):
        return after.role != "negation"
    if word in ("has", "have"):
        return after.exact != "been"
    if word == "must":
        return before.exact != "you"
    if word in ("still", "now") and before is EDGE:  # "Still images are cached"
        return after.role in HELPERS or (after.role == "word" and not may_be_verb(after))
    if word in ("live", "lives", "located"):  # of a file, "is in" says as much
        return after.exact != "in" or before is EDGE or beyond.kind != "path"
    if word == "you":
        return after.exact != "must"
    return word not in lexicon.IDLE and not (before is EDGE and word in lexicon.IDLE_OPENINGS)


def spelling(term: Term) -> str:
    if term.code or term.role == "value":
        return lexicon.SAME.get(term.exact, term.exact) if term.stem else term.exact
    word = lexicon.SAME.get(term.exact, term.exact)
    return (
        f"{lexicon.stem(word)}-"
        if lexicon.stem(word) in lexicon.VERBS and _is_plain(word)
        else word
    )


def _is_plain(verb: str) -> bool:
    """True of "use" and "uses", which say the same. "Used" and "using" do not."""
    return not verb.endswith(("ed", "ing")) and (
        verb[-1] == "s" or lexicon.IRREGULAR.get(verb, verb) == verb
    )


def wording(terms: list[Term]) -> list[str]:
    return [spelling(terms[at]) for at in said(terms)]


def repeats(a: Reading, b: Reading) -> bool:
    """Whether the two differ only in spelling, punctuation, units, voice or the order of a list."""
    if not a.clauses or _denied(a) != _denied(b):
        return False  # "Not ready. Ship it" is not "Not ready ship it"
    if _letters(a) == _letters(b):
        return True
    if bool(a.claims) != bool(b.claims):
        return False  # "Ana is promoted" is not "Ana promoted"
    if _is_demand(a) != _is_demand(b):
        return False  # "Support Windows" is a wish, and "Supports Windows" a fact
    return wording(a.terms) == wording(b.terms) or wording(_plain_order(a)) == wording(
        _plain_order(b)
    )


def _is_demand(reading: Reading) -> bool:
    """ "Use pnpm" and "We rotate keys" tell how things are done, as a fact does."""
    if reading.category != "rule":
        return False
    clause = reading.clauses[0]
    is_habit = clause.verb_in(lexicon.LIGHT) or clause.terms[0].exact == "we"
    return not is_habit or any(term.role == "modal" for term in clause.terms)


def differ_in_a_letter(a: str, b: str) -> bool:
    """Whether a capital or a mark, which `repeats` passes over, may be the very point.

    As in `Press q` and `Press Q`, or `The delimiter is ";"` and `The delimiter is ","`.
    """
    first, second = a.split(), b.split()
    recased = [x for x, y in zip(first, second, strict=False) if x != y and x.lower() == y.lower()]
    is_name = len(recased) == 1 and recased[0] != first[0]
    if is_name and recased[0].lower().rstrip(".") not in lexicon.CHOICES:
        return True
    return _LOOSE_MARK.findall(a) != _LOOSE_MARK.findall(b)


def _letters(reading: Reading) -> list[str]:
    return [term.exact for term in reading.terms if term.code or term.text != "."]


def _denied(reading: Reading) -> set[str]:
    parts = (part for clause in reading.clauses if clause.negated for part in clause.parts)
    return {part.meaning for part in parts if not part.is_light}


def _plain_order(reading: Reading) -> list[Term]:
    """The terms in the active voice, with a fronted phrase at the end and a closing list sorted."""
    terms = [term for term in reading.terms if term.text != "."]
    if len(reading.clauses) != 1:
        return terms
    commas = [at for at, term in enumerate(terms) if term.text == ","]
    if terms[0].role in OPENERS and len(commas) == 1:
        terms = terms[commas[0] + 1 :] + terms[: commas[0]]
    else:
        head, items = closing_list(reading)
        terms = head + [term for item in sorted(items, key=wording) for term in item]
    return terms if reading.key else _active(terms, reading.clauses[0].verb)


def _active(terms: list[Term], verb: Term | None) -> list[Term]:
    """`Jobs are read by the worker` as `The worker read jobs`."""
    if verb is None or verb not in terms or verb.exact.endswith("ing"):
        return terms
    at = terms.index(verb)
    bare = replace(verb, exact=f"{verb.stem}-")
    before, after = terms[:at], terms[at + 1 :]
    if not (at and before[-1].exact in ("is", "are")):
        return terms if is_past(verb) else [*before, bare, *after]
    if verb.kind == "state" or verb.meaning in lexicon.OPPOSED or verb.exact in lexicon.RETIRED:
        return terms  # "X is enabled" does not order anyone to enable X
    by = next((n for n, term in enumerate(after) if term.exact == "by"), len(after))
    if any(term.role in OPENERS for term in after[by + 1 :]):
        return terms
    return [*after[by + 1 :], bare, *before[:-1], *after[:by]] if after else terms


def closing_list(reading: Reading) -> tuple[list[Term], list[list[Term]]]:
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


def cut(terms: list[Term], count: int) -> tuple[list[Term], list[Term]]:
    """The terms up to the `count`th that bears on what is said, and those after it."""
    positions = said(terms)[:count]
    end = positions[-1] + 1 if positions else 0
    return terms[:end], terms[end:]


def limits(term: Term) -> bool:
    """Whether a word may narrow or take back what stands before it."""
    return not term.code and (
        term.role in ("negation", "condition", "scope", "rejection")
        or term.exact in lexicon.LIMITS
        or (term.stem in lexicon.CHANGES and is_past(term))
    )


def is_english(terms: list[Term]) -> bool:
    """Whether we would know a word that takes something back, if these held one."""
    words = [term for term in terms if term.role != "mark" and not term.code]
    is_known = any(
        term.exact in lexicon.ENGLISH
        or term.exact in lexicon.FREQUENCIES
        or (term.stem in lexicon.VERBS and len(term.text) > 3)
        or (term.stem in lexicon.NOUN_VERBS and term.exact.endswith("ed"))
        for term in words
    )
    return is_known and all(term.text.isascii() for term in words)
