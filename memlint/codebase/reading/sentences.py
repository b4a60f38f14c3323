"""What one sentence states that a repository could confirm."""

import re

from memlint.codebase.reading import vocabulary as words
from memlint.codebase.reading.invocations import invocations
from memlint.codebase.reading.mentions import as_path
from memlint.codebase.reading.stack_sentences import read_stack
from memlint.codebase.reading.statement import Claim, ClaimKind, Statement, plain_words, tokenize

LONGEST_SENTENCE = 400
INSTALL = r"(npm|pnpm|yarn|bun|poetry|pdm|pipenv|uv) (?:install|ci|sync)"

_LABEL = r"(?i)^[*_]{0,2}(?:observation|fact|what)[*_]{0,2}:[*_]{0,2}"
_REASON = r"[;, ](?:(?<=;)| ?(?:because|so that|which|but|otherwise)|(?<=,) (?:so|as|since)) "
_CONSTANT = (
    r"(?<![\w$.{-])(?P<name>[A-Z][A-Z0-9]*+_[A-Z0-9_]++|(?<=`)(?:[A-Z]{3,}+|[A-Za-z][a-z]++[A-Z]\w*+))"
    r"[`*)]{0,3}(?: constant)?(?: \(?in `?[\w./-]++`?\)?)?"
    r"(?: (?:is set to|is currently|is|equals|defaults to) | ?= ?|:\** | \((?:default:? |= ?)?)"
    r"[`*]{0,3}(?P<value>-?\d[\d_]*+(?:,\d{3})*+(?:\.\d+)?+|[Tt]rue|[Ff]alse"
    r"""|"[^"]*"|'[^']*'|(?<=`)[a-z][\w./:-]*+(?=`))"""
    r"(?![\w%/-]|\.\d| ?[-–*+×/<>] ?\w)[`*)]{0,3}"
)
_UNITS = r" ?(?i:m?s|secs?|seconds?|min|minutes?|h|hours?|days?|[kmg]i?b|k|%|percent|million)\b"
_ORDERS = frozenset({"set", "setting", "with", "export", "pass", "passing", "use", "to", "for"})
_NAMED_SCRIPT = r"(?i) *(?:the |our )?`?([\w:-]+)`? script(?: in \S+)? (?=(?:runs|is|calls) )"
_RUNS = r"\W*(?:runs|executes|calls|is)\b"
_PLACE_WORDS = words.PLACE_FILLER | words.PLACE_VERBS | words.LISTING_VERBS
_LONGEST_REMARK = 120  # characters beside a script's name


def read_sentence(sentence: str, about_stack: bool = False) -> Statement | None:
    """`about_stack` says that it stands under a heading such as "Dependencies"."""
    if len(sentence) > LONGEST_SENTENCE:
        return None
    sentence = re.sub(_LABEL, lambda label: " " * len(label[0]), sentence)
    fact, *reason = re.split(_REASON, sentence, maxsplit=1)
    statement = (
        _read_constants(fact)
        or _read_script(fact)
        or _read_install(fact)
        or _read_place(fact)
        or read_stack(fact, about_stack)
    )
    return statement and Statement(statement.claims, statement.bare and not reason)


def script_words(claim: Claim) -> set[str]:
    """What a sentence says of a script, beyond the words that could be said of any."""
    return plain_words(claim.value) - words.SCRIPT_FILLER


def _read_constants(sentence: str) -> Statement | None:
    if not re.search(r"[A-Z\d]_[A-Z\d]|`[A-Za-z]+[A-Z]", sentence):
        return None
    claims = []
    for match in re.finditer(_CONSTANT, sentence):
        unit = re.compile(_UNITS).match(sentence, match.end())
        value = match["value"] + (unit[0] if unit else "")
        start = match.start() - sentence.endswith("`", 0, match.start())
        claims.append(Claim(start, (unit or match).end(), "constant", match["name"], value))
    if not claims:
        return None
    rest = plain_words(re.sub(f"`?{_CONSTANT}(?:{_UNITS})?", " ", sentence))
    # An order to set it, or a case in which it is set, does not say what the code has.
    if (
        rest & (words.ELSEWHERE | words.NEGATIONS)
        or plain_words(sentence[: claims[0].start]) & _ORDERS
    ):
        return None
    rest = {word for word in rest if not as_path(word.strip("`"))}
    return Statement(claims, rest <= words.CONSTANT_FILLER)


def _read_script(sentence: str) -> Statement | None:
    if "script" in sentence and (named := re.match(_NAMED_SCRIPT, sentence)):
        claim = Claim(0, named.end() - 1, "script", f"node {named[1]}", sentence[named.end() :])
        return Statement([claim], True)
    spans = re.finditer(r"`([^`]+)`", sentence)
    calls = [(span, call) for span in spans if " " in span[1] for call in invocations(span[1])]
    if not calls:
        return None
    span, call = calls[0]
    before, after = sentence[: span.start()], sentence[span.end() :]
    if call.end - call.start != len(span[1]) or (len(calls) > 1 and not re.match(_RUNS, after)):
        return None
    rest = f"{before} {after}".strip()
    claim = Claim(span.start(), span.end(), "script", f"{call.runner} {call.target}", rest)
    return Statement([claim], len(rest) < _LONGEST_REMARK)


def _read_install(sentence: str) -> Statement | None:
    install = re.search(f"`{INSTALL}`", sentence) if "`" in sentence else None
    if not install or plain_words(sentence[: install.start()]) & (
        words.ELSEWHERE | words.NEGATIONS
    ):
        return None
    rest = plain_words(sentence.replace(install[0], ""))
    is_an_order = rest <= words.FILLER | {"install", "installs", "all", "use", "first", "setup"}
    claim = Claim(install.start(), install.end(), "uses", install[1])
    return Statement([claim], False) if is_an_order else None


def _read_place(sentence: str) -> Statement | None:
    if "/" not in sentence and "`" not in sentence:
        return None
    if sum(word.isalpha() and word not in _PLACE_WORDS for word in sentence.lower().split()) > 2:
        return None
    tokens = [token for token in tokenize(sentence) if token.text not in ".,:()"]
    said = {token.word for token in tokens}
    things = [token for token in tokens if token.word not in _PLACE_WORDS]
    names = [token.text.strip("`").removesuffix("()") for token in things]
    files = [path for name in names if (path := as_path(name))]
    kind: ClaimKind
    if (said & words.PLACE_VERBS or {"is", "in"} <= said) and len(files) == 1:
        if files[0].lower() in words.MANIFEST_NAMES:
            return None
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
