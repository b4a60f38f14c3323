"""The places where hosts keep each kind of memory."""

import os
from collections.abc import Iterable
from pathlib import Path

from memlint.formats.text import MEBIBYTE, read_bytes
from memlint.memory.host_settings import read_settings
from memlint.memory.project import is_within
from memlint.memory.store import Scope, Store
from memlint.memory.walk import TEST_DATA, Listing, files_under, list_folder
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
HOOK_FILES = ("settings.json", "settings.local.json", "hooks.json")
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
            if os.path.lexists(folder / name) and not _holds_other_things(folder / name):
                self.add_pages(folder / name)

    def add_instructions(self, folder: Path) -> None:
        for name in sorted(INSTRUCTION_NAMES):
            if os.path.lexists(folder / name):
                self.instructions.files[folder / name] = Kind.INSTRUCTIONS

    def add_instructions_in_any_case(self, folder: Path, files: list[str]) -> None:
        for name in files:
            if name.lower() in _NEAR_INSTRUCTIONS:
                self.instructions.files[folder / name] = Kind.INSTRUCTIONS

    def add_rules(self, folder: Path) -> None:
        rules = files_under(folder, (*MARKDOWN, ".mdc"))
        self.instructions.files.update(dict.fromkeys(rules, Kind.RULE))

    def add_components(self, folder: Path, kind: Kind) -> None:
        """Commands or subagents. Skills lie at any depth, and are searched for."""
        self.skills.files.update(dict.fromkeys(files_under(folder, (".md",), TEST_DATA), kind))

    def add_hooks(self, *files: Path) -> None:
        self.skills.files.update(dict.fromkeys(filter(os.path.lexists, files), Kind.HOOKS))

    def add_claude_parts(self, folder: Path, listing: Listing) -> None:
        """`.claude/`, or the user's folder. It holds much else, so only known places are read."""
        names = listing.names
        self.add_instructions_in_any_case(folder, listing.files)
        for rules in spellings_of("rules", folder, names):
            self.add_rules(rules)
        for name, kind in COMPONENT_FOLDERS.items():
            for components in spellings_of(name, folder, names):
                self.add_components(components, kind)

        def present(*places: str) -> list[str]:
            return [place for place in places if place.partition("/")[0] in names]

        for name in present(*_GRAPH_NAMES):
            self.add_graph(folder / name)
        self.add_hooks(*(folder / name for name in present(*HOOK_FILES, "hooks/hooks.json")))
        self.add_wikis(folder, present("wiki", "wiki.md", "memory-bank"))
        if present("memory") and os.path.lexists(folder / "memory" / INDEX_NAME):
            self.add_notes(folder / "memory")
        elif present("memory") and os.path.isdir(folder / "memory"):
            self.add_wikis(folder, ["memory"])
        for name in present("agent-memory", "agent-memory-local"):
            agents = list_folder(str(folder / name))
            for agent in (*agents.folders, *agents.links) if agents else ():
                self.add_notes(folder / name / agent).agent = agent

    def add_plugin(self, folder: Path) -> None:
        manifest = folder / ".claude-plugin" / "plugin.json"
        for home in (folder, manifest.parent):
            for part, kind in COMPONENT_FOLDERS.items():
                self.add_components(home / part, kind)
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


def spellings_of(part: str, folder: Path, names: list[str]) -> list[Path]:
    """A folder such as `skills/`, and those that are meant as it: `skill/`, `Skills/`."""
    found = [name for name in names if name.lower() in (part, part[:-1])]
    # Where the file system ignores case, the host finds `Skills/` under the right name.
    if found and part not in found and os.path.isdir(folder / part):
        found = [part if name.lower() == part else name for name in found]
    return [folder / name for name in found]


def _holds_other_things(folder: Path) -> bool:
    """A package, or data with no page among it, that only has the name of a wiki."""
    listing = list_folder(str(folder))
    files = [name for name in listing.files if name[0] != "."] if listing else []
    return "__init__.py" in files or (bool(files) and not any(files_under(folder, MARKDOWN)))


def peek(path: Path) -> bytes:
    """A small file's bytes, to tell what it is; none if it cannot be read."""
    content = read_bytes(path, MEBIBYTE)
    return content if isinstance(content, bytes) else b""


def is_about_folder(name: str) -> bool:
    """`README.md`, `_template.md` and the like."""
    stem = name.removesuffix(".md")
    shouts = stem.isupper() and stem != "SKILL"
    return shouts or stem.startswith((".", "_")) or stem.lower() in ("readme", "index")
