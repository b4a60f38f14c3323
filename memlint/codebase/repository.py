"""Facts about a project. Each is worked out when it is first asked for, for many names at once."""

from functools import cached_property
from typing import TYPE_CHECKING

from memlint.codebase.facts.checkout import Checkout
from memlint.codebase.facts.history import History
from memlint.codebase.facts.tree import Tree

if TYPE_CHECKING:
    from memlint.codebase.facts.definitions import Removed
    from memlint.codebase.manifests.current import Manifests
    from memlint.codebase.manifests.dropped import Dropped

_FEW_NAMES = 16


class Repository(Checkout):
    """Paths are relative to `root`, with forward slashes."""

    @cached_property
    def tree(self) -> Tree:
        return Tree(self)

    @cached_property
    def history(self) -> History:
        return History(self)

    @cached_property
    def manifests(self) -> "Manifests":
        from memlint.codebase.manifests.current import Manifests

        return Manifests(self, self.tree)

    @cached_property
    def dropped(self) -> "Dropped":
        from memlint.codebase.manifests.dropped import Dropped

        return Dropped(self, self.history)

    def once_had(self, spelling: str) -> bool:
        """A quick sieve: whether anything by the last name in this path has ever been removed."""
        return spelling.rstrip("/").rpartition("/")[2] in self.history.removed_names

    def files_with(self, names: set[str]) -> dict[str, list[str]]:
        from memlint.codebase.facts.occurrences import files_with

        return files_with(self, self.tree, names)

    def vanished(self, names: set[str]) -> dict[str, "Removed"]:
        """Those of the names that the code once defined and now holds nowhere."""
        from memlint.codebase.facts.definitions import CACHE_NAME, removed_definitions

        if not names or not self.history.commits:
            return {}
        read_before = self.cache.folder and (self.cache.folder / CACHE_NAME).exists()
        if len(names) <= _FEW_NAMES and not read_before:
            # Reading every old diff takes seconds, and names that are still there need none.
            names = {name for name, files in self.files_with(names).items() if not files}
        removed = removed_definitions(self, self.history, names) if names else {}
        generated = self.tree.unknowable({r.path for r in removed.values()} - self.tree.files)
        removed = {name: r for name, r in removed.items() if r.path not in generated}
        files = self.files_with({part for name in removed for part in _spellings(name)})
        return {n: r for n, r in removed.items() if not any(files[part] for part in _spellings(n))}


def _spellings(name: str) -> list[str]:
    """Code may put a variable's name together, as in `${provider}_BASE_URL`."""
    inner = [index for index, letter in enumerate(name) if letter == "_"] if name.isupper() else []
    return [name, *(name[index:] for index in inner[:-1] if index)]
