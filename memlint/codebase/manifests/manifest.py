"""What one manifest declares, whatever its ecosystem."""

from pathlib import Path

from msgspec import Struct

from memlint.formats.secrets import quote
from memlint.model.finding import Related


class Declared(Struct, frozen=True, array_like=True, gc=False):
    name: str
    value: str  # a version requirement, or a script's command
    line: int


class Manifest(Struct):
    path: str
    runner: str  # whose scripts it holds: make, just, node, python, or none
    version: Declared | None = None
    dependencies: list[Declared] = []
    runtimes: list[Declared] = []  # languages and package managers
    scripts: list[Declared] = []
    patterns: list[str] = []  # globs for the targets that pattern rules and variables make
    includes: list[str] = []  # the names of the files that it takes more targets from
    open: bool = False  # it may have targets that it does not list
    unreadable: bool = False

    @property
    def folder(self) -> str:
        return self.path.rpartition("/")[0]

    def beside(self, name: str) -> str:
        return f"{self.folder}/{name}".lstrip("/")


class Proof(Struct, frozen=True):
    """A place in the repository, and what it says."""

    path: str
    line: int
    text: str  # empty if the proof is that the path exists

    @property
    def sentence(self) -> str:
        if not self.text:
            return f"{self.path} exists"
        return f"{self.path}:{self.line} has `{quote(self.text)[1:-1]}`"

    def related(self, root: Path) -> Related:
        return Related(root / self.path, self.line)
