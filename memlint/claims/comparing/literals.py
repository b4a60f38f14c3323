"""Whether two literals could stand in one slot, and whether they then disagree."""

from memlint.claims.language import lexicon
from memlint.claims.language.terms import Term

NAMES = frozenset({"name", "path", "address"})
_ROUNDING = 0.025
"""Covers a gigabyte as 1,000 or 1,024 megabytes, and a month as 30 days."""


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
        is_exact = a.kind == "number" or unit(a) == unit(b)
        return abs(a.amount - b.amount) > (0 if is_exact else _ROUNDING * max(a.amount, b.amount))
    short, long = sorted((a.meaning, b.meaning), key=len)
    if any(term.exact.startswith(("<", "...", "…")) for term in (a, b)):
        return False  # a placeholder
    if long.startswith(f"{short}("):
        return False
    is_file_in_folder = long.startswith(f"{short}/") and "." in long.rpartition("/")[2]
    return not (short == long or long.endswith(f"/{short}") or is_file_in_folder)


def unit(term: Term) -> str:
    return term.text.lstrip("0123456789., ")[:2].lower()


def is_numbering(before: Term, term: Term) -> bool:
    """True of the 3 in "step 3"."""
    return term.kind == "number" and before.exact in lexicon.SERIES
