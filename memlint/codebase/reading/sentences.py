"""What one sentence states that a repository could confirm. This needs no repository."""

import re

from memlint.codebase.reading import vocabulary as words
from memlint.codebase.reading.invocations import invocations
from memlint.codebase.reading.mentions import as_path
from memlint.codebase.reading.stack_sentences import read_stack
from memlint.codebase.reading.statement import Claim, ClaimKind, Statement, plain_words, tokenize

LONGEST_SENTENCE = 400

_CONSTANT = (
    r"(?<![\w$.{-])(?P<name>[A-Z][A-Z0-9]*+_[A-Z0-9_]++)[`*]{0,3}(?: constant)?"
    r"(?: (?:is set to|is currently|is|equals|defaults to) | ?= ?|:\** | \((?:default:? |= ?)?)"
    r"""[`*]{0,3}(?P<value>-?\d[\d_]*+(?:,\d{3})*+(?:\.\d+)?+|"[^"]*"|'[^']*'|true|false|True|False)"""
    r"(?![\w%/-]|\.\d| ?[-–*+×/<>] ?\w)[`*)]{0,3}"
)
_UNITS = r" ?(?i:m?s|secs?|seconds?|min|minutes?|h|hours?|days?|[kmg]i?b|k|%|percent|million)\b"


def read_sentence(sentence: str, about_stack: bool = False) -> Statement | None:
    """`about_stack` says that it stands under a heading such as "Dependencies"."""
    if len(sentence) > LONGEST_SENTENCE:
        return None
    return (
        ("_" in sentence and _read_constants(sentence))
        or ("`" in sentence and _read_script(sentence))
        or (("/" in sentence or "`" in sentence) and _read_place(sentence))
        or read_stack(sentence, about_stack)
    )


def _read_constants(sentence: str) -> Statement | None:
    claims = []
    for match in re.finditer(_CONSTANT, sentence):
        unit = re.compile(_UNITS).match(sentence, match.end())
        value = match["value"] + (unit[0] if unit else "")
        claims.append(Claim(match.start(), match.end("value"), "constant", match["name"], value))
    if not claims:
        return None
    rest = plain_words(re.sub(f"`?{_CONSTANT}", " ", sentence))
    # An order to set it, or a case in which it is set, does not say what the code has.
    if rest & (words.ELSEWHERE | words.NEGATIONS | {"set", "setting", "with", "export", "to"}):
        return None
    rest = {word for word in rest if not as_path(word.strip("`"))}
    return Statement(claims, rest <= words.CONSTANT_FILLER)


def _read_script(sentence: str) -> Statement | None:
    spans = list(re.finditer(r"`([^`]+)`", sentence))
    calls = [(span, call) for span in spans for call in invocations(span[1])]
    if not calls or calls[0][1].end - calls[0][1].start != len(calls[0][0][1]):
        return None
    span, call = calls[0]
    rest = sentence[: span.start()] + " " + sentence[span.end() :]
    if len(calls) > 1 and not re.match(r"\W*(?:runs|executes|calls)\b", sentence[span.end() :]):
        return None
    claim = Claim(*span.span(1), "script", f"{call.runner} {call.target}", rest.strip())
    return Statement([claim], len(rest) < 120)


def script_words(claim: Claim) -> set[str]:
    """What a sentence says of a script, beyond the words that could be said of any."""
    return plain_words(claim.value) - words.SCRIPT_FILLER


def _read_place(sentence: str) -> Statement | None:
    tokens = [token for token in tokenize(sentence) if token.text not in ".,:()"]
    said = {token.word for token in tokens}
    if not said & (words.PLACE_VERBS | words.LISTING_VERBS):
        return None
    skipped = words.PLACE_FILLER | words.PLACE_VERBS | words.LISTING_VERBS
    things = [token for token in tokens if token.word not in skipped]
    names = [token.text.strip("`").removesuffix("()") for token in things]
    files = [path for name in names if (path := as_path(name))]
    kind: ClaimKind
    if said & words.PLACE_VERBS and len(files) == 1:
        kind, place = "defines", files[0]
    elif said & words.LISTING_VERBS and len(files) >= len(names) - 1 > 0:
        kind, place = "lists", names[0]
    else:
        return None
    claims = [
        Claim(token.start, token.end, kind, name, place)
        for token, name in zip(things, names, strict=True)
        if (as_path(name) or name) != place
    ]
    return Statement(claims, True) if claims else None
