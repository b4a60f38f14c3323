"""Which source files hold a name. After the first search, only changed files are read again."""

from collections.abc import Iterable

from msgspec import Struct

from memlint.codebase.facts.checkout import Checkout
from memlint.codebase.facts.tree import Tree, is_foreign

# Prose and records repeat a name long after the code has dropped it.
_NOT_CODE = (
    *(".md", ".mdx", ".mdc", ".markdown", ".rst", ".adoc", ".jsonl", ".log", ".lock", ".csv"),
    *(".patch", ".diff", ".map", ".min.js", ".snap", ".svg", ".png", ".jpg", ".jpeg", ".gif"),
    *(".webp", ".ico", ".pdf", ".woff", ".woff2", ".ttf", ".zip", ".gz", ".jar", ".mp3", ".mp4"),
    *("-lock.json", "-lock.yaml", "memory.json", ".cursorrules", ".clinerules", ".windsurfrules"),
    *("baseline.json", "llms.txt", "llms-full.txt"),
)
_NOT_SOURCE = tuple(".txt .json .html .xml .css .scss .d.ts .ipynb .bak .orig".split())
_WORDS_ONLY = bytes(c if c < 128 and (chr(c).isalnum() or c == 95) else 32 for c in range(256))
_FEW_NAMES = 64  # up to here, searching for each is quicker than splitting a file into words
_MOST_KEPT = 20_000


class _Index(Struct):
    head: str = ""
    uncommitted: set[str] = set()
    files: dict[str, list[str]] = {}


def is_code(path: str) -> bool:
    return not path.lower().endswith(_NOT_CODE) and not is_foreign(path)


def is_source(path: str) -> bool:
    """Code that can define a name, where other code may only use it."""
    return is_code(path) and not path.endswith(_NOT_SOURCE)


def files_with(checkout: Checkout, tree: Tree, names: set[str]) -> dict[str, list[str]]:
    """For each name, the source files in which it stands as a whole word."""
    if not names:
        return {}
    index = checkout.cache.load("occurrences", _Index) or _Index()
    changed = _changed_since(checkout, index)
    if changed is None or len(index.files) > _MOST_KEPT:
        index, changed = _Index(), set()
    changed |= tree.uncommitted
    fresh = _search(checkout, changed, set(index.files))
    files = {
        name: sorted([path for path in paths if path not in changed] + fresh[name])
        for name, paths in index.files.items()
    }
    if new := names - set(files):
        files |= _search(checkout, tree.files | tree.uncommitted, new)
    if (updated := _Index(checkout.head, tree.uncommitted, files)) != index:
        checkout.cache.save("occurrences", updated)
    return {name: files[name] for name in names}


def _changed_since(checkout: Checkout, index: _Index) -> set[str] | None:
    if not index.head or not checkout.head:
        return None
    if index.head == checkout.head:
        return set(index.uncommitted)
    listing = checkout.git("diff-tree", "-r", "--name-only", "-z", index.head, checkout.head, "--")
    return None if listing is None else index.uncommitted | set(listing.split("\0")[:-1])


def _search(checkout: Checkout, paths: Iterable[str], names: set[str]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {name: [] for name in names}
    sources = sorted(filter(is_code, paths)) if names else []
    if not sources:
        return found
    from stringzilla import contains

    wanted = {name.encode() for name in names}
    for path in sources:
        data = checkout.read(path)
        if len(wanted) > _FEW_NAMES or any(contains(data, name) for name in wanted):
            for name in wanted.intersection(data.translate(_WORDS_ONLY).split()):
                found[name.decode()].append(path)
    return found
