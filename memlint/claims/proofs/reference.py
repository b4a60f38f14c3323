"""Whether the same words, said twice, must be said of the same thing."""

from memlint.claims.language import lexicon
from memlint.claims.language.parts import Clause
from memlint.claims.language.reading import Reading
from memlint.claims.language.terms import Term
from memlint.claims.language.verbs import is_past

_NOUNS = lexicon.GENERIC.union(
    lexicon.NOUN_VERBS, lexicon.LIGHT_NOUNS, lexicon.CONFIGURED, lexicon.VERSIONED
)


def asserts_of_one_thing(reading: Reading) -> bool:
    """False of "Two nodes are down", "Scenario: the cache is off" and 'Logs "sync is off"'."""
    clause = reading.clauses[0]
    if reading.key and clause.zone("subject") and not _is_topic(reading):
        return False
    if clause.says(lexicon.EMBEDDING) or _quotes_words(reading.terms):
        return False
    attribute = reading.attribute_of(clause)
    if attribute and _is_setting(attribute) and not names_one_setting(reading, clause, attribute):
        return False
    return not _is_indefinite((reading.key or clause.terms)[0])


def _is_setting(term: Term) -> bool:
    """A plural, as in "signed URLs", is said of them all."""
    return term.stem in lexicon.SETTINGS and (term.exact[-1] != "s" or term.stem in lexicon.STATUS)


def _is_topic(reading: Reading) -> bool:
    """A key that is a name or a setting. Any other may make a mere case of what follows."""
    key = reading.key
    return key[-1].stem in lexicon.SETTINGS or all(t.role in ("value", "scope") for t in key)


def _quotes_words(terms: list[Term]) -> bool:
    marks = [at for at, term in enumerate(terms) if term.text in ('"', "'")]
    return any(end - start > 2 for start, end in zip(marks[::2], marks[1::2], strict=False))


def _is_indefinite(first: Term) -> bool:
    return not first.code and (first.amount is not None or first.exact in lexicon.INDEFINITE)


def names_one_setting(reading: Reading, clause: Clause, attribute: Term) -> bool:
    """True of "read timeout" and "Node version"; false of "affected version" and "icon size".

    Many things have a version, a port or a size, and a word before one may only sort them.
    """
    subject = reading.subject_of(clause)
    modifiers = [
        t for t in subject[: subject.index(attribute)] if t.role == "word" or t.kind == "state"
    ]
    if any(term.exact in lexicon.PLAN_KEYS | lexicon.PAST_KEYS for term in modifiers):
        return False
    if clause.terms[0].exact == "the" or any(map(singles_out, subject)):
        return True
    if attribute.stem in lexicon.READINGS | lexicon.VAGUE and not clause.has_copula:
        return all(term.stem in lexicon.CONFIGURED for term in modifiers)
    if attribute.stem in lexicon.SORTED:
        return all(map(_is_noun, modifiers))
    return not any(map(_describes, modifiers))


def singles_out(term: Term) -> bool:
    return term.exact in lexicon.SINGLING or term.role == "bound"


def _is_noun(term: Term) -> bool:
    return term.text.isupper() or (term.stem in _NOUNS and not _describes(term))


def _describes(term: Term) -> bool:
    is_adjective = (
        is_past(term) or term.kind == "state" or term.exact.endswith(("ing", "ble", "al"))
    )
    return is_adjective and (is_past(term) or term.stem not in lexicon.CONFIGURED)
