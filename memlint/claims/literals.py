"""Comparing literals, and finding the one that a rewritten statement changed."""

from rapidfuzz import fuzz
from rapidfuzz.distance import Prefix

from memlint.claims import lexicon
from memlint.claims.parts import EDGE, Part
from memlint.claims.reading import Reading
from memlint.claims.relation import Slot
from memlint.claims.terms import CONTENT, Term

NAMES = frozenset({"name", "path", "address"})
_ROUNDING = 0.025
"""Covers a gigabyte as 1,000 or 1,024 megabytes, and a month as 30 days."""
_LONG = 7
"""Shared words from which the same wording is no chance, whatever the verb."""


def are_alike(a: Term, b: Term) -> bool:
    """Whether two terms are values that could stand in one slot."""
    if a.role != "value" or b.role != "value":
        return False
    return a.kind == b.kind or all(t.kind in NAMES or t.kind in lexicon.RIVAL_KINDS for t in (a, b))


def differ(a: Term, b: Term) -> bool:
    """False where one value is only a rounder or a shorter way to give the other."""
    if a.kind == "number" and "." in a.exact + b.exact:
        short, long = sorted((t.exact.lstrip("^~").removesuffix(".x") for t in (a, b)), key=len)
        is_same_fraction = short[0] == "0" and a.amount is not None and a.amount == b.amount
        return not f"{long}.".startswith(f"{short}.") and not is_same_fraction
    if a.amount is not None and b.amount is not None:
        is_exact = a.kind == "number" or _unit(a) == _unit(b)
        return abs(a.amount - b.amount) > (0 if is_exact else _ROUNDING * max(a.amount, b.amount))
    short, long = sorted((a.meaning, b.meaning), key=len)
    if any(term.exact.startswith(("<", "...", "…")) for term in (a, b)):
        return False  # a placeholder
    if long.startswith(f"{short}("):
        return False
    is_file_in_folder = long.startswith(f"{short}/") and "." in long.rpartition("/")[2]
    return not (short == long or long.endswith(f"/{short}") or is_file_in_folder)


def _unit(term: Term) -> str:
    return term.text.lstrip("0123456789., ")[:2].lower()


def is_numbering(before: Term, term: Term) -> bool:
    """True of the 3 in "step 3"."""
    return term.kind == "number" and before.exact in lexicon.SERIES


def changed_literal(a: Reading, b: Reading) -> Slot | None:
    """A statement written again word for word, but for one literal."""
    if a.date != b.date or not a.claims or not b.claims:
        return None
    first, second = _content(a), _content(b)
    mine, theirs = [t.meaning for t in first], [t.meaning for t in second]
    start = Prefix.similarity(mine, theirs)
    # The same literal may come back, changed in the same way.
    changes = {pair for pair in zip(mine, theirs, strict=False) if pair[0] != pair[1]}
    if len(mine) != len(theirs) or len(changes) != 1:
        return None
    old, new = first[start], second[start]
    if not are_alike(old, new) or old.kind in ("date", "reference", "state", "weekday"):
        return None
    if (
        old.meaning in theirs
        or new.meaning in mine
        or (old.kind != "path" and not differ(old, new))
    ):
        return None
    if is_numbering(first[start - 1] if start else EDGE, old):
        return None
    if not _is_rewrite(a, old, new, shared=len(first) - 1):
        return None
    return Slot(old.kind, old.text, new.text)


def _content(reading: Reading) -> list[Term]:
    return [term for term in reading.terms if term.role in CONTENT or term.role == "negation"]


def _is_rewrite(a: Reading, old: Term, new: Term, shared: int) -> bool:
    """Whether the change mends a statement, rather than makes a second one after its pattern."""
    looks_renamed = old.amount is None and fuzz.ratio(old.meaning, new.meaning) >= 55
    if old in a.key:
        return old.amount is None and shared >= (3 if looks_renamed else _LONG)
    found = next(((c, p) for c in a.claims for p in c.parts if p.term is old), None)
    if found is None:
        return False
    clause, part = found
    if a.key:
        return shared >= 3 and not _sets_topic(part)
    if clause is not a.clauses[0]:
        return shared >= 4
    if _sets_topic(part):
        return old.amount is not None and shared >= _LONG and part.zone == "case"
    if clause.negated or clause.verb_in(lexicon.MANY_VALUED) or clause.verb_in(lexicon.UNORDERED):
        return shared >= _LONG
    return shared >= (4 if looks_renamed else _LONG - 1)


def _sets_topic(part: Part) -> bool:
    modifies = part.term.amount is None and part.after.role == "word" and part.zone == "place"
    return modifies or part.zone in ("subject", "case")
