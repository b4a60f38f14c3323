"""Statements, and how two of them relate."""

from typing import TYPE_CHECKING

from memlint.model.lazy import lazy_exports

if TYPE_CHECKING:
    from memlint.claims.candidates import candidate_pairs as candidate_pairs
    from memlint.claims.compare import relate as relate
    from memlint.claims.reading import Classification as Classification
    from memlint.claims.reading import classify as classify
    from memlint.claims.relation import Relation as Relation
    from memlint.claims.relation import Slot as Slot
    from memlint.claims.values import leading_date as leading_date

__getattr__ = lazy_exports(
    __name__,
    {
        "candidates": ["candidate_pairs"],
        "compare": ["relate"],
        "reading": ["Classification", "classify"],
        "relation": ["Relation", "Slot"],
        "values": ["leading_date"],
    },
)
