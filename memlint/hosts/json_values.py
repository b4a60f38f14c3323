"""JSON as the same positioned values as frontmatter, since hooks are written in both."""

import json
import re
from collections.abc import Iterator
from typing import Literal

from memlint.formats.frontmatter import MAX_DEPTH, Value

_TOKEN = r'"(?:[^"\\]|\\.)*+"|[\[\]{}]|[^\s\[\]{}:,"]+'


def parse_json(text: str) -> Value:
    """Raises `json.JSONDecodeError`. Only a string has a `style`."""
    try:
        json.loads(text, parse_int=str)
    except RecursionError:
        raise json.JSONDecodeError("it nests too deep", text, 0) from None
    tokens = re.finditer(_TOKEN, text)
    return _read(next(tokens), tokens, 0)


def _read(
    token: re.Match[str], rest: Iterator[re.Match[str]], depth: int, key: Value | None = None
) -> Value:
    name, name_start = (key.text, key.start) if key else ("", 0)
    if token[0][0] == '"':
        text = json.loads(token[0]).encode(errors="replace").decode()
        return Value(*token.span(), "text", text, (), name, name_start, '"')
    if token[0] not in ("{", "["):
        text = "" if token[0] == "null" else token[0]
        return Value(*token.span(), "text", text, (), name, name_start)
    if depth > MAX_DEPTH:
        cause = f"it nests more than {MAX_DEPTH} levels deep"
        raise json.JSONDecodeError(cause, token.string, token.start())
    items = []
    while (inner := next(rest))[0] not in ("}", "]"):
        item = _read(inner, rest, depth + 1)
        items.append(_read(next(rest), rest, depth + 1, item) if token[0] == "{" else item)
    shape: Literal["mapping", "list"] = "mapping" if token[0] == "{" else "list"
    return Value(token.start(), inner.end(), shape, "", tuple(items), name, name_start)
