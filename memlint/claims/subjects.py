"""Relating two statements where they stand: the same text under two subjects is two facts."""

import re
from functools import lru_cache

from msgspec.structs import replace

from memlint.claims.compare import relate
from memlint.claims.comparing.literals import NAMES
from memlint.claims.language import lexicon
from memlint.claims.language.ideographs import count_ideographs
from memlint.claims.language.reading import LONGEST_TEXT, Reading, read
from memlint.claims.language.terms import plain
from memlint.claims.relation import Relation, Slot
from memlint.claims.statement import Statement, Verdict
from memlint.formats.secrets import find_secrets, mask

_WORD = re.compile(r"[^\W_]+")
_SELF_STANDING = 3
"""Shared words from which a whole sentence says for itself what it is about."""
_UNMISTAKABLE = 4
"""The same for a fragment, such as `Location: src/`."""
_NAMING_SLOTS = NAMES | {"subject", "value", "switch", "choice"}


def judge(a: Statement, b: Statement, same_page: bool = False) -> Verdict | None:
    """None if the two are compatible, or speak of different things."""
    mine, theirs = _Setting(a, b), _Setting(b, a)
    if _are_apart(mine, theirs):
        return None
    subject = " ".join(sorted(mine.given | theirs.given))
    relation = relate(a.text, b.text, subject)
    if relation.kind == "compatible" and not relation.fuller:
        return None
    case = _Case(mine, theirs, relation)
    likely = case.is_likely_within_page() if same_page else case.is_likely()
    if not likely and (same_page or not case.is_possible()):
        return None
    reverse = relate(b.text, a.text, subject)
    verdict = Verdict(_masked(relation, a.text, b.text), _masked(reverse, b.text, a.text), likely)
    return verdict if case.is_sure() else verdict.unproven()


def _masked(relation: Relation, a: str, b: str) -> Relation:
    """Out of its sentence, a password would no longer be known for one."""
    slot = relation.slot
    if slot is None or not (find_secrets(a) or find_secrets(b)):
        return relation
    old, new = (
        value if value in mask(text) else "[secret]" for value, text in ((slot.a, a), (slot.b, b))
    )
    return replace(relation, slot=Slot(slot.kind, old, new))


class _Setting:
    """What stands above a statement, set against the other statement."""

    def __init__(self, statement: Statement, other: Statement) -> None:
        self.statement = statement
        self.words = _words(statement.text)
        known = _words(other.text) | _topic(other.context)
        self.given = _topic(statement.context) & known
        self.own = _topic(statement.context + statement.leads) - known - _topic(other.leads)


def _are_apart(a: _Setting, b: _Setting) -> bool:
    if not lexicon.SCOPES.isdisjoint(a.own | b.own):
        return True
    mine, theirs = (_numberings(s.statement.context + s.statement.leads) for s in (a, b))
    if any(mine[series] != theirs[series] for series in mine.keys() & theirs.keys()):
        return True  # "Phase 1" and "Phase 2"
    shares_little = len(a.words & b.words) < _SELF_STANDING - 1 and a.words != b.words
    return shares_little and bool(a.own - a.words) and bool(b.own - b.words)


class _Case:
    """Two related statements, and how far their settings let that stand."""

    def __init__(self, a: _Setting, b: _Setting, relation: Relation) -> None:
        self.relation = relation
        first, second = (read(side.statement.text[:LONGEST_TEXT]) for side in (a, b))
        self.are_sentences = _is_sentence(first) and _is_sentence(second)
        self.are_rules = first.category == second.category == "rule" and not (
            first.key or second.key
        )
        self.is_foreign = first.is_foreign or second.is_foreign
        self.are_claims = bool(first.claims and second.claims)
        self.swaps_name = relation.slot is not None and relation.slot.kind in _NAMING_SLOTS
        self.shared = _weight(first.meanings & second.meanings)
        self.unshared = _weight(first.meanings ^ second.meanings)
        self.follows_prose = bool(a.statement.leads or b.statement.leads)
        # A title that only repeats words of its own sentence hides no further subject.
        self.own_subjects = [
            s.statement for s in (a, b) if s.own - (s.words if self.are_sentences else set())
        ]
        self.has_own_entity = any(statement.entity for statement in self.own_subjects)

    @property
    def stands_alone(self) -> bool:
        least = _SELF_STANDING - self.are_rules if self.are_sentences else _UNMISTAKABLE
        # A few words turn up within a longer statement by chance.
        return self.shared >= least + 2 * bool(self.relation.fuller and not self.relation.proof)

    def is_likely(self) -> bool:
        if not self.own_subjects:
            return True
        if self.swaps_name and not self.relation.proof and self.unshared > 2 + self.shared / 4:
            return False  # parallel cases swap names too, so the rest has to be nearly the same
        is_one_sided = len(self.own_subjects) == 1 and not self.has_own_entity
        return self.stands_alone or (is_one_sided and (self.are_claims or self.swaps_name))

    def is_likely_within_page(self) -> bool:
        """One author wrote both with the other in sight, so most likenesses are parallel cases."""
        relation = self.relation
        is_explicit = self.are_sentences and self.stands_alone and not self.follows_prose
        if self.own_subjects and not (relation.slot and is_explicit):
            return False
        if relation.slot:
            is_another = self.swaps_name or (
                self.is_foreign and relation.slot.kind in lexicon.RIVAL_KINDS
            )
            return relation.proof or (not is_another and self.unshared <= 2)
        return relation.kind == "duplicate" and relation.proof

    def is_possible(self) -> bool:
        return self.relation.slot is not None and self.are_sentences

    def is_sure(self) -> bool:
        """Whether a proof about the two texts is a proof about the two statements."""
        is_plain = self.stands_alone and not (self.has_own_entity or self.follows_prose)
        return not self.own_subjects or is_plain


def _weight(meanings: frozenset[str]) -> float:
    """How many words; an ideograph is half of one."""
    words = meanings - lexicon.LIGHT
    return len(words) - count_ideographs("".join(words)) / 2


@lru_cache(maxsize=1 << 12)
def _numberings(context: tuple[str, ...]) -> dict[str, str]:
    found = re.findall(r"\b([a-z]{1,12})[ #-]{0,2}(\d+)", " ".join(context).lower())
    return {series: number for series, number in found if series in lexicon.NUMBERED_SUBJECTS}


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


@lru_cache(maxsize=1 << 14)
def _words(text: str) -> frozenset[str]:
    """The meanings of a text's words, with names such as `billing-db` taken apart."""
    words = _WORD.findall(plain(text[:LONGEST_TEXT]).lower())
    return frozenset(filter(None, map(_meaning, words)))


@lru_cache(maxsize=1 << 16)
def _meaning(word: str) -> str:
    """Empty for a word that could name no subject."""
    role, meaning = lexicon.GRAMMAR.get(word, ("word", ""))
    is_word = not word.isascii() or (len(word) > 1 and word.isalpha())
    if not is_word or role not in ("word", "scope") or lexicon.meaning(word) in lexicon.LIGHT:
        return ""
    return meaning or lexicon.meaning(word)
