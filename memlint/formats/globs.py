"""Patterns in memlint's own configuration."""

from collections.abc import Callable, Iterable
from pathlib import Path


def path_matcher(patterns: Iterable[str], root: Path, home: Path) -> Callable[[Path], bool]:
    """As in ruff: a bare name matches at any depth, and a folder covers all that is in it."""
    globs: list[str] = []
    for pattern in patterns:
        pattern = pattern.removeprefix("./").rstrip("/")
        pattern = pattern if "/" in pattern else f"**/{pattern}"
        globs += (pattern, f"{pattern}/**")
    if not globs:
        return lambda _path: False

    from wcmatch import glob

    matcher = glob.compile(globs, flags=glob.GLOBSTAR | glob.BRACE | glob.DOTGLOB | glob.FORCEUNIX)

    def matches(path: Path) -> bool:
        if path.is_relative_to(root):
            return matcher.match(path.relative_to(root).as_posix())
        if path.is_relative_to(home) and matcher.match(f"~/{path.relative_to(home).as_posix()}"):
            return True
        return matcher.match(path.as_posix())

    return matches
