"""The project that a run is about, and how far the run may look."""

import os
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from memlint.codebase.git import find_checkout, main_checkout, run_git, split_paths
from memlint.config.load import CONFIG_NAME, load_config
from memlint.model.environment import Environment

# Outside git, a folder that holds one of these is taken for a project's root.
_ROOT_MARKS = (
    CONFIG_NAME, ".claude", ".claude-plugin", ".cursor", ".obsidian", "CLAUDE.md", "AGENTS.md",
    "wiki", "wiki.md", "memory-bank", "pyproject.toml", "package.json",
)  # fmt: skip


class Project:
    def __init__(
        self,
        root: Path,
        environment: Environment,
        named: Iterable[Path] = (),
        *,
        with_user: bool = True,
        all_projects: bool = False,
        with_foreign: bool = False,
    ) -> None:
        """`with_foreign` also reads the outside places that only committed settings name."""
        self.root = root
        self.environment = environment
        self.named = tuple(named)  # from the command line; if any, only these are judged
        self.with_user = with_user
        self.all_projects = all_projects
        self.with_foreign = with_foreign
        self.unread: dict[Path, str] = {}  # places that discovery passed by, and why
        self.config, self.user_config = load_config(root, environment)
        self.in_git = os.path.exists(root / ".git")
        self.main = main_checkout(root).resolve()

    @classmethod
    def here(cls, environment: Environment, named: Iterable[Path] = ()) -> "Project":
        return cls(find_root(environment.cwd, environment), environment, named)

    def git(self, *arguments: str, stdin: bytes = b"") -> bytes | None:
        return (
            run_git(self.environment, self.root, *arguments, stdin=stdin) if self.in_git else None
        )

    @cached_property
    def ignored(self) -> frozenset[str]:
        """Ignored files and folders that exist, relative to the root."""
        listing = self.git(
            "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"
        )
        return frozenset(path.rstrip("/") for path in split_paths(listing))

    def tracks(self, path: Path) -> bool:
        """Whether a file or link came with the repository. If git cannot say, it did."""
        real = Path(os.path.realpath(path.parent), path.name)
        root = self.root.resolve()
        if not self.in_git or not is_within(real, root):
            return False
        tracked = self._tracked
        return tracked is None or real.relative_to(root).as_posix().casefold() in tracked

    @cached_property
    def _tracked(self) -> frozenset[str] | None:
        listing = self.git("ls-files", "-z", "--recurse-submodules")
        return None if listing is None else frozenset(map(str.casefold, split_paths(listing)))

    def ignores(self, path: Path) -> bool:
        """Whether git ignores a file that exists."""
        return any(
            self.holds(p) and self.relative(p) in self.ignored for p in (path, *path.parents)
        )

    @property
    def git_fails(self) -> bool:
        """Git is missing or refuses this repository, so nobody knows what it ignores."""
        return self.in_git and self._tracked is None

    def would_publish(self, source: Path, target: Path) -> bool:
        """Whether words copied between two existing files might be committed for the first time."""
        if not self.in_git or not self.holds(target) or self.ignores(target):
            return False
        is_inside = is_within(source.resolve(), self.root.resolve())
        return self.git_fails or not is_inside or self.ignores(source)

    def would_ignore(self, paths: Iterable[Path]) -> set[Path]:
        """Which of these paths git ignores, whether or not they exist."""
        if not self.in_git:
            return set()
        inside = {path for path in paths if self.holds(path) and path != self.root}
        # Git gives up on the whole list at a path that leads through a symlink.
        real_root = self.root.resolve()
        plain = {
            folder
            for folder in {path.parent for path in inside}
            if Path(os.path.realpath(folder)) == real_root / self.relative(folder)
        }
        names = {
            f"./{self.relative(path)}{slash}": path
            for path in inside
            if path.parent in plain
            for slash in ("", "/")
        }
        if not names:
            return set()
        stdin = b"".join(os.fsencode(name) + b"\0" for name in names)
        listing = self.git("check-ignore", "-z", "--stdin", stdin=stdin)
        return {names[name] for name in split_paths(listing) if name in names}

    @property
    def unread_notices(self) -> list[str]:
        display = self.environment.display
        return [f"{display(place)} was not read: {why}" for place, why in self.unread.items()]

    def holds(self, path: Path) -> bool:
        return is_within(path, self.root)

    def relative(self, path: Path) -> str:
        return "/".join(path.parts[len(self.root.parts) :])

    def is_private(self, path: Path) -> bool:
        """Whether a file is the user's alone: outside the repository, or ignored by git."""
        real = Path(os.path.realpath(path))
        return (
            not self.holds(real)
            or is_within(real, self.environment.claude_dir)
            or bool(self.would_ignore([real]))
        )

    @property
    def is_everything(self) -> bool:
        """A home folder or a drive is no project, and is never searched whole."""
        return is_within(self.environment.home, self.root) and (
            not self.in_git or self.root == self.environment.home
        )


def is_within(path: Path, folder: Path) -> bool:
    """`Path.is_relative_to`, at a tenth of the cost."""
    return path.parts[: len(folder.parts)] == folder.parts


def find_root(path: Path, environment: Environment) -> Path:
    """The root of the project that a file or folder belongs to."""
    folder = path if os.path.isdir(path) else path.parent
    cwd, home = environment.cwd, environment.home
    if path != cwd and is_within(path, environment.claude_dir):
        return find_root(cwd, environment)
    if checkout := find_checkout(folder):
        return checkout
    for candidate in (folder, *folder.parents):
        if is_within(home, candidate):
            break
        if candidate.name not in (".claude", "wiki") and any(
            os.path.lexists(candidate / mark) for mark in _ROOT_MARKS
        ):
            return candidate
    return cwd if is_within(folder, cwd) and not is_within(home, cwd) else folder
