"""Everything that an agent started in a project has to remember with."""

import os
from collections.abc import Callable, Collection, Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from memlint.formats.globs import path_matcher
from memlint.memory.document import Document, read_content
from memlint.memory.extract import Shelves
from memlint.memory.imports import imported_files
from memlint.memory.project import Project, is_within
from memlint.memory.store import Store
from memlint.model.kinds import ALL_KINDS, Kind, Tier
from memlint.model.plan import Change
from memlint.state.cache import Cache
from memlint.state.folders import folder_key

if TYPE_CHECKING:
    from memlint.plugins import Plugins

T = TypeVar("T")


class Memory:
    """A snapshot of the stores. `pending` changes are seen as if they had been written."""

    def __init__(
        self,
        project: Project,
        plugins: "Plugins",
        *,
        use_cache: bool = True,
        tiers: Collection[Tier] = tuple(Tier),
        pending: Iterable[Change] = (),
    ) -> None:
        self.project = project
        self.plugins = plugins
        self.environment = project.environment
        self.config = project.config
        self.today = project.environment.today
        self.tiers = tiers  # the tiers that are judged; the others are context
        folder = self.environment.cache_dir / folder_key(project.root)
        self.cache = Cache(folder if use_cache else None)
        self.notices: list[str] = []  # said once a run, such as which checks were weakened
        self.stores = plugins.stores(project)
        self._shelves = Shelves(self.cache)
        self._shared: dict[object, Any] = {}
        self._pending = {change.path: change.after for change in pending}
        self.is_excluded = path_matcher(self.config.exclude, project.root, self.environment.home)
        self._by_path: dict[Path, Document] = {}
        self._by_identity: dict[object, Document] = {}
        for store in self.stores:
            for path, kind in store.files.items():
                self._add(path, kind, store)
        self._follow_imports()
        self.documents = sorted(self._by_identity.values(), key=lambda document: str(document.path))
        self._shelves.documents = self.documents

    def with_changes(self, changes: Iterable[Change]) -> "Memory":
        use_cache = self.cache.folder is not None
        return Memory(
            self.project, self.plugins, use_cache=use_cache, tiers=self.tiers, pending=changes
        )

    def document(self, path: Path) -> Document | None:
        return self._by_path.get(path)

    def select(
        self, kinds: Collection[Kind] = ALL_KINDS, store: Store | None = None
    ) -> list[Document]:
        """The readable documents of these kinds, judged or not."""
        documents = self.documents if store is None else self._by_store.get(store, [])
        return [document for document in documents if document.kind in kinds and not document.fault]

    def checked(
        self, kinds: Collection[Kind] = ALL_KINDS, store: Store | None = None
    ) -> list[Document]:
        """The readable documents whose findings will be shown."""
        return [document for document in self.select(kinds, store) if document in self.judged]

    @cached_property
    def judged(self) -> dict[Document, None]:
        """The documents that this run answers for, unreadable ones included, in order."""
        return {
            document: None
            for document in self.documents
            if document.store.tier in self.tiers
            and any(map(self._is_named, (document.path, *document.aliases)))
        }

    def is_checked(self, path: Path) -> bool:
        """Whether a finding at this file or folder will be shown."""
        if document := self.document(path):
            return document in self.judged
        tiers = [store.tier for store in self.stores if store.root == path] or list(self.tiers)
        return (
            self._is_named(path)
            and not self.is_excluded(path)
            and any(t in self.tiers for t in tiers)
        )

    def exists(self, path: Path) -> bool:
        if path in self._pending:
            return self._pending[path] is not None
        return path in self._by_path or os.path.exists(path)

    def existing(self, name: str) -> Path | None:
        """The path, if it exists. Quick where most do not."""
        if not self._pending and not os.path.lexists(name):
            return None
        return path if self.exists(path := Path(name)) else None

    def shared(self, build: Callable[["Memory"], T]) -> T:
        """`build(memory)`, computed once for all the rules that ask."""
        if build not in self._shared:
            self._shared[build] = build(self)
        value: T = self._shared[build]
        return value

    @cached_property
    def dismissed(self) -> frozenset[str]:
        """Ids of the decisions that someone has answered with "leave it"."""
        from memlint.state.answers import dismissed_ids

        return dismissed_ids(self.environment)

    def save_cache(self) -> None:
        self._shelves.save()

    @cached_property
    def _by_store(self) -> dict[Store, list[Document]]:
        groups: dict[Store, list[Document]] = {}
        for document in self.documents:
            groups.setdefault(document.store, []).append(document)
        return groups

    @cached_property
    def _named(self) -> set[tuple[str, ...]]:
        return {path.parts for path in self.project.named}

    def _is_named(self, path: Path) -> bool:
        parts = path.parts
        return not self._named or any(parts[:n] in self._named for n in range(len(parts), 0, -1))

    def _add(self, path: Path, kind: Kind, store: Store) -> Document | None:
        if path in self._by_path or self.is_excluded(path) or self._pending.get(path, b"") is None:
            return None
        identity = _identity(path)
        twin = self._by_identity.get(identity)
        # A symlink and its target are one document, which goes by its real name.
        if twin and (twin.store.tier is not store.tier or os.path.realpath(path) != str(path)):
            twin.aliases.append(path)
            self._by_path[path] = twin
            return None
        content = self._pending.get(path)
        document = Document(
            path,
            kind,
            store,
            read_content(path, kind) if content is None else content,
            self._shelves,
        )
        document.aliases = [twin.path, *twin.aliases] if twin else []
        self._by_identity[identity] = document
        self._by_path.update(dict.fromkeys([path, *document.aliases], document))
        return document

    def _follow_imports(self) -> None:
        importers = [
            d for d in self._by_identity.values() if d.kind in (Kind.INSTRUCTIONS, Kind.RULE)
        ]
        for importer in importers:
            for path in imported_files(importer, self.environment):
                # As in the host, a repository's file cannot pull in the user's own.
                inside = is_within(Path(os.path.realpath(path)), self.project.root)
                allowed = inside or not self.project.holds(importer.path)
                if allowed and (document := self._add(path, Kind.INSTRUCTIONS, importer.store)):
                    importers.append(document)


def _identity(path: Path) -> object:
    try:
        status = os.stat(path)
    except OSError:
        return path
    return (status.st_dev, status.st_ino) if status.st_ino else path
