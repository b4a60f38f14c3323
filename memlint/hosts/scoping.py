"""Which files a rule covers: `paths:` in Claude Code, `globs:` in Cursor, `applyTo:` in Copilot."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Literal

from memlint.formats.frontmatter import Value
from memlint.memory.document import Document
from memlint.memory.extract import per_file
from memlint.memory.memory import Memory
from memlint.memory.walk import list_files
from memlint.model.span import Span

RuleHost = Literal["claude", "cursor", "copilot"]
SCOPE_KEYS: dict[RuleHost, str] = {"claude": "paths", "cursor": "globs", "copilot": "applyTo"}
_HOST_FOLDERS: dict[str, RuleHost] = {
    ".claude": "claude",
    ".cursor": "cursor",
    ".github": "copilot",
}
_MOST_EXPANSIONS = 1_000
_MOST_WILDCARDS = 8  # more could take a regular expression for ever


class Pattern(Span, frozen=True):
    text: str


def rule_host(document: Document) -> RuleHost:
    for folder in reversed(document.path.parts):
        if folder in _HOST_FOLDERS:
            return _HOST_FOLDERS[folder]
    return "cursor" if document.path.suffix == ".mdc" else "claude"


@per_file(list[Pattern])
def scope_patterns(document: Document) -> list[Pattern]:
    """A rule's or a skill's patterns; none if the host does not scope it."""
    host = rule_host(document)
    frontmatter = document.frontmatter
    value = frontmatter.root.get(SCOPE_KEYS[host])
    # The host repairs a one-line value that is not YAML, and gives up on a list.
    if not value or any(not problem.tolerated for problem in frontmatter.problems):
        return []
    if host == "cursor" and frontmatter.text("alwaysApply").lower() == "true":
        return []
    patterns = [pattern for leaf in value.leaves() for pattern in _split(leaf, document)]
    return [] if all(pattern.text == "**" for pattern in patterns) else patterns


def paths_match(patterns: Iterable[str], relative: str) -> bool:
    """Whether `paths:` covers a file. As in gitignore, nothing escapes a covered folder."""
    rules = [(text.startswith("!"), path_pattern(text.removeprefix("!"))) for text in patterns]
    parts = relative.split("/")
    for depth in range(1, len(parts) + 1):
        prefix = "/".join(parts[:depth])
        if next((not negated for negated, matches in reversed(rules) if matches(prefix)), False):
            return True
    return False


@cache
def path_pattern(text: str, host: RuleHost = "claude") -> Callable[[str], bool]:
    """A test of one file or folder, by its path from the project's root."""
    from wcmatch import glob

    if host != "claude":
        text = text.removeprefix("./")
    text = text.removesuffix("/**").rstrip("/")
    if text.count("*") - text.count("**") > _MOST_WILDCARDS:
        return lambda _path: True
    if text.startswith("./") or re.search(r"(?<!\\)\[", text.rpartition("]")[2]):
        return lambda _path: False
    anchored = "/" in text or host == "copilot"
    flags = glob.GLOBSTAR | glob.BRACE | glob.DOTGLOB | glob.IGNORECASE | glob.FORCEUNIX
    try:
        pattern = text.lstrip("/") if anchored else f"**/{text}"
        return glob.compile(pattern, flags=flags, limit=_MOST_EXPANSIONS).match
    except Exception:  # wcmatch does not export what it raises past its limit
        return lambda _path: False


def project_paths(memory: Memory) -> list[tuple[str, str]]:
    """Each file and folder from the root, also in lower case. Use it through `memory.shared`."""
    project = memory.project
    start = len(str(project.root)) + 1
    paths = (path[start:].replace("\\", "/") for path in list_files(project.root, project))
    return [(path, path.lower()) for path in paths]


def _split(value: Value, document: Document) -> Iterable[Pattern]:
    position = value.start
    for part in _between_commas(value.text):
        if text := part.strip():
            start = document.text.find(text, position, value.end)
            if start < 0:
                yield Pattern(value.start, value.end, text)
            else:
                position = start + len(text)
                yield Pattern(start, position, text)


def _between_commas(text: str) -> Iterator[str]:
    """Commas inside braces, which may nest, do not count."""
    start = depth = 0
    for mark in re.finditer("[{},]", text):
        depth = max(0, depth + (mark[0] == "{") - (mark[0] == "}"))
        if mark[0] == "," and not depth:
            yield text[start : mark.start()]
            start = mark.end()
    yield text[start:]
