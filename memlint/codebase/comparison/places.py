"""Where a path that a note spells may lie. `bases` are the folders that it may start from."""

import posixpath
from collections.abc import Sequence

from memlint.codebase.repository import Repository


def places(repo: Repository, bases: Sequence[str], text: str) -> list[str]:
    """One for each base, nearest first; none for a path that leads out of the repository."""
    if text.startswith(("/", "~")):
        path = repo.project.environment.absolute(text)
        if inside := repo.relative(path):
            return [inside]
        # With no extension, it is a route or a slash command.
        from_root = text.startswith("/") and "." in path.name and text.count("/") > 1
        return [posixpath.normpath(text).lstrip("/")] if from_root else []
    tail = posixpath.normpath(text)
    if tail.startswith(".."):
        tail = posixpath.normpath(posixpath.join(bases[0], tail))
        return [] if tail.startswith("..") or tail == "." else [tail]
    return [f"{base}/{tail}" if base else tail for base in bases]


def locate(repo: Repository, bases: Sequence[str], text: str) -> str | None:
    """The file or folder that it names: from a base, or else the only one that ends so."""
    candidates = places(repo, bases, text)
    found = [place for place in candidates if place in repo.tree or repo.exists(place)]
    if found or not candidates:
        return next(iter(found), None)
    alike = repo.tree.ending_with(candidates[-1])
    return alike[0] if len(alike) == 1 else None
