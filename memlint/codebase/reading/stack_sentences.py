"""Sentences that name what a project is built with."""

import re
from collections.abc import Iterator

from memlint.codebase.reading import vocabulary as words
from memlint.codebase.reading.statement import Claim, Statement, Token, tokenize

_LEAD_INS = frozenset({"always", "only", "must", "please"})
_VERSION = r"(?P<floor>[>≥]=? ?)?(?P<mark>[\^~@v]|==)?(?P<digits>\d{1,4}(?:\.\d{1,4})*)(?:\.x)*(?P<plus>\+)?"


def read_stack(sentence: str, about_stack: bool) -> Statement | None:
    tokens = tokenize(re.sub(r"`([\w@./^~>=-]+)`", r" \1 ", sentence))
    said = [token.word for token in tokens]
    cut = next((index for index, word in enumerate(said) if word in words.NEGATIONS), len(said))
    if not words.ELSEWHERE.isdisjoint(
        re.sub(r"or (?:later|newer|higher)", "", " ".join(said)).split()
    ):
        return None
    cue = next((index for index, word in enumerate(said[:cut]) if word in words.USE_CUES), None)
    names = list(_names(tokens[:cut]))
    # The words before "uses" must be the project or a part of it, and not some other thing.
    cued = cue is not None and all(word in words.FILLER | _LEAD_INS for word in said[:cue] if word)
    labelled = ":" in sentence and all(
        token.word in words.FILLER for token in tokenize(sentence.partition(":")[0])
    )
    versions_only = all(claim.value for claim in names)
    if not names or not (cued or labelled or about_stack or versions_only):
        return None
    imperative = "use" in said and said[: said.index("use")] != ["we"]
    marks = {token.text for token in tokens if not token.word and not token.text[-1].isalnum()}
    bare = (
        cut == len(said)
        and not imperative
        and all(m[0] in ".,:()|—–-+&/" or m[-1] == "+" for m in marks)
    )
    return Statement(names, bare and len(names) <= 12 and _LEAD_INS.isdisjoint(said))


def _names(tokens: list[Token]) -> Iterator[Claim]:
    """Each run of words between filler and punctuation, with the version that follows it."""
    run: list[Token] = []
    index = 0
    while index <= len(tokens):
        token = tokens[index] if index < len(tokens) else Token(0, 0, ".", "")
        is_name = token.word or (token.text[0] in "@`" and token.text[1:2].isalpha())
        if is_name and token.word not in words.FILLER and token.word != "use":
            run.append(token)
        elif run:
            key = words.name_key("".join(part.text for part in run))
            version, last = _version_after(tokens, index, key)
            end = tokens[last].end if version else run[-1].end
            yield Claim(run[0].start, end, "uses", key, version)
            run, index = [], last if version else index - 1
        elif token.text[-1].isdigit() or token.text[0] == "`":
            yield Claim(token.start, token.end, "uses", "")  # something that no manifest holds
        index += 1


def _version_after(tokens: list[Token], start: int, key: str) -> tuple[str, int]:
    index = start
    while index < len(tokens) and tokens[index].text.lower() in (":", "(", "|", "version", "is"):
        index += 1
    match = re.fullmatch(_VERSION, tokens[index].text) if index < len(tokens) else None
    if not match:
        return "", start
    between = {token.word or token.text for token in tokens[start:index]}
    after = [token.word for token in tokens[index + 1 : index + 3]]
    marked = match["floor"] or match["mark"] or "version" in between or match[0][-1] == "x"
    if not marked and "." not in match["digits"]:  # a count, perhaps: "Jest: 45", "next 3 steps"
        ends = not after or not after[0] or after[0] in ("with", "and", "for", "lts", "or")
        if key not in words.VERSIONED and (between or not ends):
            return "", start
    or_later = after[:1] == ["or"]
    floor = match["floor"] or match["plus"] or or_later or "minimum" in {t.word for t in tokens}
    return match["digits"] + "+" * bool(floor), index + or_later
