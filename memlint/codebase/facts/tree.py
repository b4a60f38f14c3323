"""The files that the project has now."""

import os
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property

from memlint.codebase.facts.checkout import Checkout

MOST_FILES_WITHOUT_GIT = 5_000
# Folders that hold other people's code or a build's output.
FOREIGN_FOLDERS = frozenset(
    "node_modules vendor third_party site-packages venv .venv Pods bower_components .yarn .git"
    " dist __pycache__ .next .nuxt .output .svelte-kit .vite".split()
)


class PathIndex:
    """Files, the folders that hold them, and either one by how its path ends."""

    def __init__(self, files: Iterable[str]) -> None:
        self.files = set(files)

    def __contains__(self, path: str) -> bool:
        return path in self.files or path in self.folders

    @cached_property
    def folders(self) -> set[str]:
        folders: set[str] = set()
        for folder in {parent(path) for path in self.files}:
            while folder and folder not in folders:
                folders.add(folder)
                folder = parent(folder)
        return folders

    def ending_with(self, tail: str) -> list[str]:
        ending = f"/{tail}"
        named = self.by_name.get(tail.rpartition("/")[2], ())
        return sorted(path for path in named if path.endswith(ending) or path == tail)

    @cached_property
    def by_name(self) -> dict[str, list[str]]:
        names: dict[str, list[str]] = {}
        for path in self.files | self.folders:
            names.setdefault(path.rpartition("/")[2], []).append(path)
        return names


class Tree(PathIndex):
    def __init__(self, checkout: Checkout) -> None:
        self._checkout = checkout
        tracked = checkout.git_paths("ls-files", "-z") if checkout.has_git else []
        super().__init__(tracked or (() if checkout.project.is_everything else self._walk()))

    @cached_property
    def uncommitted(self) -> set[str]:
        """Files that differ from the last commit, and new ones that git does not ignore."""
        checkout = self._checkout
        return checkout.uncommitted_in(checkout.root) if checkout.head else self.files

    def unknowable(self, paths: Iterable[str]) -> set[str]:
        """Those of the paths that git ignores, or that lie in a submodule or behind a symlink."""
        root = self._checkout.root
        asked = set(paths)
        hidden = {path for path in asked if not self.files.isdisjoint(ancestors(parent(path)))}
        located = {root / path: path for path in asked - hidden}
        return hidden | {located[path] for path in self._checkout.project.would_ignore(located)}

    def _walk(self) -> Iterator[str]:
        folders = deque([""])
        seen = 0
        while folders and seen < MOST_FILES_WITHOUT_GIT:
            folder = folders.popleft()
            with suppress(OSError), os.scandir(self._checkout.root / folder) as entries:
                for entry in sorted(entries, key=lambda entry: entry.name):
                    seen += 1
                    if not entry.is_dir(follow_symlinks=False):
                        yield folder + entry.name
                    elif entry.name not in FOREIGN_FOLDERS:
                        folders.append(f"{folder}{entry.name}/")


def parent(path: str) -> str:
    return path.rpartition("/")[0]


def ancestors(folder: str) -> list[str]:
    """The folder and each one above it, ending with the root, which is the empty string."""
    found = [folder]
    while folder:
        found.append(folder := parent(folder))
    return found


def is_foreign(path: str) -> bool:
    return not FOREIGN_FOLDERS.isdisjoint(path.split("/"))
