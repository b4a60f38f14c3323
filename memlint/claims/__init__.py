"""Statements, and how two of them relate."""

from typing import TYPE_CHECKING

from memlint.model.lazy import lazy_exports

if TYPE_CHECKING:
    from memlint.claims.candidates import candidate_pairs as candidate_pairs
    from memlint.claims.compare import relate as relate
    from memlint.claims.extraction import statements as statements
    from memlint.claims.groups import Group as Group
    from memlint.claims.groups import conflicts as conflicts
    from memlint.claims.groups import repeats as repeats
    from memlint.claims.groups import standing as standing
    from memlint.claims.language.reading import Classification as Classification
    from memlint.claims.language.reading import classify as classify
    from memlint.claims.language.values import leading_date as leading_date
    from memlint.claims.pairs import STATING_KINDS as STATING_KINDS
    from memlint.claims.pairs import already_held as already_held
    from memlint.claims.pairs import related_pairs as related_pairs
    from memlint.claims.pairs import related_to as related_to
    from memlint.claims.relation import Relation as Relation
    from memlint.claims.relation import Slot as Slot
    from memlint.claims.statement import Located as Located
    from memlint.claims.statement import Match as Match
    from memlint.claims.statement import Pair as Pair
    from memlint.claims.statement import Statement as Statement
    from memlint.claims.statement import Verdict as Verdict
else:
    __getattr__ = lazy_exports(
        __name__,
        {
            "candidates": ["candidate_pairs"],
            "compare": ["relate"],
            "extraction": ["statements"],
            "groups": ["Group", "conflicts", "repeats", "standing"],
            "pairs": ["STATING_KINDS", "already_held", "related_pairs", "related_to"],
            "language.reading": ["Classification", "classify"],
            "relation": ["Relation", "Slot"],
            "statement": ["Located", "Match", "Pair", "Statement", "Verdict"],
            "language.values": ["leading_date"],
        },
    )
