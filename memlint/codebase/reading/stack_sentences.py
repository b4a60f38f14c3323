"""Sentences that name what a project is built with."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from memlint.codebase.reading import vocabulary as words
from memlint.codebase.reading.statement import Claim, Statement, Token, tokenize

_LEAD_INS = frozenset({"always", "only", "must", "please"})
_VERSION = (
    r"(?P<floor>[>≥]=? ?)?(?P<mark>[\^~@v]|==)?(?P<digits>\d{1,4}(?:\.\d{1,4})*)"
    r"(?:\.x)*(?P<plus>\+)?"
)
_BEFORE_VERSION = frozenset(": ( | is currently at to pinned version".split())
_NO_NAME = words.FILLER | words.USE_CUES | _LEAD_INS
_VERBS = words.USE_CUES | {":", "is"}
_ROUGH_WORD = re.compile(r"[^\W_](?:[\w'./-]*[^\W_])?|:")
_OWN_VERSION = (
    r"(?i)[\W_]*(?:the |our )?(?:(?:current|project|package|app)(?:'s)? ){1,2}version"
    r"(?: is|[*_]*:)[\s*_`]*v?(\d+\.\d+\.\d+)[\s*_`.]*"
)
# npm is also the name of the registry, and of what any client runs.
_REGISTRY = r"(?i)\b(?:an?|on|to|from) `?npm\b|\bnpm`? (?:registry|scripts?|packages?(?! manage))\b"
_MOST_NAMES = 12


def read_stack(sentence: str, about_stack: bool) -> Statement | None:
    if "ersion" in sentence and (own := re.fullmatch(_OWN_VERSION, sentence)):
        return Statement([Claim(0, own.end(1), "uses", words.THE_PROJECT, own[1])], True)
    rough = _ROUGH_WORD.findall(sentence.lower())
    is_ours = about_stack or _is_about_the_project(rough)
    if not is_ours and not _may_be_versions_only(rough):
        return None
    tokens = tokenize(re.sub(r"`([\w@./^~>=-]+)`", r" \1 ", sentence))
    said = [token.word for token in tokens]
    if words.ELSEWHERE.intersection(re.sub(words.OR_LATER, "", " ".join(said)).split()):
        return None
    cut = next((index for index, word in enumerate(said) if word in words.NEGATIONS), len(said))
    claims = list(_names(_without_purposes(tokens[:cut])))
    if "npm" in said and re.search(_REGISTRY, sentence):
        claims = [replace(c, name="") if c.name == "npm" else c for c in claims]
    if not claims or not (is_ours or all(claim.value for claim in claims)):
        return None
    imperative = "use" in said and said[: said.index("use")] not in (["we"], ["tests"])
    marks = {token.text for token in tokens if not token.word and not token.text[-1].isalnum()}
    bare = (
        cut == len(said)
        and not imperative
        and _LEAD_INS.isdisjoint(said)
        and all(mark[0] in ".,:()|—–-+&/" or mark[-1] == "+" for mark in marks)
    )
    return Statement(claims, bare and len(claims) <= _MOST_NAMES)


def _may_be_versions_only(said: list[str]) -> bool:
    """As in "React 19, Vite 7": a number for every name, and few words to a name."""
    numbers = len([word for word in said if word[-1] in "0123456789x"])
    return bool(numbers) and sum(word not in _NO_NAME for word in said) <= 4 * numbers + 1


def _is_about_the_project(said: list[str]) -> bool:
    """The subject must be the project or a part of it, and not some other thing."""
    verb = next((index for index, word in enumerate(said) if word in _VERBS), None)
    if verb is None:
        return False
    subject, predicate = [word for word in said[:verb] if word[0].isalpha()], said[verb:]
    ours = _NO_NAME.issuperset(subject)
    if predicate[0] != "is":
        return ours
    if ours:  # "The linter is ruff", "This is a shop built with Vue"
        return bool(words.ROLES.intersection(subject) or words.USE_CUES.intersection(predicate))
    # "zod is pinned at 3.20", "httpx is a dependency"
    return len(subject) <= 2 and bool(words.PASSIVE_CUES.intersection(predicate[1:5]))


def _without_purposes(tokens: list[Token]) -> list[Token]:
    """In "axios for HTTP calls", the purpose is the one that the package always has."""
    kept: list[Token] = []
    for token in tokens:
        if not (kept and kept[-1].word in ("for", "as") and token.word in words.PURPOSES):
            kept.append(token)
    return kept


def _names(tokens: list[Token]) -> Iterator[Claim]:
    """Each run of words between filler and punctuation, with the version that follows it."""
    run: list[Token] = []
    index = 0
    while index <= len(tokens):
        token = tokens[index] if index < len(tokens) else Token(0, 0, ".", "")
        is_name = token.word or (token.text[0] in "@`" and token.text[1:2].isalpha())
        if is_name and token.word not in _NO_NAME:
            run.append(token)
        elif run:
            key = words.name_key("".join(part.text for part in run))
            version, last = _version_after(tokens, index, key)
            end = tokens[last].end if version else run[-1].end
            # "Throughout the day" and "at the moment" name no package.
            after_the = index > len(run) and tokens[index - len(run) - 1].word == "the"
            if after_the and run[0].text.islower() and not (version or token.word):
                key = ""
            yield Claim(run[0].start, end, "uses", key, version)
            run, index = [], last if version else index - 1
        elif token.text[-1].isdigit() or token.text[0] == "`":
            yield Claim(token.start, token.end, "uses", "")  # something that no manifest holds
        index += 1


def _version_after(tokens: list[Token], start: int, key: str) -> tuple[str, int]:
    """The version, and the index of its last token."""
    index = start
    while index < len(tokens) and tokens[index].text.lower() in _BEFORE_VERSION:
        index += 1
    match = re.fullmatch(_VERSION, tokens[index].text) if index < len(tokens) else None
    if not match:
        return "", start
    between = {token.word or token.text for token in tokens[start:index]}
    after = "".join(token.word for token in tokens[index + 1 : index + 2])
    marked = match["floor"] or match["mark"] or "version" in between or match[0][-1] == "x"
    is_whole = not marked and "." not in match["digits"]
    # A count, perhaps: "Jest: 45", "next 3 steps".
    is_versioned = key in words.VERSIONED or tokens[start - 1].text.endswith(".js")
    if is_whole and not is_versioned and (between or after not in words.AFTER_VERSION):
        return "", start
    or_later = after == "or"
    floor = match["floor"] or match["plus"] or or_later or "minimum" in {t.word for t in tokens}
    return match["digits"] + "+" * bool(floor), index + or_later
