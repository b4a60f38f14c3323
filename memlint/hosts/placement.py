"""Where a skill, command or subagent lies, and so whether and by what name Claude Code loads it."""

import os
import re
from functools import cache
from pathlib import Path
from typing import Literal

from msgspec import Struct

from memlint.hosts.definitions import DEFINED_KINDS, definition
from memlint.memory.document import Document
from memlint.memory.layouts import is_about_folder, peek
from memlint.memory.memory import Memory
from memlint.memory.project import Project, is_within
from memlint.model.kinds import Kind

# `nested` is a `.claude` below the working folder; a `library` is any folder that Claude Code
# does not look in, such as another host's or a collection for others to install.
Scope = Literal["user", "project", "nested", "plugin", "library"]
SESSION_SCOPES = ("user", "project")
FOLDERS = {Kind.SKILL: "skills", Kind.COMMAND: "commands", Kind.AGENT: "agents"}
_PARKED = ("_", ".", "archive", "disabled", "deprecated", "draft", "example", "old", "template")
_Parts = tuple[str, ...]


class Placement(Struct, frozen=True):
    document: Document
    scope: Scope
    home: Path  # the folder that holds `skills/`, `commands/` and `agents/`
    inside: _Parts  # the path below that one of the three

    @property
    def in_place(self) -> bool:
        if self.document.kind is Kind.SKILL:
            folders = len(self.inside) - 1
            return self.inside[-1] == "SKILL.md" and (
                folders == 1 or (not folders and self.scope == "plugin")
            )
        return self.inside[-1].endswith(".md")

    @property
    def loads(self) -> bool:
        if self.scope == "library" or not self.in_place:
            return False
        # A plugin's subagent falls back on its file's name.
        if self.document.kind is not Kind.AGENT or self.scope == "plugin":
            return True
        found = definition(self.document)
        return found.readable and bool(found.description) and is_agent_name(found.name)

    @property
    def is_parked(self) -> bool:
        """A skill that was put out of the host's reach on purpose, as in `skills/_archive/`."""
        groups = self.inside[:-2] if self.document.kind is Kind.SKILL else ()
        return any(name.lower().startswith(_PARKED) for name in groups)

    @property
    def is_page(self) -> bool:
        """A README, or material that lies among the subagents for them to read."""
        is_aside = (
            is_about_folder(self.inside[-1]) or len(self.inside) > 1 or self.scope == "library"
        )
        return is_aside and not definition(self.document).description

    @property
    def name(self) -> str:
        """What it is invoked by."""
        *folders, file = self.inside
        if self.document.kind is Kind.AGENT:
            own = definition(self.document).name or file.removesuffix(".md")
            return ":".join([*folders, own]) if self.scope == "plugin" else own
        if file.lower() == "skill.md" and folders:
            return folders[-1] if self.document.kind is Kind.SKILL else ":".join(folders)
        return ":".join([*folders, file.removesuffix(".md")])


def is_agent_name(name: str) -> bool:
    return bool(name) and ":" not in name and not name.startswith("-") and not name.isdecimal()


def launch_folder(project: Project) -> Path:
    """Where a session is taken to start."""
    cwd = project.environment.cwd
    return cwd if project.holds(cwd) else project.root


def scope_of(home: Path, project: Project) -> Scope:
    if home == project.environment.claude_dir:
        return "user"
    if home.name == ".claude":
        return "project" if is_within(launch_folder(project), home.parent) else "nested"
    return "plugin" if os.path.isdir(home / ".claude-plugin") else "library"


def plugin_declares(plugin: Path, key: str) -> bool:
    """Whether a manifest gives paths of its own for `skills`, `hooks` or the like."""
    manifests = (plugin / ".claude-plugin" / name for name in ("plugin.json", "marketplace.json"))
    return any(re.search(rb'"%b"\s*:' % key.encode(), peek(path)) for path in manifests)


def placements(memory: Memory) -> dict[Document, Placement]:
    """Use it through `memory.shared`. Of a file's symlinks, one that loads is preferred."""

    @cache
    def home_at(parts: _Parts) -> tuple[Scope, Path]:
        return scope_of(Path(*parts), memory.project), Path(*parts)

    def place(document: Document, parts: _Parts) -> Placement:
        for depth in range(len(parts) - 2, 0, -1):
            if parts[depth] == FOLDERS[document.kind]:
                scope, home = home_at(parts[:depth])
                if scope != "library":
                    return Placement(document, scope, home, parts[depth + 1 :])
        own = 2 if document.kind is Kind.SKILL else 1
        return Placement(document, "library", home_at(parts[: -own - 1])[1], parts[-own:])

    found = {}
    definition.prepare(documents := memory.select(DEFINED_KINDS))
    for document in documents:
        found[document] = place(document, document.path.parts)
        if document.aliases:
            others = (place(document, alias.parts) for alias in document.aliases)
            found[document] = max(
                found[document], *others, key=lambda p: (p.loads, p.scope in SESSION_SCOPES)
            )
    return found


def shadowed(memory: Memory) -> dict[Document, Placement]:
    """Those that lose to another of the same name, each with the winner."""
    winners: dict[tuple[Path | None, bool, str], Placement] = {}
    losers = {}
    loaded = (placement for placement in memory.shared(placements).values() if placement.loads)
    for placement in sorted(loaded, key=_precedence):
        group = None if placement.scope in SESSION_SCOPES else placement.home
        key = (group, placement.document.kind is Kind.AGENT, placement.name)
        if winners.setdefault(key, placement) is not placement:
            losers[placement.document] = winners[key]
    return losers


def _precedence(placement: Placement) -> tuple[bool, bool]:
    """Outside a plugin, a skill beats a command. The user's skill wins; their subagent loses."""
    kind = placement.document.kind
    yields = Kind.SKILL if placement.scope == "plugin" else Kind.COMMAND
    return kind is yields, (placement.scope == "user") == (kind is Kind.AGENT)
