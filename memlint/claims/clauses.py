"""A sentence cut into clauses, and each clause into subject, verb and the rest."""

import msgspec

from memlint.claims import lexicon
from memlint.claims.terms import Term

CONTENT = frozenset({"word", "value", "scope", "bound", "sequence"})
HELPERS = frozenset({"copula", "auxiliary", "modal"})
_OPENERS = frozenset({"condition", "preposition", "sequence"})
_BEFORE_NOUN = frozenset({"article", "determiner", "preposition"})
_BREAKS = frozenset({";", ":", "—", "–", "-", "--", "|"})


class Part(msgspec.Struct, gc=False):
    """A term that carries meaning, with its place in the clause."""

    term: Term
    meaning: str
    zone: str
    """`subject`, `verb`, `object`, `place` (after a preposition), `case` (a purpose or a
    condition), `rejected` (after "instead of") or `example`."""
    opener: str
    """The word that opened the zone."""
    before: Term | None
    after: Term | None


class Clause(msgspec.Struct, gc=False):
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

    @property
    def is_change(self) -> bool:
        verb = self.verb
        return verb is not None and verb.stem in lexicon.CHANGES and is_past(verb)


def is_past(term: Term) -> bool:
    if term.exact in lexicon.IRREGULAR:
        return term.exact != lexicon.IRREGULAR[term.exact] and term.exact[-1] != "s"
    return term.exact.endswith("ed") and not term.exact.endswith("eed") and len(term.exact) > 3


def is_verb(term: Term) -> bool:
    return term.role == "word" and (
        term.stem in lexicon.VERBS or term.meaning == "timeout" != term.stem
    )


def may_be_verb(term: Term) -> bool:
    if term.role != "word" and term.kind != "state":
        return False
    return is_verb(term) or term.stem in lexicon.NOUN_VERBS or is_past(term)


def split_clauses(sentence: list[Term]) -> list[Clause]:
    main, remarks = _lift_brackets(sentence)
    clauses: list[Clause] = []
    start, aside = 0, False
    for at, term in enumerate(main):
        if term.role in ("mark", "joiner", "reason") and _ends_clause(main, start, at):
            clauses.append(_clause(main[start:at], aside))
            start, aside = at + 1, term.role == "reason"
        elif at == start and term.role in ("joiner", "reason") and clauses:
            start, aside = at + 1, term.role == "reason"
    clauses.append(_clause(main[start:], aside))
    clauses += [_clause(remark, aside=True) for remark in remarks]
    return [clause for clause in clauses if clause.parts]


def _lift_brackets(sentence: list[Term]) -> tuple[list[Term], list[list[Term]]]:
    main: list[Term] = []
    remarks: list[list[Term]] = []
    inside: list[Term] | None = None
    for term in sentence:
        if term.text == "(" and inside is None:
            inside = []
        elif term.text == ")" and inside is not None:
            if inside and len(inside) < 4 and any(t.role == "scope" for t in inside):
                main += inside
            else:
                remarks.append(inside)
            inside = None
        else:
            (main if inside is None else inside).append(term)
    return main, [*remarks, inside] if inside else remarks


def _ends_clause(terms: list[Term], start: int, at: int) -> bool:
    term = terms[at]
    if term.code or at == start:
        return False
    if term.text in _BREAKS or term.role == "reason":
        return True
    if term.exact not in (",", "and"):
        return term.role == "joiner" and term.exact not in ("or", "&", "plus")
    ahead = terms[at + 1 : at + 8]
    if not ahead or (term.text == "," and _is_fronted(terms[start : min(at, start + 40)])):
        return False
    if ahead[0].role == "reason" or ahead[0].exact in ("but", "which", "no longer"):
        return True
    if ahead[0].exact == "and":
        ahead = ahead[1:]
    return _opens_clause(ahead) and (term.text == "," or _verb_at(terms[start:at][:40]) is not None)


def _is_fronted(terms: list[Term]) -> bool:
    """Whether these words only set the scene, as in "On CI, ..."."""
    return terms[0].role in _OPENERS and all(term.text != "," for term in terms)


def _opens_clause(terms: list[Term]) -> bool:
    for at, term in enumerate(terms):
        if term.role in ("mark", "joiner", "condition") or term.exact in ("that", "to"):
            return False
        if term.role in HELPERS or term.role == "pronoun":
            return True
        if term.role == "negation":
            return term.exact != "not" and at + 2 < len(terms)
        follows = terms[at + 1].role if at + 1 < len(terms) else "mark"
        after_noun_marker = at and terms[at - 1].role in _BEFORE_NOUN
        is_followed = follows in _BEFORE_NOUN or follows == "value"
        if not after_noun_marker and (
            (is_verb(term) and follows != "mark") or (may_be_verb(term) and is_followed)
        ):
            return True
    return False


def _verb_at(terms: list[Term]) -> int | None:
    """Where the predicate starts, by word lists and position: there is no tagger."""
    guess = None
    seen_content = False
    for at, term in enumerate(terms):
        if term.role in HELPERS:
            return at
        if term.role == "condition" and seen_content:
            break
        if term.role not in CONTENT:
            continue
        before = terms[at - 1].role if at else ""
        follows = terms[at + 1] if at + 1 < len(terms) else None
        if may_be_verb(term) and before not in _BEFORE_NOUN:
            if follows and follows.role in HELPERS:
                continue
            opens = follows is not None and (
                follows.role in ("article", "determiner") or follows.code
            )
            if seen_content:
                if is_verb(term) and not term.exact.endswith("ing"):
                    return at
                if (
                    guess is None
                    or guess == 0
                    or (follows and follows.role == "preposition" and guess == at - 1)
                ):
                    guess = (
                        at
                        if guess != 0 or term.exact.endswith(("s", "ed")) or _plural(terms[at - 1])
                        else guess
                    )
            elif (
                opens
                or before in ("negation", "pronoun", "filler")
                or _is_plain_verb(term, follows)
            ):
                return at
            else:
                guess = at
        seen_content = True
    return guess


def _plural(term: Term) -> bool:
    return term.exact.endswith("s")


def _is_plain_verb(term: Term, follows: Term | None) -> bool:
    """Whether a first word is surely a verb, unlike that of "Deleted rows stay"."""
    if is_past(term) or term.exact.endswith("ing"):
        return follows is not None and follows.role == "preposition"
    return is_verb(term) or term.exact == "run"


def _clause(terms: list[Term], aside: bool) -> Clause:
    start = 0
    if terms and terms[0].role in _OPENERS:
        start = next((at + 1 for at, term in enumerate(terms) if term.text == ","), 0)
    found = _verb_at(terms[start:])
    predicate = len(terms) if found is None else start + found
    parts: list[Part] = []
    verb: Term | None = None
    zone, opener = "subject" if found is not None else "object", ""
    negated = has_copula = False
    for at, term in enumerate(terms):
        role = term.role
        before = terms[at - 1] if at else None
        after = terms[at + 1] if at + 1 < len(terms) else None
        if at == predicate:
            zone, opener = "verb", ""
        elif at == start and start:
            zone, opener = "subject", ""
        in_condition = zone == "case" and opener not in lexicon.PURPOSES
        if role == "copula" and zone == "verb":
            has_copula = True
        elif role == "negation":
            if in_condition or zone == "example":
                parts.append(Part(term, "not", zone, opener, before, after))
            elif before and before.exact in (",", "and") and parts and at > start:
                zone, opener = "rejected", term.exact
            elif term.exact != "nor" and not (after and after.exact == "else"):
                negated = not negated
        elif (
            zone == "verb"
            and term.exact in ("on", "off")
            and (not after or after.role != "word")
            and (not after or after.role in (*_OPENERS, "mark"))
        ):
            parts.append(Part(term, lexicon.meaning("enable"), zone, "", before, after))
            verb, zone, negated = term, "object", negated != (term.exact == "off")
            continue
        elif role in _OPENERS or role in ("rejection", "example"):
            if opened := _zone_opened(term, zone, opener, verb, at < predicate and at > start):
                zone, opener = opened, term.meaning
        if role not in CONTENT:
            continue
        meaning = term.meaning
        if zone == "verb":
            if term.exact.endswith("ly") and after and after.role == "word":
                parts.append(Part(term, meaning, "object", "", before, after))
                continue
            if not (term.role == "word" or term.kind == "state") or (
                has_copula and not (may_be_verb(term) or term.meaning in lexicon.OPPOSED)
            ):
                zone = "object"
        is_predicate = (
            zone == "verb"
            or (found is None and not parts and not (after and after.role in CONTENT))
            or (found is None and after is None)
        )
        if term.stem in lexicon.DENIED and term.role == "word":
            if is_predicate:
                negated = not negated
            else:
                meaning = f"not {meaning}"
        parts.append(Part(term, meaning, zone, opener, before, after))
        if zone == "verb":
            verb = term
            zone = "object"
    if verb and verb.exact == "replaced":
        _reject_replaced(parts, has_copula)
    asserted = frozenset(p.meaning for p in parts if p.zone not in ("rejected", "example"))
    return Clause(terms, parts, asserted, verb, has_copula, negated, aside)


def _zone_opened(term: Term, zone: str, opener: str, verb: Term | None, in_subject: bool) -> str:
    if term.role == "example":
        return term.role
    if term.role == "rejection":
        compares = verb is not None and verb.meaning in (lexicon.meaning("prefer"), "choos")
        return "rejected" if term.exact != "over" or compares else "place"
    if zone == "example" or (
        zone == "case" and opener not in lexicon.PURPOSES and term.role == "preposition"
    ):
        return ""
    if term.exact == "from" and verb and verb.stem in lexicon.CHANGES:
        return "rejected"
    if term.role != "preposition" or term.exact in lexicon.PURPOSES:
        return "case"
    return "" if in_subject or term.exact == "of" else "place"


def _reject_replaced(parts: list[Part], passive: bool) -> None:
    for part in parts:
        if part.zone == ("subject" if passive else "object"):
            part.zone = "rejected"
