"""The places where hosts keep each kind of memory."""

import os
from collections.abc import Iterable
from pathlib import Path

from memlint.formats.text import MEBIBYTE, read_bytes
from memlint.memory.host_settings import read_settings
from memlint.memory.project import is_within
from memlint.memory.store import Scope, Store
from memlint.memory.walk import TEST_DATA, files_under, list_folder
from memlint.model.kinds import Kind, Tier

INDEX_NAME = "MEMORY.md"
MARKDOWN = (".md", ".markdown")
INSTRUCTION_NAMES = frozenset(
    {"CLAUDE.md", "CLAUDE.local.md", "AGENTS.md", "AGENTS.override.md", "GEMINI.md", ".cursorrules"}
)
# Meant as instructions, in any letter case, at the top of a project or of a host's folder.
_NEAR_INSTRUCTIONS = frozenset(map(str.lower, INSTRUCTION_NAMES | {"AGENTS.local.md"}))
_GRAPH_NAMES = ("memory.jsonl", "memory.json")
_WIKI_PLACES = ("wiki", "wiki.md", "docs/wiki", "llm-wiki", "docs/llm-wiki", ".squad/decisions.md")
COMPONENT_FOLDERS = {"commands": Kind.COMMAND, "agents": Kind.AGENT}


class Layouts:
    """Collects the stores of one scope.

    Files that a host skips for their name or place are taken too, so that a rule can say so.
    """

    def __init__(self, root: Path, scope: Scope) -> None:
        self.scope = scope
        self.instructions = Store(Tier.INSTRUCTIONS, root, scope=scope)
        self.skills = Store(Tier.SKILLS, root, scope=scope)
        self.by_root: dict[Path, Store] = {}

    @property
    def stores(self) -> list[Store]:
        return [*self.by_root.values(), *(s for s in (self.instructions, self.skills) if s.files)]

    def add_pages(self, root: Path, tier: Tier = Tier.WIKI) -> Store:
        store = self._add(tier, root)
        kind = Kind.WIKI if tier is Tier.WIKI else Kind.VAULT
        if os.path.isdir(root):
            sources = root / "raw"
            for path in self._without_instructions(files_under(root, MARKDOWN)):
                if not is_within(path, sources):
                    store.files[path] = kind
            # The LLM wiki layout may keep its index beside the folder.
            index = root.parent / "index.md"
            if (
                root.name == "wiki"
                and root / "index.md" not in store.files
                and b"wiki/" in peek(index)
            ):
                store.files[index] = kind
        elif os.path.lexists(root):
            store.files[root] = kind
        return store

    def add_notes(self, root: Path, paths: Iterable[Path] | None = None) -> Store:
        """An auto-memory folder: all the Markdown in it, or these files alone."""
        store = self._add(Tier.AUTO_MEMORY, root)
        for path in self._without_instructions(paths or files_under(root, MARKDOWN)):
            store.files[path] = Kind.INDEX if path.name == INDEX_NAME else Kind.NOTE
        return store

    def add_graph(self, path: Path) -> Store:
        store = self._add(Tier.GRAPH, path)
        if os.path.lexists(path):
            store.files[path] = Kind.GRAPH
        return store

    def add_graphs(self, folder: Path) -> None:
        for name in _GRAPH_NAMES:
            if os.path.lexists(folder / name):
                self.add_graph(folder / name)

    def add_wikis(self, folder: Path, names: Iterable[str] = _WIKI_PLACES) -> None:
        for name in names:
            if os.path.lexists(folder / name) and not os.path.exists(folder / name / "__init__.py"):
                self.add_pages(folder / name)

    def add_instructions(self, folder: Path) -> None:
        for name in sorted(INSTRUCTION_NAMES):
            if os.path.lexists(folder / name):
                self.instructions.files[folder / name] = Kind.INSTRUCTIONS

    def add_instructions_in_any_case(self, folder: Path) -> None:
        listing = list_folder(str(folder))
        for name in listing.files if listing else ():
            if name.lower() in _NEAR_INSTRUCTIONS:
                self.instructions.files[folder / name] = Kind.INSTRUCTIONS

    def add_rules(self, folder: Path) -> None:
        rules = files_under(folder, (*MARKDOWN, ".mdc"))
        self.instructions.files.update(dict.fromkeys(rules, Kind.RULE))

    def add_components(self, folder: Path, singular: bool = False) -> None:
        """Commands and subagents. Skills lie at any depth, and are searched for."""
        for name, kind in COMPONENT_FOLDERS.items():
            paths = files_under(folder / (name[:-1] if singular else name), (".md",), TEST_DATA)
            self.skills.files.update(dict.fromkeys(paths, kind))

    def add_hooks(self, *files: Path) -> None:
        self.skills.files.update(dict.fromkeys(filter(os.path.lexists, files), Kind.HOOKS))

    def add_claude_folder(self, folder: Path) -> None:
        """`.claude/`, or the user's folder. It holds much else, so only known places are read."""
        self.add_instructions_in_any_case(folder)
        self.add_rules(folder / "rules")
        self.add_rules(folder / "rule")
        self.add_components(folder)
        self.add_components(folder, singular=True)
        self.add_graphs(folder)
        self.add_hooks(folder / "settings.json", folder / "settings.local.json")
        self.add_hooks(folder / "hooks.json", folder / "hooks" / "hooks.json")
        self.add_wikis(folder, ("wiki", "wiki.md", "memory-bank"))
        if os.path.lexists(folder / "memory" / INDEX_NAME):
            self.add_notes(folder / "memory")
        elif os.path.isdir(folder / "memory"):
            self.add_pages(folder / "memory")
        for name in ("agent-memory", "agent-memory-local"):
            listing = list_folder(str(folder / name))
            for agent in (*listing.folders, *listing.links) if listing else ():
                self.add_notes(folder / name / agent).agent = agent

    def add_plugin(self, folder: Path) -> None:
        manifest = folder / ".claude-plugin" / "plugin.json"
        for home in (folder, manifest.parent):
            self.add_components(home)
            self.add_hooks(home / "hooks" / "hooks.json")
        hooks = read_settings(manifest, b'"hooks"').get("hooks")
        if isinstance(hooks, dict):
            self.add_hooks(manifest)
        for name in hooks if isinstance(hooks, list) else [hooks]:
            if isinstance(name, str) and name.startswith("./") and ".." not in name:
                self.add_hooks(folder / name)

    def _without_instructions(self, paths: Iterable[Path]) -> Iterable[Path]:
        for path in paths:
            if path.name in INSTRUCTION_NAMES:
                self.instructions.files[path] = Kind.INSTRUCTIONS
            else:
                yield path

    def _add(self, tier: Tier, root: Path) -> Store:
        return self.by_root.setdefault(root, Store(tier, root, scope=self.scope))


def peek(path: Path) -> bytes:
    """A small file's bytes, to tell what it is; none if it cannot be read."""
    content = read_bytes(path, MEBIBYTE)
    return content if isinstance(content, bytes) else b""


def is_about_folder(name: str) -> bool:
    """`README.md`, `_template.md` and the like."""
    stem = name.removesuffix(".md")
    shouts = stem.isupper() and stem != "SKILL"
    return shouts or stem.startswith((".", "_")) or stem.lower() in ("readme", "index")
