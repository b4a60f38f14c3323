"""Which project an auto-memory folder belongs to, by the `cwd` in the transcripts beside it."""

import json
import mmap
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from memlint.memory.discovery import folders_named
from memlint.memory.host_settings import project_slug
from memlint.memory.layouts import INDEX_NAME
from memlint.memory.memory import Memory
from memlint.memory.project import Project
from memlint.memory.store import Store
from memlint.memory.walk import list_folder
from memlint.model.kinds import Kind, Tier
from memlint.model.wording import count

_HEAD_BYTES = 4 << 20  # a transcript gives its folder in its first records
_CWD = rb'"cwd": ?("(?:[^"\\\n]|\\.){1,4096}")'


class Origin(Struct, frozen=True):
    store: Store
    projects: list[Path]  # those that exist, and that the host gives this store
    gone: list[Path]  # where its sessions ran, and nothing is left

    @property
    def stranded(self) -> bool:
        return not self.projects

    @property
    def place(self) -> Path:
        index = self.store.root / INDEX_NAME
        return index if index in self.store.files else self.store.root

    @property
    def notes(self) -> int:
        return list(self.store.files.values()).count(Kind.NOTE)

    def describe_loss(self) -> str:
        held = f"its {count(self.notes, 'note')}" if self.notes else "its index"
        if self.gone:
            return f"no session loads {held}: {self.gone[0]} no longer exists"
        return f"no session seems to load {held}: no folder on this machine gives this name"


def store_origins(project: Project, stores: list[Store]) -> list[Origin]:
    """One for each store under `projects/` that holds a file."""
    projects = project.environment.claude_dir / "projects"
    return [
        _origin(store, project)
        for store in stores
        if store.tier is Tier.AUTO_MEMORY and store.files and store.root.parent.parent == projects
    ]


def found_origins(memory: Memory) -> list[Origin]:
    """Use it through `memory.shared`."""
    return store_origins(memory.project, memory.stores)


def _origin(store: Store, project: Project) -> Origin:
    slug = store.root.parent.name
    launched = list(dict.fromkeys(_launch_folders(store.root.parent)))
    own = [project.main] if store.scope == "project" else []
    # A session may have started below the project, and a store may have been renamed by hand.
    named = [p for folder in launched for p in (folder, *folder.parents) if project_slug(p) == slug]
    candidates = list(dict.fromkeys(named or launched))
    existing = [path for path in (*own, *candidates) if os.path.isdir(path)]
    if not named:
        existing = existing[:1]  # a name that the user chose is shared on purpose
    projects = existing or list(folders_named(slug, Path(project.root.anchor)))
    distinct = {(status.st_dev, status.st_ino): p for p in projects if (status := os.stat(p))}
    return Origin(store, list(distinct.values()), [p for p in candidates if not os.path.isdir(p)])


def _launch_folders(folder: Path) -> Iterator[Path]:
    listing = list_folder(str(folder))
    for name in listing.files if listing else ():
        if name.endswith(".jsonl") and os.path.isfile(folder / name):
            with (
                suppress(OSError, ValueError),
                open(folder / name, "rb") as file,
                mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data,
            ):
                if match := re.compile(_CWD).search(data, 0, _HEAD_BYTES):
                    yield Path(json.loads(match[1]))
