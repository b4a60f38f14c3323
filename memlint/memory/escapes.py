"""Symlinks by which a repository would have memlint read what lies outside it."""

import os
from functools import cache
from pathlib import Path

from memlint.memory.project import Project, is_within
from memlint.memory.store import Store


def without_escapes(stores: list[Store], project: Project) -> list[Store]:
    """A link that the user made is followed; one that came with a clone is not."""
    root = str(project.root)
    inside = os.path.join(root, "")
    is_users_own = project.is_everything or is_within(project.root, project.environment.claude_dir)
    if is_users_own or (project.with_user and not project.in_git):
        return stores

    @cache
    def escapes(path: str) -> bool:
        if not path.startswith(inside) or path == root:
            return False
        if escapes(os.path.dirname(path)):
            return True
        if not os.path.islink(path) or not os.path.exists(path):
            return False
        if is_within(Path(path).resolve(), project.root.resolve()):
            return False
        if project.with_user and not project.tracks(Path(path)):
            return False
        project.unread[Path(path)] = "it is a symlink out of the repository"
        return True

    for store in stores:
        for path in [path for path in store.files if escapes(str(path))]:
            del store.files[path]
    return [store for store in stores if not escapes(str(store.root))]
