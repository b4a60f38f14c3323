"""The repositories that a run asks about: the project's own, and those of notes kept elsewhere."""

from pathlib import Path

from memlint.codebase.repository import Repository
from memlint.memory.discovery import folders_named
from memlint.memory.memory import Memory
from memlint.memory.project import Project
from memlint.memory.store import Store
from memlint.model.errors import MemlintError
from memlint.state.cache import Cache
from memlint.state.folders import folder_key


class Repositories:
    """Get it with `memory.shared(Repositories)`."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self.own = Repository(memory.project, memory.cache, memory.notices)
        self._by_root: dict[Path, Repository | None] = {self.own.root: self.own}
        self._owners: dict[Store, Repository | None] = {}

    def at(self, root: Path) -> Repository | None:
        if root not in self._by_root:
            self._by_root[root] = self._open(root)
        return self._by_root[root]

    def owner_of(self, store: Store) -> Repository | None:
        """The project of another auto-memory folder, if its name leads to just one."""
        if store not in self._owners:
            roots = list(folders_named(store.root.parent.name, Path(store.root.anchor)))
            self._owners[store] = self.at(roots[0]) if len(roots) == 1 else None
        return self._owners[store]

    def _open(self, root: Path) -> Repository | None:
        environment = self._memory.environment
        folder = self._memory.cache.folder and environment.cache_dir / folder_key(root)
        try:
            return Repository(Project(root, environment), Cache(folder), [])
        except MemlintError:  # that other project's configuration is not this run's concern
            return None
