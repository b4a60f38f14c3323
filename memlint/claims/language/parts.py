"""A clause as its subject, verb and the rest."""

import msgspec

from memlint.claims.language import lexicon
from memlint.claims.language.terms import CONTENT, Term
from memlint.claims.language.verbs import HELPERS, find_predicate, is_past, may_be_verb

OPENERS = frozenset({"condition", "preposition", "sequence"})
UNASSERTED = ("rejected", "example")
_EXCHANGED = ("replaced", "swapped")
_ENABLE = lexicon.meaning("enable")


class Part(msgspec.Struct, gc=False, eq=False):
    """A term that carries meaning, with its place in the clause."""

    term: Term
    meaning: str
    zone: str
    """`subject`, `verb`, `object`, `place` (after a preposition), `case` (a purpose or a
    condition), `rejected` (after "instead of") or `example`."""
    opener: str
    """The word that opened the zone."""
    before: Term
    after: Term

    @property
    def is_light(self) -> bool:
        if self.term.role != "word" or self.term.stem not in lexicon.LIGHT:
            return False
        is_the_point = (
            self.zone == "object"
            and self.before.role == "article"
            and self.after.role not in ("word", "value")
        )
        return not is_the_point  # "Bump the version"

    @property
    def is_listed(self) -> bool:
        return self.before.exact in ("and", "or", ",") or self.after.exact in ("and", "or")


class Clause(msgspec.Struct, gc=False, eq=False):
    terms: list[Term]
    parts: list[Part]
    meanings: frozenset[str]
    """Of the parts that it asserts."""
    verb: Term | None
    has_copula: bool
    negated: bool
    aside: bool
    """A reason, or a remark in brackets."""

    def zone(self, *names: str) -> list[Part]:
        return [part for part in self.parts if part.zone in names]

    def verb_in(self, stems: frozenset[str]) -> bool:
        return self.verb is not None and self.verb.stem in stems

    def says(self, words: frozenset[str] | tuple[str, ...]) -> bool:
        return any(not term.code for term in self.terms if term.exact in words)

    @property
    def borrowed_zones(self) -> tuple[str, ...]:
        """What it takes over from an opening clause, as "and keeps them for a week" does."""
        refers_back = self.says(("it", "them", "they"))
        return ("subject", "case") * (not self.zone("subject")) + ("object",) * refers_back

    @property
    def rejected(self) -> set[str]:
        """The meanings of what it turns down, or has changed from."""
        return {part.meaning for part in self.zone("rejected") if not part.is_light}

    @property
    def is_change(self) -> bool:
        return self.verb is not None and self.verb.stem in lexicon.CHANGES and is_past(self.verb)

    @property
    def is_retirement(self) -> bool:
        return self.verb is not None and self.verb.exact in lexicon.RETIRED


EDGE = Term("", "", "", "mark")
"""What stands before a clause's first term and after its last."""


def read_clause(terms: list[Term], aside: bool) -> Clause:
    return _ClauseReader(terms).read(aside)


class _ClauseReader:
    def __init__(self, terms: list[Term]) -> None:
        self.terms = terms
        self.start = _past_fronted_phrase(terms)
        found = find_predicate(terms[self.start :])
        self.predicate = -1 if found is None else self.start + found
        self.parts: list[Part] = []
        self.verb: Term | None = None
        self.zone = self.opener = ""
        self.negated = self.has_copula = False

    def read(self, aside: bool) -> Clause:
        padded = [EDGE, *self.terms, EDGE]
        for at, term in enumerate(self.terms):
            if at == self.predicate:
                self.zone, self.opener = "verb", ""
            elif at == self.start:
                self.zone, self.opener = "subject" if at < self.predicate else "object", ""
            before, after = padded[at], padded[at + 2]
            if term.role == "copula":
                self.has_copula |= self.zone == "verb"
            elif term.role == "negation":
                self._deny(term, before, after)
            elif self.zone == "verb" and _is_switch(term, after):
                self.negated ^= term.exact == "off"
                self._add(term, _ENABLE, before, after)
                continue
            elif term.role in OPENERS or term.role in ("rejection", "example"):
                self._open_zone(term, after, in_subject=self.start < at < self.predicate)
            if term.role in CONTENT:
                self._add_content(term, before, after)
        if self.verb and self.verb.exact in _EXCHANGED:
            for part in self.parts:
                if part.zone == ("subject" if self.has_copula else "object"):
                    part.zone = "rejected"
        meanings = frozenset(p.meaning for p in self.parts if p.zone not in UNASSERTED)
        return Clause(
            self.terms, self.parts, meanings, self.verb, self.has_copula, self.negated, aside
        )

    @property
    def _in_condition(self) -> bool:
        return self.zone == "case" and self.opener not in lexicon.PURPOSES

    def _deny(self, term: Term, before: Term, after: Term) -> None:
        is_second = self.zone in ("object", "place", "case") and before.role in HELPERS
        if self._in_condition or self.zone == "example" or is_second:  # "rows that are not locked"
            self._add(term, "not", before, after)
        elif before.exact in (",", "and") and self.parts and self.zone not in ("subject", "verb"):
            self.zone, self.opener = "rejected", term.exact  # "Use pnpm, not npm"
        elif after.exact in lexicon.HALF_DENIED:
            self._add(term, "not", before, after)
        elif term.exact != "nor" and after.exact != "else":
            self.negated = not self.negated

    def _open_zone(self, term: Term, after: Term, in_subject: bool) -> None:
        verb = self.verb.stem if self.verb else ""
        if term.role == "example":
            zone = "example"
        elif term.role == "rejection":
            zone = "rejected" if term.exact != "over" or verb in lexicon.CHOOSING else "place"
        elif self.zone == "example" or (self._in_condition and term.role == "preposition"):
            return
        elif self.zone == "rejected" and self.parts and self.parts[-1].zone != "rejected":
            return  # "by squash, never by rebase"
        elif (
            term.exact == "to"
            and verb == "prefer"
            and self.parts[-1].zone == "object"
            and after.stem not in lexicon.VERBS
            and after.role != "copula"
        ) or (term.exact == "from" and verb in lexicon.CHANGES):
            zone = "rejected"
        elif term.exact == "for" and after.kind == "duration":
            zone = "place"
        elif term.exact == "for" and verb == "swap" and self.zone == "object":
            self.zone, self.opener = "place", "with"
            return
        elif term.role != "preposition" or term.exact in lexicon.PURPOSES:
            zone = "case"
        elif in_subject or term.exact == "of":
            return
        else:
            zone = "place"
        self.zone, self.opener = zone, term.meaning

    def _add_content(self, term: Term, before: Term, after: Term) -> None:
        if self.zone == "verb":
            if term.exact in ("has", "have") and (
                after.role == "copula" or after.exact in ("not", "never") or is_past(after)
            ):
                return
            if term.exact.endswith("ly") and after.role == "word":
                self.parts.append(Part(term, term.meaning, "object", "", before, after))
                return
            if not self._is_verb(term, after):
                self.zone = "object"
        meaning = term.meaning
        if term.role == "word" and term.stem in lexicon.DENIED:
            if self.zone == "verb" or (self.predicate < 0 and after.role not in CONTENT):
                self.negated = not self.negated
            else:
                meaning = f"not {meaning}"
        self._add(term, meaning, before, after)

    def _is_verb(self, term: Term, after: Term) -> bool:
        """Whether the word after the helpers is the predicate, and not the start of a noun."""
        if term.role != "word" and term.kind != "state":
            return False
        if not self.has_copula:
            return True
        describes = term.kind == "state" or term.meaning in lexicon.OPPOSED
        is_participle = (
            is_past(term) or term.exact.endswith("ing") or term.exact in lexicon.UNCHANGING
        )
        return (describes and after.role != "word") or (is_participle and may_be_verb(term))

    def _add(self, term: Term, meaning: str, before: Term, after: Term) -> None:
        self.parts.append(Part(term, meaning, self.zone, self.opener, before, after))
        if self.zone == "verb":
            self.verb, self.zone = term, "object"


def is_fronted(terms: list[Term]) -> bool:
    return terms[0].role in OPENERS or terms[0].exact == "locally"


def _past_fronted_phrase(terms: list[Term]) -> int:
    """Where the clause proper starts in "On CI, tests are slow" or "On CI the tests are slow"."""
    if not terms or not is_fronted(terms):
        return 0
    commas = (at + 1 for at, term in enumerate(terms) if term.text == ",")
    articles = (
        at
        for at in range(2, len(terms))
        if terms[at].exact == "the" and terms[at - 1].role in CONTENT
    )
    return next(commas, 0) or (next(articles, 0) if terms[0].role == "preposition" else 0)


def _is_switch(term: Term, after: Term) -> bool:
    """The last word of "the flag is on"."""
    return term.exact == "off" or (
        term.exact == "on" and (after.role in OPENERS or after.role == "mark")
    )
