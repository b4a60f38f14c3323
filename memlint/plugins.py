"""The hooks that packs implement, and loading them so that one bad pack stops nothing."""

import os
import sys
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pluggy

from memlint.model.environment import Environment
from memlint.model.rule import Rule
from memlint.state.cache import Cache
from memlint.state.folders import folder_key

if TYPE_CHECKING:
    from memlint.freshness import Signal
    from memlint.memory.project import Project
    from memlint.memory.store import Store
    from memlint.usage import TranscriptReader

GROUP = "memlint"
BUILTIN = "memlint-builtin"

hookimpl = pluggy.HookimplMarker(GROUP)
_hookspec = pluggy.HookspecMarker(GROUP)


class Hooks:
    @_hookspec
    def memlint_rules(self) -> "Iterable[Rule]":
        """The pack's rules."""
        return ()

    @_hookspec
    def memlint_stores(self, project: "Project") -> "Iterable[Store]":
        """Stores that an agent started in this project has."""
        return ()

    @_hookspec
    def memlint_transcript_readers(self) -> "Iterable[TranscriptReader]":
        """One reader for each host whose transcripts the pack understands."""
        return ()

    @_hookspec
    def memlint_freshness_signals(self) -> "Iterable[Signal]":
        """Signs that an old note is still true."""
        return ()


class Plugins:
    """The installed packs. What goes wrong in one is added to `failures`."""

    def __init__(
        self, environment: Environment | None = None, *, packs: dict[str, object] | None = None
    ) -> None:
        """With an environment, the search for packs is cached. `packs` join the installed ones."""
        self.failures: list[str] = []
        self._manager = pluggy.PluginManager(GROUP)
        self._manager.add_hookspecs(Hooks)
        cache = Cache(environment.cache_dir if environment else None)
        for name, source in [*_installed(cache), *(packs or {}).items()]:
            try:
                self._manager.register(_load(source) if isinstance(source, str) else source, name)
            except (Exception, SystemExit) as error:
                self.fail(f"plugin {name} failed to load", error)

    def fail(self, what: str, error: BaseException) -> None:
        message = f"{what}: {type(error).__name__}: {error}"
        if message not in self.failures:
            self.failures.append(message)

    def rules(self) -> "list[Rule]":
        taken: dict[str, Rule] = {}
        for rule in self._collect("memlint_rules"):
            if not isinstance(rule, Rule):
                self.fail(
                    "a plugin's rule was left out", TypeError(f"{rule!r} has no rule decorator")
                )
            elif (holder := taken.get(rule.code) or taken.get(rule.name)) and holder is not rule:
                clash = ValueError(f"its code or name belongs to {holder.code} {holder.name}")
                self.fail(f"rule {rule.code} {rule.name} was left out", clash)
            else:
                taken[rule.code] = taken[rule.name] = rule
        return sorted(set(taken.values()), key=lambda rule: rule.code)

    def stores(self, project: "Project") -> "list[Store]":
        return self._collect("memlint_stores", project=project)

    def transcript_readers(self) -> "list[TranscriptReader]":
        return self._collect("memlint_transcript_readers")

    def freshness_signals(self) -> "list[Signal]":
        return self._collect("memlint_freshness_signals")

    def _collect(self, hook: str, **arguments: object) -> list[Any]:
        """Call each pack apart, where pluggy would stop at the first that raises."""
        results: list[Any] = []
        for pack in getattr(self._manager.hook, hook).get_hookimpls():
            try:
                results += pack.function(*(arguments[name] for name in pack.argnames)) or ()
            except Exception as error:
                if pack.plugin_name == BUILTIN:
                    raise
                self.fail(f"plugin {pack.plugin_name} failed in {hook}", error)
        return results


def _installed(cache: Cache) -> list[tuple[str, str]]:
    """Installing or removing a package changes the time of a folder on `sys.path`."""
    stamp = repr([(path, os.stat(path).st_mtime_ns) for path in sys.path if os.path.exists(path)])
    name = f"packs-{folder_key(Path(*sys.path[:1]))}"  # a script and `python -m` differ here
    stored = cache.load(name, tuple[str, list[tuple[str, str]]])
    if stored and stored[0] == stamp:
        return stored[1]
    packs = _entry_points()
    cache.save(name, (stamp, packs))
    return packs


def _entry_points() -> list[tuple[str, str]]:
    from importlib.metadata import entry_points

    # Ours goes first, so that no pack can take its name or its rules' codes.
    found = {(point.name, point.value) for point in entry_points(group=GROUP)}
    return sorted(found, key=lambda pack: (pack != (BUILTIN, "memlint_rules"), pack))


def _load(reference: str) -> object:
    module, _, attribute = reference.partition(":")
    loaded = import_module(module.strip())
    return getattr(loaded, attribute.strip()) if attribute else loaded
