"""From an event to its project and memory, and from those to the watch that spares the next."""

import os
from collections.abc import Iterable
from pathlib import Path

from msgspec.structs import replace

from memlint.config.load import CONFIG_NAME
from memlint.config.schema import Guard
from memlint.memory.document import Document
from memlint.memory.host_settings import auto_memory_folder
from memlint.memory.memory import Memory
from memlint.memory.project import Project, find_root
from memlint.model.environment import Environment
from memlint.model.errors import MemlintError
from memlint.model.kinds import Kind, Tier
from memlint.plugins import Plugins
from memlint.session.event import Event
from memlint.session.watch import Watch, stamps

_NOTE_TIERS = (Tier.WIKI, Tier.VAULT, Tier.AUTO_MEMORY)


def environment_at(folder: str | Path) -> Environment:
    return replace(Environment.current(), cwd=Path(os.path.realpath(folder)))


def project_at(folder: str | Path) -> Project:
    return Project.here(environment_at(folder))


def memory_of(project: Project) -> Memory:
    return Memory(project, Plugins(project.environment))


def load_memory(event: Event) -> Memory:
    """The session's memory. Loading it brings the watch up to date."""
    settings = _settings_stamps(event)
    memory = memory_of(project_at(event.folder))
    _watch_of(memory, event, settings).save(event)
    return memory


def renew_watch(event: Event) -> Watch:
    settings = _settings_stamps(event)
    try:
        watch = _watch_of(memory_of(project_at(event.folder)), event, settings)
    except MemlintError:  # the next brief names the fault; until it is mended, we stand aside
        watch = Watch(event.folder, settings)
    watch.save(event)
    return watch


def guards_in_force(project: Project) -> tuple[Guard, ...]:
    """A repository can switch its own guards off, and not the user's."""
    return next((c.guards for c in (project.config, project.user_config) if c.hooks.guards), ())


def _settings_stamps(event: Event) -> dict[str, list[int] | None]:
    environment = environment_at(event.folder)
    root = find_root(environment.cwd, environment)
    files = (environment.config_dir / CONFIG_NAME, root / CONFIG_NAME, root / "pyproject.toml")
    return stamps(map(str, files))


def _watch_of(memory: Memory, event: Event, settings: dict[str, list[int] | None]) -> Watch:
    project = memory.project
    notes = [store.root for store in memory.stores if store.tier in _NOTE_TIERS]
    notes.append(auto_memory_folder(project)[0])  # the host makes it with the first note
    graphs = [store.root for store in memory.stores if store.tier is Tier.GRAPH]
    others = [_place_of(d, project) for d in memory.documents if _is_scattered(d)]
    return Watch(
        event.folder,
        settings,
        places=_spellings([*graphs, *others, project.root / ".claude/skills", *notes]),
        note_places=_spellings(notes),
        guarded=list(map(_needed_words, guards_in_force(project))),
        capture=project.config.hooks.capture,
    )


def _is_scattered(document: Document) -> bool:
    """Its store is no folder of its own. A skill's resources lie with the skill."""
    in_own_folder = document.store.tier in (*_NOTE_TIERS, Tier.GRAPH)
    return not in_own_folder and document.kind is not Kind.RESOURCE


def _place_of(document: Document, project: Project) -> Path:
    """The folder in which others of its kind would appear, or else the file itself."""
    path = document.path
    if document.kind is Kind.SKILL and path.parent.parent.name == "skills":
        return path.parent.parent
    has_folder = document.kind in (Kind.SKILL, Kind.COMMAND, Kind.AGENT, Kind.RULE)
    return path.parent if has_folder and path.parent != project.root else path


def _spellings(paths: Iterable[Path]) -> list[str]:
    names = dict.fromkeys(map(str, paths))
    return list(dict.fromkeys([*names, *map(os.path.realpath, names)]))


def _needed_words(guard: Guard) -> list[str]:
    """Words without which a command cannot match. An edit guard has none."""
    return [word for word in (guard.command or "").split() if word.isalnum()]
