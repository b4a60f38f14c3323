"""Lines that define a name, in any language, and the commits that removed them."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache
from itertools import accumulate

from msgspec import Struct

from memlint.codebase.facts.checkout import Checkout
from memlint.codebase.facts.diffs import PATCH, file_patches, read_commits
from memlint.codebase.facts.history import Commit, History
from memlint.codebase.facts.occurrences import is_source

CACHE_NAME = "definitions"
MOST_CHANGES = 25_000  # changed files, counted from the newest commit; their diffs take seconds
_LARGEST_COMMIT = 3_000  # files; more is a reformatting or someone else's code
_BULKY = ("*.md", "*.json*", "*.lock", "*lock.yaml", "*.svg", "*.csv")
_OPTIONS = (*PATCH, "--diff-filter=MD", "--", *(f":!{glob}" for glob in _BULKY))

_MODIFIERS = (
    r"(?:(?:export|default|pub(?:\(\w{1,9}\))?|public|private|protected|internal|static|async"
    r"|abstract|final|sealed|open|override|suspend|inline|unsafe|readonly|data|partial|local"
    r"|virtual|extern|declare|const(?= (?:val|fn) )) ){0,5}"
)
_KEYWORDS = (
    r"def|defp|defn|defmodule|class|classdef|function\*?|func|fn|fun|sub|proc|struct|enum"
    r"|interface|type|typealias|trait|protocol|object|record|module|macro_rules!|#define"
)
_NAME = r"[A-Za-z_]\w{2,80}"
_UPPER = r"[A-Z][A-Z0-9]{0,40}_[A-Z0-9_]{1,80}"
_TYPE = r"(?!return |await |new |else |throw |yield |raise |go |defer )[\w.:<>\[\],?]{1,80} [*&]?"
_PARAMETERS = r"\([^)\n]{0,120}\)(?::[^=\n]{1,60})?"
# Each has one group, the name. A line's leading modifiers are skipped for all but the first.
_TOP_LEVEL_VARIABLE = rf"(?:export )?(?:const|let|var|val) ({_NAME})"
_SHAPES = (
    rf"(?:{_KEYWORDS}) (?:\([^)\n]{{1,80}}\) |self\.|[\w\[\], ]{{1,60}} = (?=\w+\())?({_NAME})",
    rf"(?:[\w<>\[\]]{{1,40}} )?({_UPPER}|[A-Z]{{4,40}}) ?(?::[^=\n]{{1,60}})?[:?]?=[^=]",
    rf"(?:const |let )?({_NAME}) = (?:async )?(?:function|{_PARAMETERS} =>)",
    rf"(?:{_TYPE})?({_NAME})\([\w ,:<>\[\]?*&.|]{{0,200}}\)(?:[: ][\w <>\[\],.|]{{1,80}})? ?\{{",
)
# Its brace or its parameters may be on the next lines.
_METHOD = rf"(?:public|private|protected|internal|static) [\w<>\[\],.?* ]{{0,80}}?\b({_NAME})\("
_ENVIRONMENT_READ = rf"""(?:nv|NV|nviron|ariable|ar)(?:\.get|\.fetch)?[.(\[]['"]?({_UPPER})"""


class Removed(Struct, frozen=True):
    """The last definition of a name that a commit took away."""

    commit: Commit
    path: str

    def is_after(self, commit: Commit) -> bool:
        return commit < self.commit


def defined_names(lines: str) -> Iterator[str]:
    """Names that the lines define. Only lines that follow a line end are read."""
    for groups in _definition().findall(lines):
        yield "".join(groups)


def removed_definitions(
    checkout: Checkout, history: History, names: set[str]
) -> dict[str, Removed]:
    """Those of the names that ever lost a definition. They may well have another."""
    asked = (checkout.head, len(history.commits), sorted(names))
    known = checkout.cache.load("removed", tuple[tuple[str, int, list[str]], dict[str, Removed]])
    if not known or known[0] != asked:
        known = (asked, _search_history(checkout, history, names))
        checkout.cache.save("removed", known)
    return known[1]


def _search_history(checkout: Checkout, history: History, names: set[str]) -> dict[str, Removed]:
    newest = [c for c in reversed(history.by_time) if 0 < c.size <= _LARGEST_COMMIT]
    commits = newest[: bisect_right(list(accumulate(c.size for c in newest)), MOST_CHANGES)]
    digests = read_commits(checkout, CACHE_NAME, (c.id for c in commits), _OPTIONS, _digest)
    removed: dict[str, Removed] = {}
    for commit in commits:
        for line in digests[commit.id].split("\n") if commit.id in digests else ():
            path, _, defined = line.rpartition("\t")
            for name in names.intersection(defined.split()):
                removed.setdefault(name, Removed(commit, path))
    return removed


def _digest(patch: bytes) -> str:
    rows = []
    for path, hunks in file_patches(patch):
        if is_source(path):
            lines = b"\n".join([b"", *re.findall(rb"\n-(.{5,240})", hunks)]).decode("latin-1")
            names = set(defined_names(lines))
            if "nv" in lines or "NV" in lines:
                names.update(re.findall(_ENVIRONMENT_READ, lines))
            if names:
                rows.append(f"{path}\t{' '.join(names)}")
    return "\n".join(rows)


@cache
def _definition() -> re.Pattern[str]:
    shapes = "|".join(_SHAPES)
    return re.compile(
        rf"\n(?:{_TOP_LEVEL_VARIABLE}|[ \t]{{0,16}}+(?=[\w#])"
        rf"(?:{_MODIFIERS}(?:{shapes})|{_METHOD}))",
        re.ASCII,
    )
