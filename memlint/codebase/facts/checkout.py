"""A project folder, the commit that it stands at, and the way to ask git about it."""

import os
from functools import cached_property
from pathlib import Path
from stat import S_ISREG

from memlint.codebase.git import uncommitted_files
from memlint.memory.project import Project
from memlint.state.cache import Cache

LARGEST_SOURCE = 1 << 20  # bytes; anything larger is generated or data


class Checkout:
    def __init__(self, project: Project, cache: Cache, notices: list[str]) -> None:
        self.project = project
        self.root = project.root
        self.cache = cache
        self._notices = notices
        self._prefix = os.path.join(project.root, "")

    def say(self, notice: str) -> None:
        if notice not in self._notices:
            self._notices.append(notice)

    def weakened(self, cause: str) -> None:
        """Say that history was asked for and could not be had in full."""
        self.say(
            f"{cause}, so stale-path, stale-command, stale-symbol, evidence-changed and stale "
            "may miss what only history shows"
        )

    def git(self, *arguments: str, stdin: str = "") -> str | None:
        output = self.git_bytes(*arguments, stdin=stdin)
        return None if output is None else output.decode(errors="replace")

    def git_bytes(self, *arguments: str, stdin: str = "") -> bytes | None:
        return self.project.git(*arguments, stdin=stdin.encode(errors="replace"))

    def git_paths(self, *arguments: str, stdin: str = "") -> list[str]:
        return (self.git(*arguments, stdin=stdin) or "").split("\0")[:-1]

    @property
    def has_git(self) -> bool:
        return bool(self._state)

    @property
    def shallow(self) -> bool:
        return self._state[:1] == ["true"]

    @property
    def head(self) -> str:
        """Empty without git, and before the first commit."""
        return "".join(self._state[1:])

    def uncommitted_in(self, place: Path) -> set[str]:
        return uncommitted_files(self.project.environment, self.root, self.relative(place) or ".")

    def relative(self, path: Path) -> str | None:
        """A path as git spells it, or None if it lies outside."""
        text = os.path.join(path, "")
        if not text.startswith(self._prefix):
            return None
        return text[len(self._prefix) : -1].replace(os.sep, "/")

    def exists(self, path: str) -> bool:
        return os.path.lexists(self._prefix + path)

    def read(self, path: str) -> bytes:
        """A source file's bytes; none for a file that is missing, huge or not a regular one."""
        try:
            status = os.lstat(self._prefix + path)
            if not S_ISREG(status.st_mode) or status.st_size > LARGEST_SOURCE:
                return b""
            with open(self._prefix + path, "rb", buffering=0) as file:
                return file.read()
        except OSError:
            return b""

    def read_text(self, path: str) -> str:
        return as_text(self.read(path))

    @cached_property
    def _state(self) -> list[str]:
        asked = ("rev-parse", "--is-shallow-repository", "--verify", "--quiet", "HEAD")
        return (self.git(*asked) or "").split()


def as_text(data: bytes) -> str:
    return data.decode("utf-8-sig", errors="replace").replace("\r\n", "\n")
