"""A rule: a function that yields findings, and what selects it."""

import re
from collections.abc import Callable, Collection, Iterable
from typing import Literal

from msgspec import Struct

from memlint.model.finding import Finding, Severity
from memlint.model.kinds import Kind


class Rule(Struct, frozen=True, eq=False):
    code: str
    name: str
    severity: Severity
    check: Callable[..., Iterable[Finding]]
    scope: Literal["file", "store", "ignore"]
    kinds: Collection[Kind] = ()
    default: bool = True  # False: runs only when selected
    overrides: tuple[str, ...] = ()  # rules that keep quiet where this one speaks

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[A-Z]+\d{3}", self.code):
            raise ValueError(f"a rule's code is capitals and three digits, not {self.code!r}")

    @property
    def documentation(self) -> str:
        from inspect import getdoc

        return getdoc(self.check) or self.name

    @property
    def summary(self) -> str:
        return " ".join(self.documentation.partition("\n\n")[0].split())
