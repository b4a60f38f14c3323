"""The paths, commands and symbols that a note names. This needs no repository."""

import re
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from memlint.codebase.reading.invocations import invocations
from memlint.codebase.reading.passages import Passage, passages
from memlint.codebase.reading.stance import Stance
from memlint.codebase.reading.tree_drawings import drawn_paths
from memlint.memory.document import Document
from memlint.memory.evidence import citations
from memlint.memory.extract import per_file
from memlint.memory.outlines import outside
from memlint.model.span import Span

Form = Literal["code", "prose", "shell", "drawing"]
_SHELL_FENCES = ("", "sh", "bash", "shell", "zsh", "console", "fish", "powershell", "text", "make")
_PLAIN_FILES = ("Makefile", "Dockerfile", "Justfile", "justfile", "Gemfile", "Procfile")
_SOURCE_FILE = (
    r".*\.(?:py|tsx?|[cm]?jsx?|go|rs|rb|java|kt|swift|cs|cpp|c|h|php|sh|sql|md|json|ya?ml|toml)"
)
_WORD = (
    r"""(?<![^\s"'(\[=,;|*`（，：、])[\w./~][^\s"'()\[\],;|=`§（）。，：、]{2,300}+(?![\[(]\w)"""
)
_PATH = r"(?:[\w.@+()\[\] -]{1,120}+/){0,30}[\w.@+()\[\] -]{0,120}+"
_LOCATION = r"(?::~?L?\d[\d,–:L -]*|#[\w-]*|::?[A-Za-z_][\w:.]*(?:\(\))?)$"
_SYMBOL = r"(?:new |class |def |@|\$)?((?:[A-Za-z_]\w*+(?:\.|::|#))*+)([A-Za-z_]\w*+)(\(.*\))?"


class PathMention(Span, frozen=True):
    """Its span is the path alone, without backticks or a line number."""

    text: str
    stance: Stance
    form: Form


class CommandMention(Span, frozen=True):
    text: str
    stance: Stance
    runner: str
    target: str
    only_scripts: bool  # false if the same words can also run a program
    folder: str  # where it is run, if the command says


class SymbolMention(Span, frozen=True):
    text: str
    stance: Stance
    owner: str  # the class or module that it is written after


class Mentions(Struct, array_like=True):
    paths: list[PathMention] = []
    commands: list[CommandMention] = []
    symbols: list[SymbolMention] = []


@per_file(Mentions)
def mentions(document: Document) -> Mentions:
    """Links are left to `broken-link`, and cited evidence to `dead-evidence`."""
    found = Mentions()
    for passage in passages(document):
        block = passage.block
        if block.kind == "code":
            _read_fence(found, passage)
            continue
        for span in passage.code:
            _read_code_span(found, passage, span)
        if "/" in passage.prose or "." in passage.prose.rstrip("."):
            found.paths += _path_words(passage, passage.prose, block.start, "prose")
    if found.paths:
        found.paths = outside(citations(document), outside(document.markdown.links, found.paths))
    return found


def _read_fence(found: Mentions, passage: Passage) -> None:
    start, source = passage.block.start, passage.source
    if drawn := list(drawn_paths(source)):
        found.paths += (
            PathMention(
                start + left, start + right, path, passage.stance_at(start + left), "drawing"
            )
            for left, right, path in drawn
        )
    elif passage.block.info.partition(" ")[0].lower() in _SHELL_FENCES:
        found.paths += _path_words(passage, source, start, "shell")
        found.commands += _commands(passage, source, start)


def _read_code_span(found: Mentions, passage: Passage, span: Span) -> None:
    raw = passage.text[span.start : span.end]
    code = raw.strip("` ")
    start = span.start + raw.find(code)
    if " " in code:
        found.commands += _commands(passage, code, start)
    if symbol := _symbol(code):
        left, right, owner = symbol
        stance = passage.stance_at(start)
        found.symbols.append(
            SymbolMention(start + left, start + right, code[left:right], stance, owner)
        )
    if "/" in code or "." in code or code in _PLAIN_FILES:
        whole = as_path(code)
        if whole and (" " not in whole or "/" in whole.partition(" ")[0]):
            stance = passage.stance_at(start)
            found.paths.append(PathMention(start, start + len(whole), whole, stance, "code"))
        elif " " in code:
            found.paths += _path_words(passage, code, start, "shell")


def as_path(word: str) -> str | None:
    """The path that a word starts with, less a line number or an anchor, if it could be one."""
    if len(word) > 400:
        return None
    path = re.sub(_LOCATION, "", word) if ":" in word or "#" in word else word
    name = path.rpartition("/")[2]
    if (
        path.startswith(("@", "-", "//", "www."))
        or "..." in path
        or not path.strip("./")
        or not re.fullmatch(_PATH, path.removeprefix("~").removeprefix("/"))
        or (" " in path and (" -" in path or " /" in path or ("." not in name and name)))
    ):
        return None
    is_file = re.search(r"\.[A-Za-z][\w-]{0,15}$", name) or name in _PLAIN_FILES
    return path if is_file or "/" in path else None


def _path_words(passage: Passage, text: str, start: int, form: Form) -> Iterator[PathMention]:
    for match in re.finditer(_WORD, text):
        word = match[0]
        if "/" not in word and "." not in word[:-1]:
            continue
        path = as_path(word.removesuffix("**").rstrip(".:!?"))
        if not path or not (re.fullmatch(_SOURCE_FILE, path) or "/" in path):
            continue
        # In prose, a slash more often stands between alternatives: "read/write".
        if form == "prose" and "." not in path and not path.endswith("/"):
            continue
        left = start + match.start()
        stance = passage.stance_at(left)
        if form == "shell" and _is_made_here(text, match.start()):
            stance = max(stance, Stance.SUPPOSED)
        yield PathMention(left, left + len(path), path, stance, form)


def _is_made_here(script: str, offset: int) -> bool:
    line = script[max(offset - 200, 0) : offset].rpartition("\n")[2]
    writes = r"(?:>|-o|--out\S*|tee|\[ -[efd]|test -[efd])[ =\"']*$|\b(?:mkdir|touch|rm|mv|cp|ln) "
    return bool(re.search(writes, line))


def _commands(passage: Passage, script: str, start: int) -> Iterator[CommandMention]:
    for call in invocations(script):
        left, right = start + call.start, start + call.end
        yield CommandMention(
            *(left, right, passage.text[left:right], passage.stance_at(left)),
            *(call.runner, call.target, call.only_scripts, call.folder),
        )


def _symbol(code: str) -> tuple[int, int, str] | None:
    """Where the name lies in a code span that holds one, and its owner."""
    match = re.fullmatch(_SYMBOL, code) if len(code) < 200 else None
    if match is None:
        setting = re.match(r"([A-Z][A-Z0-9]*+_[A-Z0-9_]++) ?=", code)
        return (0, setting.end(1), "") if setting else None
    name = match[2]
    compound = "_" in name.strip("_") or (name[1:] != name[1:].lower() and not name.isupper())
    if len(name) < 4 or not name.isascii() or not (compound or match[3]):
        return None
    return match.start(2), match.end(2), re.split(r"\W+", f".{match[1]}")[-2]
