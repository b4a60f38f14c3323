"""Which of today's files and stores an old event's subject means."""

import os
import re
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from functools import cached_property

from memlint.memory.document import Document
from memlint.memory.memory import Memory
from memlint.memory.outlines import outline
from memlint.memory.store import Store
from memlint.model.kinds import Kind, Tier
from memlint.usage.sessions import host_slug

_SEP = re.escape(os.sep)
_HOST_STORE = re.compile(rf"{_SEP}projects{_SEP}([^{_SEP}]+){_SEP}memory(?={_SEP}|$)")
_NESTED_WORKTREE = re.compile(rf"{_SEP}(?:\.claude{_SEP}|\.)worktrees{_SEP}[^{_SEP}]+")


class Places:
    """Sees through worktrees, symlinks and a Claude folder that has been moved."""

    def __init__(self, memory: Memory, documents: Iterable[Document], checkouts: set[str]) -> None:
        self._documents = list(documents)
        self._root = str(memory.project.root)
        self._checkouts = sorted(checkouts, key=len, reverse=True)
        self._host_stores = {slug: str(s.root) for s in memory.stores if (slug := host_slug(s))}
        self._real_folders: dict[str, str] = {}
        self._by_path: dict[str, Document] = {}
        for document in self._documents:
            for path in map(str, (document.path, *document.aliases)):
                self._by_path[path] = self._by_path[self._real(path)] = document
            if os.path.islink(document.path):
                self._by_path[os.path.realpath(document.path)] = document
        # The instructions and skills of a project are files here and there, not its whole root.
        self._folders = {
            folder: store
            for store in {document.store for document in self._documents}
            if store.tier not in (Tier.INSTRUCTIONS, Tier.SKILLS) and str(store.root) != self._root
            for folder in (str(store.root), os.path.realpath(store.root))
        }

    def documents(self, subject: str, glob: bool = False) -> list[Document]:
        """The files that a path or a shell pattern names."""
        for path in self._spellings(subject):
            if path in self._by_path:
                return [self._by_path[path]]
            if glob and (found := self._matching(path)):
                return found
        return []

    def store(self, subject: str) -> Store | None:
        """The store whose folder holds the path, whether or not the file is still there."""
        return next(filter(None, map(self._store_at, self._spellings(subject))), None)

    def named(self, name: str, kinds: tuple[Kind, ...]) -> list[Document]:
        """The skills, commands or subagents that go by a name. `pack:name` is a plugin's."""
        found = self._by_name.get(name) or self._by_name.get(name.partition(":")[2], [])
        return [document for document in found if document.kind in kinds]

    @cached_property
    def _by_name(self) -> dict[str, list[Document]]:
        names: dict[str, list[Document]] = {}
        for document in self._documents:
            for name in set(_names(document)) - {""}:
                names.setdefault(name, []).append(document)
        return names

    @cached_property
    def _by_folder(self) -> dict[str, list[tuple[list[str], Document]]]:
        """Under each folder, every file below it, as the parts of its path from there."""
        below: dict[str, list[tuple[list[str], Document]]] = {}
        for path, document in self._by_path.items():
            parts = path.split(os.sep)
            for depth in range(1, len(parts)):
                below.setdefault(os.sep.join(parts[:depth]), []).append((parts[depth:], document))
        return below

    def _matching(self, pattern: str) -> list[Document]:
        parts = pattern.split(os.sep)
        depth = next((n for n, part in enumerate(parts) if re.search(r"[*?\[]", part)), 0)
        files = self._by_folder.get(os.sep.join(parts[:depth]), [])
        return list({document: None for path, document in files if _matches(path, parts[depth:])})

    def _store_at(self, path: str) -> Store | None:
        for folder, store in self._folders.items():
            if path.startswith(folder) and path[len(folder) : len(folder) + 1] in ("", os.sep):
                return store
        return None

    def _spellings(self, path: str) -> Iterator[str]:
        yield path
        if (match := _HOST_STORE.search(path)) and match[1] in self._host_stores:
            yield self._host_stores[match[1]] + path[match.end() :]
        real = self._real(path)
        yield real
        for spelling in {path, real}:
            root = next((c for c in self._checkouts if spelling.startswith(c + os.sep)), None)
            if root:
                rest = spelling[len(root) :]
                worktree = _NESTED_WORKTREE.match(rest)
                yield self._root + (rest[worktree.end() :] if worktree else rest)

    def _real(self, path: str) -> str:
        folder, separator, name = path.rpartition(os.sep)
        if folder not in self._real_folders:
            is_path = os.path.isabs(folder) and "\0" not in folder
            self._real_folders[folder] = os.path.realpath(folder) if is_path else folder
        return self._real_folders[folder] + separator + name


def _names(document: Document) -> Iterator[str]:
    if document.kind in (Kind.SKILL, Kind.COMMAND, Kind.AGENT):
        for path in (document.path, *document.aliases):
            yield path.parent.name if document.kind is Kind.SKILL else path.stem
            if document.kind is Kind.COMMAND:
                yield f"{path.parent.name}:{path.stem}"
        yield from outline(document).names


def _matches(path: list[str], pattern: list[str]) -> bool:
    """As a shell does: `*` stays within one folder. Only the first `**` spans several."""
    if "**" in pattern:
        at = pattern.index("**")
        pattern = pattern[:at] + ["*"] * (len(path) - len(pattern) + 1) + pattern[at + 1 :]
    return len(path) == len(pattern) and all(map(fnmatchcase, path, pattern))
