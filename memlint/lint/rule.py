"""Turning functions into rules. A rule's docstring is its documentation."""

import os
from collections.abc import Callable, Collection, Iterable
from importlib import import_module
from typing import TYPE_CHECKING

from memlint.model.finding import Finding, Severity
from memlint.model.kinds import MARKDOWN_KINDS, Kind
from memlint.model.rule import Rule

if TYPE_CHECKING:
    from memlint.config.schema import Config
    from memlint.lint.suppression import UnusedIgnore
    from memlint.memory.document import Document
    from memlint.memory.memory import Memory

FileCheck = Callable[["Document", "Config"], Iterable[Finding]]
StoreCheck = Callable[["Memory"], Iterable[Finding]]
IgnoreCheck = Callable[["UnusedIgnore"], Iterable[Finding]]


def file_rule(
    code: str,
    severity: Severity = Severity.WARNING,
    *,
    kinds: Collection[Kind] = MARKDOWN_KINDS,
    default: bool = True,
    overrides: tuple[str, ...] = (),
) -> Callable[[FileCheck], Rule]:
    """A rule that reads one document and the settings, and nothing else. It is cached."""
    return lambda check: Rule(
        code, _name(check), severity, check, "file", kinds, default, overrides
    )


def store_rule(
    code: str,
    severity: Severity = Severity.WARNING,
    *,
    default: bool = True,
    overrides: tuple[str, ...] = (),
) -> Callable[[StoreCheck], Rule]:
    """A rule that needs other files, the repository or today's date. It runs every time."""
    return lambda check: Rule(code, _name(check), severity, check, "store", (), default, overrides)


def ignore_rule(code: str, severity: Severity = Severity.WARNING) -> Callable[[IgnoreCheck], Rule]:
    """A rule that runs last, on each suppression that suppressed nothing."""
    return lambda check: Rule(code, _name(check), severity, check, "ignore")


def rules_in(package: str) -> list[Rule]:
    """Every rule defined in a module, or in a package and the packages under it."""
    module = import_module(package)
    found = [value for value in vars(module).values() if isinstance(value, Rule)]
    for folder in getattr(module, "__path__", ()):
        for entry in sorted(os.listdir(folder)):
            name = entry.removesuffix(".py")
            is_module = entry != name or os.path.exists(f"{folder}/{entry}/__init__.py")
            if is_module and name.isidentifier() and not name.startswith("_"):
                found += rules_in(f"{package}.{name}")
    return list(dict.fromkeys(found))


def _name(check: Callable[..., object]) -> str:
    return check.__name__.replace("_", "-")
