"""Text to terms: words with their part in the sentence, and typed values."""

import re
import unicodedata
from functools import lru_cache

import msgspec

from memlint.claims.language import lexicon
from memlint.claims.language.ideographs import spaced_out
from memlint.claims.language.values import quantity, read_value


class Term(msgspec.Struct, frozen=True, gc=False):
    text: str
    """As written."""
    exact: str
    """Equal only where two spellings surely say the same. Proofs compare this."""
    meaning: str
    """Equal for inflections and synonyms too."""
    role: str
    """`word`, `value`, `mark`, or a role of `lexicon.GRAMMAR`."""
    kind: str = ""
    """What a value is: `duration`, `path`, `package manager`..."""
    amount: float | None = None
    stem: str = ""
    code: bool = False


CONTENT = frozenset({"word", "value", "scope", "bound", "sequence"})
"""The roles of the terms that say what a statement is about."""
_ATOM = re.compile(
    r"`[^`]+`|[$€£]?\d{1,3}(?:,\d{3})+\b(?!\.\d)"
    r"|(?:~/|[$€£@#./\\+-]{1,3})?\w(?:[\w./\\:@+#%'*{}<>~^&?-]*[\w/+#%}>])?|[<>!=]=|[-=]>|--|\S"
)
_LINK = re.compile(r"\[([^\[\]]*)\]\(([^()\s]*)\)")
_EMPHASIS = re.compile(
    r"(`[^`]*`|(?<=[/\d])\*\*(?=[/\d])|(?<=\w/)\*\*$)|\*\*|(?<![\w*/])[*_](?=\w)([^*_`]{1,200})[*_](?![\w*/])"
)
_CONTRACTIONS = {"can't": "can not", "cannot": "can not", "won't": "will not", "twice": "2 times"}
_ENDINGS = {"n't": "not", "'re": "are", "'ve": "have", "'ll": "will", "'m": "am", "'s": "'s"}
_AMBIGUOUS = {"like": "likes", "over": "ended", "under": "less than", "done": "handled"}
_TYPOGRAPHY = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "。": ". ", "、": ", "})


def plain(text: str) -> str:
    """The text without emphasis, and with one spelling for what looks the same."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).translate(_TYPOGRAPHY)
        text = re.sub("[\uff01-\uff5e]", lambda wide: chr(ord(wide[0]) - 0xFEE0), text)
        text = spaced_out(re.sub("(?<=\\d)(?=[가-힣])", " ", text))
    if "](" in text:
        text = _LINK.sub(r"\1 \2", text)
    if "*" in text or "_" in text:
        text = _EMPHASIS.sub(lambda found: found[1] or found[2] or "", text)
    return text


def read_terms(text: str) -> list[Term]:
    terms = [term for atom in _ATOM.findall(plain(text)) for term in _atom_terms(atom)]
    joined: list[Term] = []
    at = 0
    while at < len(terms):
        term, width = terms[at], 1
        if at + 1 < len(terms):
            if term.kind == "number" or term.exact in lexicon.MONTHS:
                term, width = _measure(terms, at)
            elif (term.exact, terms[at + 1].exact) in lexicon.PHRASE_STARTS:
                term, width = _phrase(terms, at)
        if term.exact in _AMBIGUOUS:
            term = _in_context(term, joined[-1] if joined else term, terms[at + width : at + 3])
        if term.text == "A" and joined and joined[-1].role == "word":  # "Service A"
            term = Term("A", "a", "a", "word", stem="a")
        if term.role == "word" and _is_name(term, joined):
            kind = "language" if term.text == "Go" else "name"
            term = msgspec.structs.replace(term, role="value", kind=kind)
        joined.append(term)
        at += width
    return joined


def _in_context(term: Term, before: Term, rest: list[Term]) -> Term:
    """The other sense of a word that has two, where its neighbours call for that."""
    is_meant = {
        "like": before.role in ("negation", "pronoun"),
        "over": before.role in ("copula", "filler") and (not rest or rest[0].role == "mark"),
        "under": bool(rest) and rest[0].amount is not None,
        "done": len(rest) > 1 and rest[0].exact in lexicon.MEANS and rest[1].role == "value",
    }
    other = msgspec.structs.replace(_word(_AMBIGUOUS[term.exact]), text=term.text)
    return other if is_meant[term.exact] and not term.code else term


def _is_name(term: Term, before: list[Term]) -> bool:
    if not (before and term.text[0].isupper() and term.text[1:].islower()):
        return False
    return before[-1].role != "mark" or before[-1].text in ",("


def _phrase(terms: list[Term], at: int) -> tuple[Term, int]:
    for width in range(lexicon.PHRASE_STARTS[terms[at].exact, terms[at + 1].exact], 1, -1):
        run = terms[at : at + width]
        if " ".join(term.exact for term in run) in lexicon.PHRASES:
            return _word(" ".join(term.text for term in run)), len(run)
    return terms[at], 1


def _measure(terms: list[Term], at: int) -> tuple[Term, int]:
    """A number with its unit, or a month with its day, as one term."""
    first, second = terms[at : at + 2]
    text = f"{first.text} {second.text}"
    if first.amount is not None and second.exact.lower() in lexicon.UNITS and second.exact != "m":
        kind, exact, amount = quantity(first.amount, second.text)
        return Term(text, exact, exact, "value", kind, amount), 2
    if first.amount is not None and second.exact in ("am", "pm"):
        return _word(first.text + second.text), 2
    month, day = (second, first) if first.kind == "number" else (first, second)
    if month.exact in lexicon.MONTHS and month.text[0].isupper() and day.kind == "number":
        exact = f"{lexicon.MONTHS[month.exact]}/{day.exact}"
        return Term(text, exact, exact, "value", "date"), 2
    return first, 1


@lru_cache(maxsize=1 << 16)
def _atom_terms(atom: str) -> tuple[Term, ...]:
    if atom[0] == "`" and len(atom) > 2:
        pieces = re.split(r"\s+|(?<=\w)(=)(?=[^=\s])", atom[1:-1])
        return tuple(_code(piece) for piece in pieces if piece)
    lower = atom.lower()
    if lower in _CONTRACTIONS:
        return tuple(map(_word, _CONTRACTIONS[lower].split()))
    if "'" in atom[1:]:
        for ending, word in _ENDINGS.items():
            if lower.endswith(ending) and len(atom) > len(ending):
                is_verb = lower in ("it's", "that's", "there's")
                return _word(atom[: -len(ending)]), _word("is" if is_verb else word)
    if found := re.fullmatch(r"(\d+)-([a-z]+)|(v?\d[\d.]*)(\+)", atom):  # 4-space, 18+
        return _word(found[1] or found[3]), _word(found[2] or "or newer")
    if found := re.fullmatch(r"(\w[\w.-]*)@([~^]?\d[\w.]*)", atom):  # react@18
        return _word(found[1]), _word(found[2])
    return (_word(atom),)


def _code(text: str) -> Term:
    """A piece of a code span, where case counts and `not` or `for` is just a name."""
    term = _word(text)
    if term.role == "value" and term.kind != "state":
        exact = term.exact if term.amount is not None else text
        return msgspec.structs.replace(term, exact=exact, code=True)
    if text == "=":
        return term
    stem = term.stem or term.exact
    return Term(text, text, lexicon.meaning(text.lower()), "value", "name", stem=stem, code=True)


def _word(text: str) -> Term:
    lower = text.lower()
    if lower in lexicon.REWORDINGS:
        return msgspec.structs.replace(_word(lexicon.REWORDINGS[lower]), text=text)
    if lower in lexicon.GRAMMAR:
        role, meaning = lexicon.GRAMMAR[lower]
        return Term(text, lower, meaning, role)
    if lower in lexicon.CHOICES:
        kind, meaning = lexicon.CHOICES[lower]
        return Term(text, lower, meaning, "value", kind, stem=lexicon.stem(lower))
    if value := read_value(text):
        kind, exact, amount = value
        meaning = exact.lower().removeprefix("./").rstrip("/") or exact
        if lower in lexicon.FREQUENCIES:
            meaning = f"{amount:.15g} {kind}"  # as `quantity` spells "24 hours"
        return Term(text, exact, meaning, "value", kind, amount)
    if not text[0].isalnum():
        return Term(text, text, text, "mark")
    return Term(text, lower, lexicon.meaning(lower), "word", stem=lexicon.stem(lower))
