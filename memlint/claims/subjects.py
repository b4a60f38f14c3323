"""Relating two statements where they stand: the same text under two subjects is two facts."""

import re
from functools import lru_cache

from memlint.claims import lexicon
from memlint.claims.compare import relate
from memlint.claims.literals import NAMES
from memlint.claims.reading import LONGEST_TEXT, Reading, read
from memlint.claims.relation import Relation
from memlint.claims.statement import Statement, Verdict
from memlint.claims.terms import IDEOGRAPHS, plain

_WORD = re.compile(r"[^\W_]+")
_IDEOGRAPH = re.compile(f"[{IDEOGRAPHS}]")
_SELF_STANDING = 3
"""Shared words from which a whole sentence says for itself what it is about."""
_UNMISTAKABLE = 6
"""The same for a fragment, such as `Location: src/`."""
_NAMING_SLOTS = NAMES | {"value", "switch"}


def judge(a: Statement, b: Statement, same_page: bool = False) -> Verdict | None:
    """None if the two are compatible, or speak of different things."""
    above_a, above_b = _topic(a.context + a.leads), _topic(b.context + b.leads)
    in_a, in_b = _words(a.text), _words(b.text)
    own_a, own_b = above_a - above_b - in_b, above_b - above_a - in_a
    if not lexicon.SCOPES.isdisjoint(own_a | own_b) or _are_numbered_apart(a, b):
        return None
    if own_a - in_a and own_b - in_b and len(in_a & in_b) < _SELF_STANDING and in_a != in_b:
        return None
    named_a, named_b = _topic(a.context), _topic(b.context)
    subject = " ".join(sorted((named_a & (named_b | in_b)) | (named_b & in_a)))
    relation = relate(a.text, b.text, subject)
    if relation.kind == "compatible" and not relation.fuller:
        return None
    first, second = read(a.text[:LONGEST_TEXT]), read(b.text[:LONGEST_TEXT])
    if _is_sentence(first) and _is_sentence(second):  # a title often repeats its note's words
        own_a, own_b = own_a - in_a, own_b - in_b
    stands_alone = _stand_alone(first, second, relation)
    if same_page and not _counts_within_page(
        relation,
        bool(own_a or own_b) and not (stands_alone and relation.slot and not a.leads + b.leads),
    ):
        return None
    if not (first.claims and second.claims) and (not stands_alone and (own_a or own_b)):
        return None
    has_own_entity = bool((own_a and a.entity) or (own_b and b.entity))
    likely = stands_alone or not ((own_a and own_b) or has_own_entity)
    if not likely and not (
        relation.kind == "conflict" and _is_sentence(first) and _is_sentence(second)
    ):
        return None
    if relation.slot and not _is_convincing(
        relation, first, second, bool(own_a or own_b), same_page
    ):
        likely = False
    verdict = Verdict(relation, relate(b.text, a.text, subject), likely)
    is_sure = not (own_a or own_b) or (
        stands_alone and not has_own_entity and not a.leads + b.leads
    )
    return verdict if is_sure else verdict.unproven()


def _is_convincing(
    relation: Relation, a: Reading, b: Reading, elsewhere: bool, same_page: bool
) -> bool:
    """Names are swapped in many a parallel case, so there the rest has to be nearly the same."""
    swaps_name = relation.slot is not None and relation.slot.kind in _NAMING_SLOTS | {"choice"}
    if relation.proof or not (same_page or (swaps_name and elsewhere)):
        return True
    apart = len((a.meanings ^ b.meanings) - lexicon.LIGHT)
    return apart <= 2 + (not same_page) * len(a.meanings & b.meanings) // 4


def _are_numbered_apart(a: Statement, b: Statement) -> bool:
    """Whether one stands under "Phase 1" and the other under "Phase 2"."""
    mine, theirs = _numberings(a.context + a.leads), _numberings(b.context + b.leads)
    return any(mine[series] != theirs[series] for series in mine.keys() & theirs.keys())


@lru_cache(maxsize=1 << 12)
def _numberings(context: tuple[str, ...]) -> dict[str, str]:
    found = re.findall(r"\b([a-z]{1,12})[ #-]{0,2}(\d+)", " ".join(context).lower())
    return {series: number for series, number in found if series in lexicon.NUMBERED_SUBJECTS}


def _counts_within_page(relation: Relation, in_other_section: bool) -> bool:
    """One author wrote both with the other in sight, so most likenesses are parallel cases."""
    if relation.slot:
        return not in_other_section and (relation.proof or relation.slot.kind not in _NAMING_SLOTS)
    return relation.kind == "duplicate" and relation.proof and not in_other_section


def _stand_alone(a: Reading, b: Reading, relation: Relation) -> bool:
    shared = (a.meanings & b.meanings) - lexicon.LIGHT
    weight = len(shared) - len(_IDEOGRAPH.findall("".join(shared))) / 2
    swaps_name = relation.slot is not None and relation.slot.kind in _NAMING_SLOTS
    is_whole = _is_sentence(a) and _is_sentence(b)
    return weight >= (_SELF_STANDING + swaps_name if is_whole else _UNMISTAKABLE)


def _is_sentence(reading: Reading) -> bool:
    """Whether it has a verb, and a subject unless it is an order."""
    return any(
        (clause.verb or clause.has_copula)
        and (reading.category == "rule" or reading.subject_of(clause))
        for clause in reading.claims[:1]
    )


@lru_cache(maxsize=1 << 12)
def _topic(context: tuple[str, ...]) -> frozenset[str]:
    return frozenset().union(*map(_words, context)) - lexicon.PLAIN_TITLES


@lru_cache(maxsize=1 << 12)
def _words(text: str) -> frozenset[str]:
    """The meanings of a text's words, with names such as `billing-db` taken apart."""
    meanings = set()
    for word in _WORD.findall(plain(text[:LONGEST_TEXT]).lower()):
        role, meaning = lexicon.GRAMMAR.get(word, ("word", ""))
        is_word = not word.isascii() or (len(word) > 1 and word.isalpha())
        if is_word and role in ("word", "scope"):
            meanings.add(meaning or lexicon.meaning(word))
    return frozenset(meanings - lexicon.LIGHT)
