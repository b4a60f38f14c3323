"""Finding every store that an agent started in a project has."""

import os
from collections.abc import Iterator
from pathlib import Path

from memlint.config.load import project_config_file
from memlint.config.schema import Config
from memlint.memory import host_settings
from memlint.memory.escapes import without_escapes
from memlint.memory.layouts import (
    COMPONENT_FOLDERS,
    HOOK_FILES,
    INDEX_NAME,
    INSTRUCTION_NAMES,
    MARKDOWN,
    Layouts,
)
from memlint.memory.project import Project, is_within
from memlint.memory.search import AGENT_FOLDERS, Search
from memlint.memory.store import Store
from memlint.memory.walk import list_folder
from memlint.model.errors import MemlintError
from memlint.model.kinds import Kind, Tier

_KIND_BY_FOLDER = {"skills": Kind.RESOURCE, **COMPONENT_FOLDERS}


def known_stores(project: Project) -> list[Store]:
    """The stores of all the hosts that memlint knows. The first to list a file owns it."""
    environment = project.environment
    local = Search(project, project.root, "project")
    user = Search(project, environment.claude_dir, "user")
    others = Search(project, environment.claude_dir / "projects", "other")
    _add_configured(project, local, user)
    if project.with_user:
        _add_user_level(project, local, user)
    _add_project(project, local)
    if project.all_projects:
        others.by_root.update((s.root, s) for s in other_stores(project, local.stores))
    for path in project.named:
        _add_named(path, project, [user, local, others])
    stores = without_escapes([*user.stores, *local.stores, *others.stores], project)
    for store in stores:  # the user may have named it too
        project.unread.pop(store.root, None)
    return stores


def other_stores(project: Project, own: list[Store]) -> list[Store]:
    """The auto-memory of every other project."""
    projects = project.environment.claude_dir / "projects"
    layouts, listing = Layouts(projects, "other"), list_folder(str(projects))
    taken = {store.root for store in own}
    folders = (projects / name / "memory" for name in (listing.folders if listing else ()))
    return [layouts.add_notes(f) for f in folders if f not in taken and os.path.isdir(f)]


def folders_named(slug: str, folder: Path) -> Iterator[Path]:
    """A slug cannot be reversed, but the disk can be searched along it."""
    if host_settings.project_slug(folder) == slug:
        yield folder
    listing = list_folder(str(folder))
    for name in listing.folders if listing else ():
        if f"{slug}-".startswith(f"{host_settings.project_slug(folder / name)}-"[:200]):
            yield from folders_named(slug, folder / name)


def _add_configured(project: Project, local: Search, user: Search) -> None:
    trusted = set(_configured_places(project.user_config, project))
    for tier, path in _configured_places(project.config, project):
        by_user = (tier, path) in trusted
        inside = project.holds(path)
        if _may_read(path, None if by_user else project_config_file(project.root), project):
            place = _vault_folder(path, project) if tier is Tier.VAULT else path
            layouts = user if by_user and not inside and place == path else local
            store = (
                layouts.add_graph(path) if tier is Tier.GRAPH else layouts.add_pages(place, tier)
            )
            store.configured, store.writable = True, by_user or inside
    for server, path in host_settings.graph_servers(project):
        inside = project.holds(path)
        if _may_read(path, server.file if server.reach == "repository" else None, project):
            store = (user if server.reach == "user" and not inside else local).add_graph(path)
            by_user = server.reach != "repository" or (store.configured and store.writable)
            store.configured, store.writable = True, by_user or inside


def _may_read(place: Path, named_in: Path | None, project: Project) -> bool:
    """A clone's settings cannot put the user's other notes in front of an agent."""
    if project.holds(place):
        return True
    if project.with_user and not project.with_foreign and named_in and project.tracks(named_in):
        project.unread[place] = (
            f"it is outside the repository, and only its {project.relative(named_in)} names it; "
            "name it in your own settings to have it read"
        )
        return False
    return project.with_user


def _configured_places(config: Config, project: Project) -> Iterator[tuple[Tier, Path]]:
    vault = [config.vault.path] if config.vault.path else []
    for tier, names in (
        (Tier.WIKI, config.wiki.paths),
        (Tier.VAULT, vault),
        (Tier.GRAPH, config.graph.paths),
    ):
        yield from ((tier, project.environment.absolute(name, project.root)) for name in names)


def _vault_folder(vault: Path, project: Project) -> Path:
    """The project's own folder in the vault, if its instructions name one."""
    folder = project.environment.absolute(host_settings.marker(project, "vault-path"), vault)
    return folder if is_within(folder, vault) else vault


def _add_user_level(project: Project, local: Search, user: Search) -> None:
    environment = project.environment
    user.add_claude_folder(environment.claude_dir)
    for folder in (environment.codex_dir, environment.gemini_dir):
        user.add_instructions(folder)
    user.search(environment.codex_dir / "skills", loaded=True)
    for folder in project.root.parents:
        user.add_instructions(folder)
        if folder != environment.home:
            user.add_instructions(folder / ".claude")
            user.add_rules(folder / ".claude" / "rules")
    folder, named_in = host_settings.auto_memory_folder(project)
    if os.path.isdir(folder) and _may_read(folder, named_in, project):
        store = local.add_notes(folder)
        store.configured = named_in is not None
        store.writable = not named_in or project.holds(folder) or project.is_private(named_in)


def _add_project(project: Project, local: Search) -> None:
    root, environment = project.root, project.environment
    if project.with_user and root == environment.claude_dir:
        return
    local.add_root(root)
    if not project.is_everything:
        local.search(root)
    else:
        local.add_instructions(root)
    # The folders on the way to the working one load even if the search passed them by.
    for folder in (environment.cwd, *environment.cwd.parents):
        if project.holds(folder) and folder != root:
            local.add_instructions(folder)
            local.search(folder / ".claude")


def _add_named(path: Path, project: Project, scopes: list[Search]) -> None:
    """Make sure that a path from the command line is read, whatever it is."""
    if not os.path.lexists(path):
        raise MemlintError(f"{path} does not exist")
    user, local, others = scopes
    for store in (store for layouts in scopes for store in layouts.stores):
        store.writable = store.writable or is_within(store.root, path)
    if _is_known(path, scopes):
        return
    claude_dir = project.environment.claude_dir
    layouts = local
    if is_within(path, claude_dir):
        layouts = others if is_within(path, claude_dir / "projects") else user
    if not os.path.isdir(path):
        _add_named_file(path, layouts)
    elif _in_vault(path):
        layouts.add_pages(path, Tier.VAULT)
    else:
        layouts.add_root(path)
        layouts.search(path, loaded=path.name in AGENT_FOLDERS)
        if not _is_known(path, scopes) and not os.path.exists(path / ".git"):
            layouts.add_pages(path)


def _is_known(path: Path, scopes: list[Search]) -> bool:
    stores = [store for layouts in scopes for store in layouts.stores]
    if any(path in store.files for store in stores):
        return True
    if _in_vault(path):
        return any(s.tier in (Tier.VAULT, Tier.WIKI) and is_within(path, s.root) for s in stores)
    return os.path.isdir(path) and any(is_within(file, path) for s in stores for file in s.files)


def _add_named_file(path: Path, layouts: Search) -> None:
    folder, suffix = path.parent, path.suffix.lower()
    folders = reversed(layouts.project.relative(folder).split("/"))
    kind = next(filter(None, map(_KIND_BY_FOLDER.get, folders)), None)
    if path.name in HOOK_FILES:
        layouts.skills.files[path] = Kind.HOOKS
    elif suffix in (".json", ".jsonl"):
        layouts.add_graph(path)
    elif path.name in INSTRUCTION_NAMES:
        layouts.instructions.files[path] = Kind.INSTRUCTIONS
    elif suffix == ".mdc":
        layouts.instructions.files[path] = Kind.RULE
    elif suffix not in MARKDOWN:
        raise MemlintError(f"{path} is not a memory file: memlint reads Markdown and JSON")
    elif path.name.lower() == "skill.md":
        layouts.skills.files[path] = Kind.SKILL
    elif (folder / INDEX_NAME).exists():
        layouts.add_notes(folder)
    elif kind := kind or _KIND_BY_FOLDER.get(folder.name):
        layouts.skills.files[path] = kind
    else:
        layouts.add_pages(path, Tier.VAULT if _in_vault(folder) else Tier.WIKI)


def _in_vault(folder: Path) -> bool:
    return os.path.isdir(folder) and any(
        os.path.isdir(p / ".obsidian") for p in (folder, *folder.parents)
    )
