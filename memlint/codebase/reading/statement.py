"""A sentence as tokens, and as the claims that it makes about the code."""

import re
from typing import Literal

from msgspec import Struct

from memlint.codebase.manifests.manifest import Proof
from memlint.model.span import Span

ClaimKind = Literal["uses", "script", "constant", "defines", "lists"]
_TOKEN = (
    r"`[^`]+`|(?:[>≥]=? ?|[\^~@v]|==)?\d+(?:\.(?:\d+|x))*+\+?(?![\w%/-])"
    r"|@?[^\W_](?:[\w'’/-]|\.(?=\w))*+|[^\s*_]"
)


class Claim(Span, frozen=True):
    """
    | kind     | name            | value                            |
    | uses     | a `name_key`    | its version, if one is stated    |
    | script   | `RUNNER TARGET` | what the sentence says it runs   |
    | constant | the constant    | its value                        |
    | defines  | the symbol      | the file                         |
    | lists    | an entry        | the folder                       |
    """

    kind: ClaimKind
    name: str
    value: str = ""


class Statement(Struct, array_like=True):
    claims: list[Claim]
    bare: bool  # it says nothing beyond its claims: no reason, warning or preference


class Verdict(Struct, frozen=True):
    """The repository's word on a claim."""

    confirmed: bool
    proof: Proof
    remark: str = ""  # what the proof shows, where its text does not say it
    certain: bool = True
    rival: str = ""  # what the project has in place of the thing claimed


class Token(Span, frozen=True):
    text: str
    word: str  # lower case; empty for code, numbers and marks


def tokenize(text: str) -> list[Token]:
    return [
        Token(*match.span(), text, text.lower() if _is_word(text) else "")
        for match in re.finditer(_TOKEN, text)
        if (text := match[0])
    ]


def _is_word(text: str) -> bool:
    return text[0].isalpha() and not (text[0] == "v" and text[1:2].isdigit())


def plain_words(text: str) -> set[str]:
    """Everything in it but punctuation that is only punctuation."""
    return {token.text.lower() for token in tokenize(text) if token.text not in ".,:;()|—–-→=+&/"}
