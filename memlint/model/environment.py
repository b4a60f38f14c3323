"""The clock and the process environment, read once at the edge and passed in."""

import os
from datetime import date, datetime
from pathlib import Path

from msgspec import Struct

from memlint.model.errors import MemlintError
from memlint.model.own_folders import own_folder


class Environment(Struct, frozen=True):
    cwd: Path
    home: Path
    now: datetime  # aware, in local time
    variables: dict[str, str]

    @classmethod
    def current(cls) -> "Environment":
        variables = dict(os.environ)
        moment = variables.get("MEMLINT_NOW")
        try:
            now = datetime.fromisoformat(moment) if moment else datetime.now()
        except ValueError:
            raise MemlintError(f"MEMLINT_NOW is {moment!r}; write it as 2026-01-31") from None
        try:
            cwd = Path.cwd()
        except FileNotFoundError:
            raise MemlintError("the working folder has been deleted") from None
        return cls(cwd, Path.home().resolve(), now.astimezone(), variables)

    @property
    def today(self) -> date:
        return self.now.date()

    @property
    def claude_dir(self) -> Path:
        return self._folder("CLAUDE_CONFIG_DIR", ".claude")

    @property
    def codex_dir(self) -> Path:
        return self._folder("CODEX_HOME", ".codex")

    @property
    def gemini_dir(self) -> Path:
        return self.home / ".gemini"

    @property
    def config_dir(self) -> Path:
        return Path(own_folder("config", self.variables, str(self.home)))

    @property
    def cache_dir(self) -> Path:
        return Path(own_folder("cache", self.variables, str(self.home)))

    @property
    def state_dir(self) -> Path:
        return Path(own_folder("state", self.variables, str(self.home)))

    def absolute(self, path: str | Path, base: Path | None = None) -> Path:
        """Expand `~` and anchor at `base` or the working folder, leaving symlinks as they are."""
        return Path(self.absolute_name(os.fspath(path), base or self.cwd))

    def absolute_name(self, name: str, base: str | Path) -> str:
        """The same as a string, which costs a fifth as much."""
        if name == "~" or name.startswith(("~/", f"~{os.sep}")):
            name = f"{self.home}{name[1:]}"
        return os.path.normpath(os.path.join(base, name))

    def display(self, path: Path) -> str:
        """The shortest spelling of a path that works from the working folder."""
        if path.is_relative_to(self.cwd):
            return path.relative_to(self.cwd).as_posix()
        if path.is_relative_to(self.home):
            return f"~/{path.relative_to(self.home).as_posix()}"
        return str(path)

    def _folder(self, variable: str, default: str) -> Path:
        return self.absolute(self.variables.get(variable) or self.home / default)
