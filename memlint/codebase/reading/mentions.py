"""The paths, commands and symbols that a note names."""

import re
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from memlint.codebase.reading.invocations import Invocation, invocations
from memlint.codebase.reading.passages import Passage, Passages
from memlint.codebase.reading.tree_drawings import drawn_paths
from memlint.memory.document import Document
from memlint.memory.extract import per_file
from memlint.memory.outlines import outside
from memlint.model.span import Span

Form = Literal["code", "prose", "shell", "drawing", "link"]
_SHELL_FENCES = ("", "sh", "bash", "shell", "zsh", "console", "fish", "powershell", "text", "make")
_PLAIN_FILES = ("Makefile", "Dockerfile", "Justfile", "justfile", "Gemfile", "Procfile")
_SOURCE_FILE = (
    r".*\.(?:py|[cm]?[jt]sx?|vue|go|rs|rb|java|kt|swift|cs|cpp|c|h|php|sh|sql|md|json|ya?ml|toml)"
)
# A word with a slash or an inner dot.
_WORD = (
    r"""(?<![^\s"'(\[=,;|*`（，：、])(?=[\w~-]{0,80}+(?:/|\.[\w./]))"""
    r"""[^\s"'()\[\],;|=`¤（）。，：、]{3,300}+(?![\[(]\w)"""
)
_PATH = r"(?:[\w.@+$()\[\] -]{1,120}+/){0,30}[\w.@+$()\[\] -]{0,120}+"
_LOCATION = r"(?::~?L?\d[\d,–:L -]*|#[\w-]*|::?[A-Za-z_][\w:.]*(?:\(\))?)$"
_SYMBOL = r"(?:new |@|\$|<)?((?:[A-Za-z_]\w*+(?:\.|::|#))*+[A-Za-z_]\w*+)[!?]?(\(.*\))?(?: ?/?>)?"
_SETTING = r"(?:export )?([A-Z][A-Z0-9]*+_[A-Z0-9_]++) ?="
_SORT_OF_NAME = r" (?:function|method|class|component|hook|struct|interface|constant)\b"
_NAME_IN_PROSE = (
    r"(?<![\w./$-])(?:[A-Za-z][A-Za-z0-9]*+_\w++(?![/-]|\.\w)|\w{4,80}+(?=\(\))"
    rf"|[A-Za-z][a-z]++[A-Z]\w*+(?={_SORT_OF_NAME}))"
)


class Mention(Span, frozen=True):
    """Its span is the name alone, without backticks, an owner or a line number."""

    text: str


class PathMention(Mention, frozen=True):
    form: Form


class Mentions(Struct, array_like=True):
    paths: list[PathMention] = []
    commands: list[Invocation] = []
    symbols: list[Mention] = []


@per_file(Mentions)
def mentions(document: Document) -> Mentions:
    found = Mentions()
    for passage in Passages(document).all:
        if passage.block.kind == "code":
            _read_fence(found, passage)
            continue
        for span in passage.code:
            _read_code_span(found, passage.text, span)
        _read_prose(found, passage.prose, passage.block.start)
    if links := document.markdown.links:
        found.paths = [*outside(links, found.paths), *_link_targets(document)]
    return found


def as_path(word: str) -> str | None:
    """The path that a word starts with, less a line number or an anchor, if it could be one."""
    if len(word) > 400:
        return None
    path = re.sub(_LOCATION, "", word) if ":" in word or "#" in word else word
    name = path.rpartition("/")[2]
    if (
        path.startswith(("@", "-", "$", "//", "www."))
        or "..." in path
        or not path.strip("./")
        or not re.fullmatch(_PATH, path.removeprefix("~").removeprefix("/"))
        or (" " in path and (" -" in path or " /" in path or ("." not in name and name)))
    ):
        return None
    is_file = re.search(r"\.[A-Za-z][\w-]{0,15}$", name) or name in _PLAIN_FILES
    return path if is_file or "/" in path else None


def _read_fence(found: Mentions, passage: Passage) -> None:
    start, source = passage.block.start, passage.source
    if drawn := list(drawn_paths(source)):
        found.paths += (PathMention(start + a, start + b, path, "drawing") for a, b, path in drawn)
    elif passage.block.info.partition(" ")[0].lower() in _SHELL_FENCES:
        found.paths += _path_words(source, start, "shell")
        found.commands += invocations(source, start)


def _read_prose(found: Mentions, prose: str, start: int) -> None:
    if "/" in prose or "." in prose.rstrip("."):
        found.paths += _path_words(prose, start, "prose")
    if "_" in prose or "()" in prose or re.search(_SORT_OF_NAME, prose):
        names = re.finditer(_NAME_IN_PROSE, prose, re.ASCII)
        found.symbols += (Mention(start + n.start(), start + n.end(), n[0]) for n in names)
    if "un " in prose:
        found.commands += invocations(prose, start, in_prose=True)


def _read_code_span(found: Mentions, text: str, span: Span) -> None:
    code = text[span.start : span.end].strip("` ")
    start = text.find(code, span.start)
    if " " in code:
        found.commands += invocations(code, start)
    is_a_name = text.startswith((" function", " method"), span.end)
    found.symbols += _symbols(code, start, is_a_name)
    if "/" in code or "." in code or code in _PLAIN_FILES:
        # The slashes of a path written on Windows keep its length, and so its span.
        whole = as_path(code.replace("\\", "/"))
        if whole and (" " not in whole or _is_one_path(whole)):
            found.paths.append(PathMention(start, start + len(whole), whole, "code"))
        elif " " in code:
            found.paths += _path_words(code, start, "shell")


def _is_one_path(text: str) -> bool:
    """As `docs/user guide.md` is, and `bin/rails test test/a.rb` is not."""
    first = text.partition(" ")[0]
    return "/" in first and not re.search(r"^\./|\bbin/|\.\w+$", first)


def _path_words(text: str, start: int, form: Form) -> Iterator[PathMention]:
    for match in re.finditer(_WORD, text):
        path = as_path(match[0].rstrip("*.:!?"))
        if not path or not ("/" in path or re.fullmatch(_SOURCE_FILE, path)):
            continue
        # In prose, a slash more often stands between alternatives: "read/write".
        if form != "prose" or "." in path or path.endswith("/"):
            yield PathMention(start + match.start(), start + match.start() + len(path), path, form)


def _link_targets(document: Document) -> Iterator[PathMention]:
    for link in document.markdown.links:
        path = not link.wikilink and as_path(link.target.removeprefix("mdc:"))  # Cursor's scheme
        if path and (start := document.text.rfind(path, link.start, link.end)) >= 0:
            yield PathMention(start, start + len(path), path, "link")


def _symbols(code: str, start: int, is_a_name: bool) -> Iterator[Mention]:
    """The names in a code span. A plain lower-case word counts only if called, or `is_a_name`."""
    match = re.fullmatch(_SYMBOL, code) or re.match(_SETTING, code) if len(code) < 200 else None
    if not match or re.fullmatch(_SOURCE_FILE, code):
        return
    for name in re.compile(r"\w+").finditer(code, *match.span(1)):
        is_plain = name[0].islower() and "_" not in name[0].strip("_")
        is_called = is_a_name or code.startswith("(", name.end())
        if len(name[0]) >= 4 and name[0].isascii() and (is_called or not is_plain):
            yield Mention(start + name.start(), start + name.end(), name[0])
