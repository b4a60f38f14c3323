"""Packages that export names without importing them, so that hooks start fast."""

import sys

TYPE_CHECKING = False  # importing typing would double an idle hook's time
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def lazy_exports(package: str, modules: dict[str, list[str]]) -> "Callable[[str], Any]":
    """A module `__getattr__` that takes each name from its submodule on first use."""
    homes = {name: module for module, names in modules.items() for name in names}

    def load(name: str) -> "Any":
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        value = getattr(__import__(f"{package}.{homes[name]}", fromlist=[name]), name)
        setattr(sys.modules[package], name, value)
        return value

    return load
