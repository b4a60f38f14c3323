"""The values that the code gives to named constants."""

import re

from msgspec import Struct

from memlint.codebase.manifests.manifest import Proof
from memlint.codebase.repository import Repository

_MOST_FILES = 50
_LITERAL = r"""-?\d[\d_]*+(?:\.\d+)?+|"[^"\n\\]*"|'[^'\n\\]*'|true|false|True|False"""
_TEST_PATH = (
    r"(?i)(?:^|[/_.-])(?:tests?|specs?|__tests__|fixtures?|examples?|mocks?|e2e)(?:[/_.-]|$)"
)
_SETTINGS_FILE = (
    r"(?i)(?:^|/)(?:\.env|dockerfile|makefile)|\.(?:env|ya?ml|toml|ini|cfg|conf|sh|ps1|bat|json)$"
)
# Between the unit of the note and that of the code: time, size and percent.
_CONVERSIONS = (
    1, 24, 60, 100, 1e3, 1024, 3600, 6e4, 86_400, 1e6, 1 << 20, 36e5, 864e5, 1e9, 1 << 30,
)  # fmt: skip
# In these, `§` stands for the constant's name, so that each is compiled once.
_FROM_OUTSIDE = r"""(?i:env)\w{0,12}(?:\.get|::var)?[.(\[]["']?§(?!\w)|\$\{§:"""
_DECLARATION = r"\s*+(?:#define § |(?:[\w<>\[\]&()]++ ){0,6}§(?: ?:[^=]{1,40}| \w+)?\s*:?=(?!=))\s*"
_AFTER_LITERAL = r"[LlfFuU]?(?: as const)?\s*[;,]?\s*(?:(?:#|//|/\*).*)?"


class Definition(Struct, frozen=True):
    value: str | None  # None if it is no plain literal, or may be set from outside
    proof: Proof


def constant_definitions(repo: Repository, names: set[str]) -> dict[str, list[Definition]]:
    """Tests are left out: they set constants to whatever suits them."""
    found: dict[str, list[Definition]] = {}
    for name, files in repo.files_with(names).items():
        sources = [path for path in files if not re.search(_TEST_PATH, path)]
        found[name] = []
        for path in sources if len(sources) <= _MOST_FILES else ():
            for number, line in enumerate(repo.read_text(path).split("\n"), 1):
                if name in line and len(line) < 300 and (value := _value(name, line, path)) != "":
                    found[name].append(Definition(value, Proof(path, number, line.strip())))
    return found


def _value(name: str, line: str, path: str) -> str | None:
    """The literal that the line gives the name. None for another value; empty if it sets none."""
    marked = line.replace(name, "§", 1)
    if re.search(_FROM_OUTSIDE, line.replace(name, "§")):
        return None
    declared = re.match(_DECLARATION, marked)
    if not declared:
        return ""
    is_constant = name.isupper() or re.search(r"\b(?:const|final)\b", declared[0])
    literal = re.fullmatch(f"({_LITERAL}){_AFTER_LITERAL}", marked[declared.end() :])
    return literal[1] if literal and is_constant and not re.search(_SETTINGS_FILE, path) else None


def same_value(stated: str, defined: str) -> bool | None:
    """None if the two cannot be compared."""
    number = re.match(r"-?\d[\d_,]*(?:\.\d+)?", stated)
    if not number or not re.match(r"-?\d", defined):
        if bool(number) or re.match(r"-?\d", defined):
            return stated.strip("\"'") == defined.strip("\"'") or None
        same = stated.strip("\"'").casefold() == defined.strip("\"'").casefold()
        return same or (None if re.search(r"\.\.\.|[…<*]", stated) else False)
    left, right = (float(re.sub("[_,]", "", text)) for text in (number[0], defined))
    if left == right:
        return True
    has_unit = number.end() < len(stated)
    converts = any(right in (left * factor, left / factor) for factor in _CONVERSIONS)
    return None if has_unit and converts else False
