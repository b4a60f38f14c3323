"""Proofs that one statement repeats another word for word, and goes on."""

from memlint.claims.language import lexicon
from memlint.claims.language.clauses import split_sentences
from memlint.claims.language.parts import OPENERS
from memlint.claims.language.reading import Reading
from memlint.claims.language.terms import Term
from memlint.claims.language.verbs import HELPERS, is_past, may_be_verb
from memlint.claims.proofs.wording import (
    closing_list,
    cut,
    is_english,
    limits,
    said,
    spelling,
    wording,
)

_PAUSES = (".", ";", "(", "—", "–", ":", ",", "-")


def extends(a: Reading, b: Reading) -> bool:
    """Whether `b` holds all of `a`, and adds to it without taking anything back."""
    if a.category == "label" or a.category != b.category or not b.clauses:
        return False
    head, tail = cut(b.terms, len(said(a.terms)))
    if wording(head) == wording(a.terms):
        return bool(said(tail)) and only_adds(a, tail)
    if any(map(limits, b.terms)):
        return False
    (first, few), (second, many) = closing_list(a), closing_list(b)
    if few and wording(first) == wording(second):
        return {spelling(term) for (term,) in few} < {spelling(term) for (term,) in many}
    return a.category == "fact" and _names_the_sort(a, b)


def _names_the_sort(a: Reading, b: Reading) -> bool:
    """`Sits behind a VPN`, then `Sits behind a WireGuard VPN`."""
    return any(
        term.kind == "name"
        and not term.code
        and b.terms[at - 1].exact in ("a", "an")
        and wording(b.terms[:at] + b.terms[at + 1 :]) == wording(a.terms)
        for at, term in enumerate(b.terms[2:-1], 2)
        if b.terms[at - 2].role == "preposition"
    )


def only_adds(a: Reading, tail: list[Term]) -> bool:
    """Whether these words, put after `a`, leave all of it standing."""
    words = [term for term in tail if term.role != "mark"]
    if not words or "?" in (a.terms[-1].text, tail[-1].text):
        return False
    first, follows_at_once = words[0], tail[0].text in (words[0].text, ",")
    if first.exact in lexicon.CAUSES and (follows_at_once or tail[0].text == "("):
        return _gives_reason(a, tail)
    if tail[0].text == "," and first.exact in ("since", "so") and _has_verb(words):
        return _gives_reason(a, tail)
    if follows_at_once and any(term.exact in ("and", "or") for term in words):
        rest = [term for term in tail if term.exact != "or"]
        if _continues_list(a, tail) and not any(map(_unsettles, rest)):
            return True
    if any(map(_unsettles, tail)) or not is_english(a.terms + tail):
        return False
    if follows_at_once and _gives_time(a, words):
        return True
    if follows_at_once and first.exact == "for" and _is_use(a):
        return all(term.role in ("word", "article", "joiner") for term in words[1:])
    if follows_at_once and (first.exact in lexicon.MEANS or first.kind == "number"):
        return _gives_detail(a, words)
    return (
        tail[0].text in _PAUSES and is_english(words) and _is_remark(a, words, tail[0].text == ".")
    )


def _gives_time(a: Reading, words: list[Term]) -> bool:
    """`Caches responses`, then `for 60 seconds`; `Runs nightly`, then `at 02:00 UTC`."""
    last, kinds = a.clauses[-1], [term.kind for term in words[1:] if term.kind != "time zone"]
    is_time = (words[0].exact, *kinds) in (
        ("for", "duration"),
        ("every", "duration"),
        ("at", "time"),
    )
    is_open = all(term.amount is None or term.exact in lexicon.FREQUENCIES for term in a.terms)
    is_deed = (
        last.verb is not None
        and last.verb.role == "word"
        and last.verb.meaning not in lexicon.OPPOSED
    )
    return is_time and is_open and is_deed and a.category == "fact" and not last.negated


def _is_use(a: Reading) -> bool:
    """`Uses Redis` stays true, whatever it is used for."""
    last = a.clauses[-1]
    return (
        last.verb is not None
        and last.verb.exact == "uses"
        and not last.negated
        and last.parts[-1].zone == "object"
    )


def _unsettles(term: Term) -> bool:
    return limits(term) or term.kind == "state"


def _gives_reason(a: Reading, tail: list[Term]) -> bool:
    """Not after a denial: "not slow because of the cache" may say that it is slow."""
    doubts = any(term.exact in lexicon.RESERVATIONS for term in tail)
    is_denial = a.clauses[-1].negated and (
        a.category != "rule" or tail[0].exact in ("because of", "due to")
    )
    return len(split_sentences(tail)) == 1 and not doubts and not is_denial


def _continues_list(a: Reading, tail: list[Term]) -> bool:
    """With "and" after a claim, and with "or" after a denial."""
    if any(term.exact in lexicon.CLOSING or term.role == "condition" for term in a.terms):
        return False
    joins = {term.exact for term in tail} & {"and", "or"}
    if a.clauses[-1].negated:
        is_list = all(
            term.role in ("word", "value", "joiner") or term.text in ",." for term in tail
        )
        return joins == {"or"} and is_list and tail[0].text in ("or", ",")
    if joins != {"and"} or tail[tail[0].text == ","].exact != "and":
        return False
    if any(may_be_verb(term) or term.role in HELPERS for term in tail[:5]):
        return True  # a further clause
    # A further item, unless the two may make one thing: "black and white", "an hour and a half".
    last = a.clauses[-1]
    is_case = any(term.exact in lexicon.PURPOSES | lexicon.WHEREABOUTS for term in tail)
    takes_items = last.verb_in(lexicon.UNORDERED | lexicon.MANY_VALUED) or bool(last.zone("place"))
    return takes_items and not is_case and last.parts[-1].term.amount is None


def _is_remark(a: Reading, words: list[Term], is_sentence: bool) -> bool:
    """A clause with a verb of its own. "(on Linux)" or ", assuming X" would narrow the claim."""
    first = words[0]
    is_participle = first.exact.endswith("ing") or (is_past(first) and not is_sentence)
    if len(words) < 3 or first.role in OPENERS or is_participle:
        return False
    if any(term.exact in ("that", "i") for term in words[:3]):
        return False  # a comment on the statement itself, which may withdraw it
    kinds = {term.kind for term in a.terms} - {"", "name"}
    if any(term.kind in kinds and term.meaning not in a.meanings for term in words):
        return False  # a second value of the same kind may be a correction
    has_subject = first.role == "pronoun" or (first.exact == "the" and words[2].exact.endswith("s"))
    return has_subject or _has_verb(words)


def _has_verb(words: list[Term]) -> bool:
    return any(may_be_verb(t) or t.role in HELPERS or t.exact == "it" for t in words)


def _gives_detail(a: Reading, words: list[Term]) -> bool:
    """`Payloads are signed`, then `with HMAC`; `Depends on libvips`, then `8.14`."""
    last = a.clauses[-1]
    if last.negated or last.zone("case") or any(t.amount or t.kind == "state" for t in a.terms):
        return False
    if words[0].kind == "number":
        is_version = all(term.role == "bound" for term in words[1:])
        is_chosen = last.verb_in(lexicon.ONE_VALUED | lexicon.RELYING) or (
            last.has_copula and not last.verb
        )
        return is_version and is_chosen and not last.says(("supports", "support"))
    if any(term.exact in lexicon.PURPOSES or term.exact in lexicon.SWITCHED for term in words):
        return False
    if not any(term.role in ("article", "value") for term in words[1:3]):
        return False  # "by mistake", "with approval"
    if any(map(is_past, words[1:3])):
        return False  # "with an expired key"
    if last.verb and last.verb.exact in ("runs", "has", "uses"):
        return words[0].exact == "with" and last.parts[-1].zone in ("object", "place")
    return a.category == "fact" and last.verb_in(lexicon.MAKING)
