"""Recognising stores by how their folders are laid out."""

import os
from pathlib import Path

from memlint.formats.text import MEBIBYTE, read_bytes
from memlint.memory.project import Project
from memlint.memory.store import Scope, Store
from memlint.memory.walk import MAX_FOLDER_DEPTH, TEST_DATA, Listing, files_under, list_folder
from memlint.model.kinds import Kind, Tier

INDEX_NAME = "MEMORY.md"
GRAPH_NAMES = ("memory.jsonl", "memory.json")
INSTRUCTION_NAMES = frozenset(
    {"CLAUDE.md", "CLAUDE.local.md", "AGENTS.md", "AGENTS.override.md", "GEMINI.md", ".cursorrules"}
)
# Agents load these whether or not git ignores them.
AGENT_FOLDERS = frozenset(
    {
        ".claude",
        ".agents",
        ".aim",
        ".codex",
        ".cursor",
        ".gemini",
        ".github",
        ".mcp",
        ".serena",
        "memory-bank",
    }
)
_WIKI_PLACES = ("wiki", "wiki.md", "docs/wiki")
_MARKDOWN = (".md", ".markdown")


class Layouts:
    """Collects the stores of one scope."""

    def __init__(self, project: Project, root: Path, scope: Scope) -> None:
        self.project = project
        self.scope = scope
        self.instructions = Store(Tier.INSTRUCTIONS, root, scope=scope)
        self.skills = Store(Tier.SKILLS, root, scope=scope)
        self._others: dict[Path, Store] = {}
        self._ignored = {
            os.path.join(project.root, os.path.normpath(name)) for name in project.ignored
        }
        self._visited: set[str] = set()

    @property
    def stores(self) -> list[Store]:
        return [*self._others.values(), *(s for s in (self.instructions, self.skills) if s.files)]

    def add_pages(self, root: Path, tier: Tier = Tier.WIKI) -> Store:
        store = self._add(tier, root)
        kind = Kind.WIKI if tier is Tier.WIKI else Kind.VAULT
        if os.path.isdir(root):
            for path in files_under(root, _MARKDOWN):
                if path.name in INSTRUCTION_NAMES:
                    self.instructions.files[path] = Kind.INSTRUCTIONS
                elif path.parts[len(root.parts) :][:1] != ("raw",):  # sources, not pages
                    store.files[path] = kind
            # The LLM wiki layout may keep its index beside the folder.
            index = root.parent / "index.md"
            content = (
                root.name == "wiki"
                and root / "index.md" not in store.files
                and read_bytes(index, MEBIBYTE)
            )
            if isinstance(content, bytes) and b"wiki/" in content:
                store.files[index] = kind
        elif os.path.lexists(root):
            store.files[root] = kind
        return store

    def add_notes(self, root: Path, agent: str = "") -> Store:
        store = self._add(Tier.AUTO_MEMORY, root)
        store.agent = agent
        for path in files_under(root, _MARKDOWN):
            if path.name in INSTRUCTION_NAMES:
                self.instructions.files[path] = Kind.INSTRUCTIONS
            else:
                store.files[path] = Kind.INDEX if path.name == INDEX_NAME else Kind.NOTE
        return store

    def add_graph(self, path: Path) -> Store:
        store = self._add(Tier.GRAPH, path)
        if os.path.lexists(path):
            store.files[path] = Kind.GRAPH
        return store

    def add_root(self, folder: Path) -> None:
        """The places that count only at the top of a project."""
        for name in _WIKI_PLACES:
            if os.path.lexists(folder / name) and not os.path.exists(folder / name / "__init__.py"):
                self.add_pages(folder / name)
        self._add_graphs(folder)
        if os.path.isfile(folder / "settings.json") and os.path.isdir(folder / "skills"):
            self.add_claude_folder(folder)

    def add_instructions(self, folder: Path) -> None:
        for name in sorted(INSTRUCTION_NAMES):
            if os.path.lexists(folder / name):
                self.instructions.files[folder / name] = Kind.INSTRUCTIONS

    def add_rules(self, folder: Path, suffixes: tuple[str, ...] = (".md",)) -> None:
        self.instructions.files.update(dict.fromkeys(files_under(folder, suffixes), Kind.RULE))

    def add_claude_folder(self, folder: Path) -> None:
        """`.claude/`, or the user's folder. It holds much else, so only known places are read."""
        self.add_instructions(folder)
        self.add_rules(folder / "rules")
        self._add_components(folder)
        self._add_graphs(folder)
        self._add_hooks(folder / "settings.json", folder / "settings.local.json")
        for name in ("wiki", "wiki.md", "memory-bank"):
            if os.path.lexists(folder / name):
                self.add_pages(folder / name)
        if os.path.lexists(folder / "memory" / INDEX_NAME):
            self.add_notes(folder / "memory")
        elif os.path.isdir(folder / "memory"):
            self.add_pages(folder / "memory")
        for name in ("agent-memory", "agent-memory-local"):
            listing = list_folder(str(folder / name))
            for agent in (*listing.folders, *listing.links) if listing else ():
                self.add_notes(folder / name / agent, agent)

    def search(self, folder: Path, depth: int = 0, *, loaded: bool = False) -> None:
        """Look through a folder and all below it. A `loaded` one is read even if ignored."""
        if folder in self._others or str(folder) in self._visited or depth > MAX_FOLDER_DEPTH:
            return
        self._visited.add(str(folder))
        listing = list_folder(str(folder))
        if listing is None or self._claim(folder, listing, top=folder == self.project.root):
            return
        loaded = loaded or folder.name in AGENT_FOLDERS
        for name in listing.folders + (
            listing.links if loaded else [n for n in listing.links if n in AGENT_FOLDERS]
        ):
            child = os.path.join(folder, name)
            wanted = loaded or name in AGENT_FOLDERS
            # Another repository or worktree has a memory of its own; a cloned skill does not.
            foreign = (
                self.project.in_git and folder.name != "skills" and os.path.exists(f"{child}/.git")
            )
            if name not in TEST_DATA and not foreign and (wanted or child not in self._ignored):
                self.search(folder / name, depth + 1, loaded=loaded)

    def _claim(self, folder: Path, listing: Listing, top: bool) -> bool:
        """Take what this folder holds; True if nothing below it is left to search."""
        name, files = folder.name, listing.files
        if name == ".claude":
            self.add_claude_folder(folder)
            for child in listing.folders:
                if child not in (
                    "worktrees",
                    "projects",
                    "plugins",
                    "commands",
                    "agents",
                    "rules",
                    "agent-memory",
                    "agent-memory-local",
                ):
                    self.search(folder / child, loaded=True)
            return True
        if name == "memory-bank" or (top and name == "wiki"):
            self.add_pages(folder)
            return True
        if "SKILL.md" in files:
            self.skills.files[folder / "SKILL.md"] = Kind.SKILL
            resources = (
                files_under(folder / "references" if top else folder, _MARKDOWN, TEST_DATA)
                if top or len(files) > 1 or listing.folders or listing.links
                else ()
            )
            for path in resources:
                self.skills.files.setdefault(path, Kind.RESOURCE)
            if not top:
                return True
        elif INDEX_NAME in files or (name == "memories" and folder.parent.name == ".serena"):
            if not (
                top
                and (self.project.in_git or INSTRUCTION_NAMES.intersection(files))
                and listing.folders
            ):
                self.add_notes(folder)
                return True
            # At the top of a code base, the other Markdown files are its docs and not notes.
            store = self._add(Tier.AUTO_MEMORY, folder)
            store.files[folder / INDEX_NAME] = Kind.INDEX
            store.files.update(dict.fromkeys(files_under(folder / "memory", _MARKDOWN), Kind.NOTE))
        for file in INSTRUCTION_NAMES.intersection(files):
            self.instructions.files[folder / file] = Kind.INSTRUCTIONS
        if ".claude-plugin" in listing.folders:
            self._add_components(folder)
            self._add_hooks(folder / "hooks" / "hooks.json")
        self._claim_other_hosts(folder, files)
        return False

    def _claim_other_hosts(self, folder: Path, files: list[str]) -> None:
        if folder.name == ".cursor":
            self.add_rules(folder / "rules", (".mdc", ".md"))
        if folder.name in (".mcp", ".cursor"):
            self._add_graphs(folder)
        elif folder.name == ".aim":
            for name in files:
                if name.startswith("memory") and name.endswith((".json", ".jsonl")):
                    self.add_graph(folder / name)
        elif folder.name == ".github":
            self.add_rules(folder / "instructions", (".instructions.md",))
            if "copilot-instructions.md" in files:
                self.instructions.files[folder / "copilot-instructions.md"] = Kind.INSTRUCTIONS

    def _add_components(self, folder: Path) -> None:
        self.search(folder / "skills", loaded=True)
        for name, kind in (("commands", Kind.COMMAND), ("agents", Kind.AGENT)):
            self.skills.files.update(
                dict.fromkeys(files_under(folder / name, (".md",), TEST_DATA), kind)
            )

    def _add_hooks(self, *files: Path) -> None:
        self.skills.files.update(dict.fromkeys(filter(os.path.lexists, files), Kind.HOOKS))

    def _add_graphs(self, folder: Path) -> None:
        for name in GRAPH_NAMES:
            if os.path.lexists(folder / name):
                self.add_graph(folder / name)

    def _add(self, tier: Tier, root: Path) -> Store:
        return self._others.setdefault(root, Store(tier, root, scope=self.scope))
