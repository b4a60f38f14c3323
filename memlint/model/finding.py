"""What a rule reports."""

from enum import StrEnum
from pathlib import Path

from msgspec import Struct

from memlint.model.plan import Edit, Removal


class Severity(StrEnum):
    ERROR = "error"  # certain
    WARNING = "warning"  # right nine times in ten
    INFO = "info"

    @property
    def rank(self) -> int:
        return ("info", "warning", "error").index(self)


class Related(Struct, frozen=True):
    """Another place that proves the finding."""

    path: Path
    line: int = 1
    message: str = ""


class Fix(Struct, frozen=True):
    """Edits that apply together or not at all. Unsafe ones could change what a note means."""

    title: str
    edits: tuple[Edit, ...] = ()
    safe: bool = True
    removed: tuple[Removal, ...] = ()  # archived; a removed file is also deleted


class Finding(Struct, frozen=True):
    """Lines and columns count from 1. The engine fills in `code`, `name` and `severity`."""

    path: Path
    message: str
    line: int = 1
    column: int = 1
    end_line: int = 1
    end_column: int = 1
    severity: Severity | None = None
    related: tuple[Related, ...] = ()
    fix: Fix | None = None
    cause: str = ""  # many findings of one rule that share a cause are shown as one
    code: str = ""
    name: str = ""
    folded: "tuple[Finding, ...]" = ()  # the findings that this one stands for

    @property
    def level(self) -> Severity:
        return self.severity or Severity.WARNING
