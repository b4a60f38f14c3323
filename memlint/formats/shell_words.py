"""Shell words: quote removal, and the expansions that need no running shell."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING

from msgspec import Struct

if TYPE_CHECKING:
    from tree_sitter import Node

_MOST_ALTERNATIVES = 64
_ANSI_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}
_SUBSTITUTIONS = ("command_substitution", "process_substitution", "arithmetic_expansion")


class Word(Struct, frozen=True):
    text: str
    glob: bool = False  # it has an unquoted `*`, `?` or `[`
    known: bool = True  # false if it still holds `$NAME` or `$(...)` as written


def source_of(node: "Node") -> str:
    return (node.text or b"").decode("utf-8", "replace")


def expand(node: "Node", variables: Mapping[str, Word]) -> list[Word]:
    """The words that one argument becomes: more than one for `{a,b}.md`."""
    source = source_of(node)
    if source.isalnum():
        return [Word(source)]
    if node.type == "concatenation":
        parts = _expand_braces(node.children, variables)
    else:
        parts = [_value(node, source, variables)]
    if source[:2] in ("~", "~/") and (home := variables.get("HOME")):
        return [Word(home.text + part.text[1:], part.glob, part.known) for part in parts]
    return parts


def _expand_braces(nodes: list["Node"], variables: Mapping[str, Word]) -> list[Word]:
    sources = [source_of(node) for node in nodes]
    choices: list[list[Word]] = [[]]
    index = 0
    while index < len(nodes):
        group = sources[index : index + 3]
        options = group[1].split(",") if group[::2] == ["{", "}"] else []
        fits = 1 < len(options) <= _MOST_ALTERNATIVES // len(choices)
        if fits and nodes[index + 1].type == "word":
            choices = [[*pieces, _bare(option)] for pieces in choices for option in options]
            index += 3
            continue
        value = _value(nodes[index], sources[index], variables)
        for pieces in choices:
            pieces.append(value)
        index += 1
    return [_join(pieces) for pieces in choices]


def _value(node: "Node", source: str, variables: Mapping[str, Word]) -> Word:
    kind = node.type
    if kind == "raw_string":
        return Word(source[1:-1])
    if kind == "string":
        return _double_quoted(node, variables)
    if kind == "ansi_c_string":
        return Word(re.sub(r"\\(.)", lambda m: _ANSI_ESCAPES.get(m[1], m[1]), source[2:-1]))
    if kind in ("simple_expansion", "expansion"):
        name = source.strip("${}").partition(":-")[0].partition(":?")[0]
        return variables.get(name) or Word(source, known=False)
    if kind in _SUBSTITUTIONS:
        here = variables.get("PWD") if source in ("$(pwd)", "`pwd`") else None
        return here or Word(source, known=False)
    return _bare(source)


def _bare(source: str) -> Word:
    unescaped = source
    if "\\" in source:
        unescaped = re.sub(r"(?s)\\.", "", source)
        source = re.sub(r"(?s)\\(?:\n|(.))", lambda m: m[1] or "", source)
    return Word(source, "*" in unescaped or "?" in unescaped or "[" in unescaped)


def _double_quoted(node: "Node", variables: Mapping[str, Word]) -> Word:
    # The grammar leaves line breaks out of its text nodes, so the text is cut from the source.
    source = node.text or b""
    pieces = []
    position = 1
    for child in node.named_children:
        if child.type != "string_content":
            written = source_of(child)
            start = child.end_byte - node.start_byte - len(written.lstrip().encode())
            pieces.append(_quoted_text(source[position:start]))
            pieces.append(_value(child, written.lstrip(), variables))
            position = child.end_byte - node.start_byte
    pieces.append(_quoted_text(source[position:].removesuffix(b'"')))
    return _join(pieces)


def _quoted_text(source: bytes) -> Word:
    text = source.decode("utf-8", "replace")
    return Word(re.sub(r'\\(?:\n|(["$`\\]))', r"\1", text) if "\\" in text else text)


def _join(pieces: list[Word]) -> Word:
    if len(pieces) == 1:
        return pieces[0]
    return Word(
        "".join(piece.text for piece in pieces),
        any(piece.glob for piece in pieces),
        all(piece.known for piece in pieces),
    )
