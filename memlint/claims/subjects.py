"""Relating two statements where they stand: the same text under two subjects is two facts."""

import re
from functools import lru_cache

from msgspec.structs import replace

from memlint.claims import lexicon
from memlint.claims.compare import relate
from memlint.claims.reading import LONGEST_TEXT, Reading, read
from memlint.claims.statement import Statement, Verdict
from memlint.claims.terms import plain

_WORD = re.compile(r"[^\W_]+")
_SELF_STANDING = 4
"""Shared words from which a statement says for itself what it is about."""
_UNMISTAKABLE = 7


def judge(a: Statement, b: Statement, same_file: bool = False) -> Verdict | None:
    """None if the two are compatible, or speak of different things."""
    above_a, above_b = _topic(a.context), _topic(b.context)
    in_a, in_b = _words(a.text), _words(b.text)
    own_a, own_b = above_a - above_b - in_b, above_b - above_a - in_a
    if not lexicon.SCOPES.isdisjoint(own_a | own_b) or _are_siblings(a, b, same_file):
        return None
    own_a, own_b = own_a - in_a, own_b - in_b
    shared = len(in_a & in_b)
    if own_a and own_b and shared < 2:
        return None
    subject = " ".join(sorted((above_a & (above_b | in_b)) | (above_b & in_a)))
    relation = relate(a.text, b.text, subject)
    if relation.kind == "compatible" and not relation.fuller:
        return None
    first, second = read(a.text[:LONGEST_TEXT]), read(b.text[:LONGEST_TEXT])
    if not (first.claims and second.claims) and shared < _UNMISTAKABLE:
        return None
    stands_alone = shared >= _UNMISTAKABLE or (
        shared >= _SELF_STANDING and _names_subject(first) and _names_subject(second)
    )
    has_own_entity = bool((own_a and a.entity) or (own_b and b.entity))
    likely = stands_alone or not ((own_a and own_b) or has_own_entity)
    reverse = relate(b.text, a.text, subject)
    if has_own_entity or ((own_a or own_b) and not stands_alone):
        relation, reverse = replace(relation, proof=False), replace(reverse, proof=False)
    return Verdict(relation, reverse, likely)


def _are_siblings(a: Statement, b: Statement, same_file: bool) -> bool:
    return False


def _names_subject(reading: Reading) -> bool:
    return reading.category == "rule" or any(map(reading.subject_of, reading.claims))


@lru_cache(maxsize=1 << 12)
def _topic(context: tuple[str, ...]) -> frozenset[str]:
    return frozenset().union(*map(_words, context)) - lexicon.PLAIN_TITLES


@lru_cache(maxsize=1 << 12)
def _words(text: str) -> frozenset[str]:
    """The meanings of a text's words, with names such as `billing-db` taken apart."""
    meanings = set()
    for word in _WORD.findall(plain(text[:LONGEST_TEXT]).lower()):
        role, meaning = lexicon.GRAMMAR.get(word, ("word", ""))
        if (
            role in ("word", "scope")
            and (len(word) > 1 or not word.isascii())
            and not word[0].isdigit()
        ):
            meanings.add(meaning or lexicon.meaning(word))
    return frozenset(meanings - lexicon.LIGHT)
