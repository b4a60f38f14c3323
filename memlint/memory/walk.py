"""Listing folders without following loops or entering what is not the user's own work."""

import os
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from memlint.memory.project import Project

MAX_FOLDER_DEPTH = 64
VENDORED = frozenset(
    {
        ".git",
        ".hg",
        ".svn",
        "node_modules",
        "__pycache__",
        ".venv",
        "venv",
        "site-packages",
        ".tox",
        ".trash",
        ".obsidian",
    }
)
# Memory files in these are test data, and often broken on purpose.
TEST_DATA = frozenset({"fixtures", "__fixtures__", "testdata", "test-fixtures", "test_data"})


class Listing(Struct, frozen=True):
    files: list[str]
    folders: list[str]
    links: list[str]  # symlinks to folders
    faulty: list[str]  # symlinks that loop

    @property
    def names(self) -> list[str]:
        return [*self.files, *self.folders, *self.links, *self.faulty]


def list_folder(folder: str) -> Listing | None:
    """Names in order; None if the folder cannot be listed."""
    listing = Listing([], [], [], [])
    try:
        with os.scandir(folder) as scan:
            entries = sorted(scan, key=lambda entry: entry.name)
    except OSError:
        return None
    for entry in entries:
        try:
            if not entry.is_dir():
                listing.files.append(entry.name)
            elif entry.name in VENDORED:
                continue
            elif not entry.is_symlink():
                listing.folders.append(entry.name)
            else:
                (listing.faulty if _loops(entry.path) else listing.links).append(entry.name)
        except OSError:
            listing.faulty.append(entry.name)
    return listing


def files_under(
    root: Path, suffixes: tuple[str, ...], skip: frozenset[str] = frozenset()
) -> Iterator[Path]:
    """A store's files, through symlinks, with the folders and links that cannot be entered."""
    queue = [(root, 0)]
    followed = set()
    for folder, depth in queue:
        listing = list_folder(str(folder))
        if listing is None:
            if os.path.isdir(folder):
                yield folder
            continue
        yield from (
            folder / name
            for name in listing.files
            if name.lower().endswith(suffixes) and not name.startswith(("._", ".#"))
        )
        yield from (folder / name for name in listing.faulty)
        names = list(listing.folders)
        for name in listing.links:
            if (target := os.path.realpath(folder / name)) not in followed:
                followed.add(target)
                names.append(name)
        if depth < MAX_FOLDER_DEPTH:
            queue += (
                (folder / name, depth + 1) for name in names if name not in skip and name[0] != "."
            )


def list_files(root: Path, project: Project) -> Iterator[str]:
    """Every file and folder under `root`, without the insides of ignored folders."""
    ignored = ignored_places(project)
    queue = [str(root)]
    for folder in queue:
        if listing := list_folder(folder):
            folders = [os.path.join(folder, name) for name in listing.folders]
            yield from folders
            yield from (os.path.join(folder, name) for name in listing.files)
            queue += (path for path in folders if path not in ignored)


def ignored_places(project: Project) -> set[str]:
    return {os.path.join(project.root, os.path.normpath(name)) for name in project.ignored}


def _loops(link: str) -> bool:
    """Whether a link leads to a folder that the path to it has already passed through."""
    target = Path(os.path.realpath(link))
    return any(
        Path(os.path.realpath(parent)).is_relative_to(target) for parent in Path(link).parents
    )
