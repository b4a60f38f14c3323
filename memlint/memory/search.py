"""Looking through a tree for the folders that hold memory."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from memlint.formats.frontmatter import parse_frontmatter
from memlint.memory.host_settings import is_claude_folder
from memlint.memory.layouts import (
    INDEX_NAME,
    INSTRUCTION_NAMES,
    MARKDOWN,
    Layouts,
    is_about_folder,
    peek,
    spellings_of,
)
from memlint.memory.project import Project
from memlint.memory.store import Scope
from memlint.memory.walk import (
    MAX_FOLDER_DEPTH,
    TEST_DATA,
    Listing,
    files_under,
    ignored_places,
    list_folder,
)
from memlint.model.kinds import Kind

# Agents load these whether or not git ignores them.
AGENT_FOLDERS = frozenset(
    ".claude .agents .aim .codex .cursor .gemini .github .mcp .serena memory-bank".split()
)
# In a Claude folder, these are read by their layout, or belong to other projects.
_NOT_SEARCHED = frozenset(
    """
    worktrees projects plugins skills commands agents rules agent-memory agent-memory-local
    """.split()
)
_PROJECT_MARKS = AGENT_FOLDERS | INSTRUCTION_NAMES
_MANUALS = frozenset({"doc", "docs", "documentation"})
_ABOUT_AGENTS = r"(?i)\bdoc|claude|anthropic|prompt|template|example|content|provider|model"
_NOTE_TYPE = rb"(?m)^ *type: *(?:user|feedback|project|reference)\b"


class Search(Layouts):
    def __init__(self, project: Project, root: Path, scope: Scope) -> None:
        super().__init__(root, scope)
        self.project = project
        self._ignored = ignored_places(project)
        self._visited: set[str] = set()

    def add_root(self, folder: Path) -> None:
        """The places that count only at the top of a project."""
        self.add_wikis(folder)
        self.add_graphs(folder)
        if os.path.isfile(folder / "settings.json") and os.path.isdir(folder / "skills"):
            self.add_claude_folder(folder)  # a user's folder, kept as a repository

    def add_claude_folder(self, folder: Path) -> None:
        if listing := list_folder(str(folder)):
            self.add_claude_parts(folder, listing)
            for skills in spellings_of("skills", folder, listing.names):
                self.search(skills, loaded=True)

    def search(self, folder: Path, depth: int = 0, *, loaded: bool = False) -> None:
        """Look through a folder and all below it. A `loaded` one is read even if ignored."""
        place = str(folder)
        if place in self._visited or depth > MAX_FOLDER_DEPTH or folder in self.by_root:
            return
        self._visited.add(place)
        listing = list_folder(place)
        if listing is None or self._claim(folder, listing):
            return
        loaded = loaded or folder.name in AGENT_FOLDERS
        holds_skills = folder.name == "skills"
        links = [name for name in listing.links if loaded or name in AGENT_FOLDERS]
        for name in listing.folders + links:
            child = os.path.join(place, name)
            if name in TEST_DATA and not (holds_skills and os.path.exists(f"{child}/SKILL.md")):
                continue
            if name.lstrip(".") == "backups" and "." in (name[0], folder.name[:1]):
                continue  # copies that a tool made
            # Another repository or worktree has a memory of its own; a cloned skill does not.
            if self.project.in_git and not holds_skills and os.path.exists(f"{child}/.git"):
                continue
            if loaded or name in AGENT_FOLDERS or child not in self._ignored:
                self.search(folder / name, depth + 1, loaded=loaded)

    def _claim(self, folder: Path, listing: Listing) -> bool:
        """Take what this folder holds; True if nothing below it is left to search."""
        name, files = folder.name, listing.files
        top = folder == self.project.root
        if name == ".claude":
            self.add_claude_folder(folder)
            for child in listing.folders:
                if child.lower() not in _NOT_SEARCHED and child not in TEST_DATA:
                    self.search(folder / child, loaded=True)
            return True
        if name == "memory-bank" or (top and name == "wiki"):
            self.add_pages(folder)
            return True
        if ".claude-plugin" in listing.folders:
            self.add_plugin(folder)
        if self._claim_skill(folder, listing, top) or self._claim_notes(folder, listing, top):
            return True
        if top or self._holds_miscased_instructions(folder, files):
            self.add_instructions_in_any_case(folder, files)
        for file in INSTRUCTION_NAMES.intersection(files):
            self.instructions.files[folder / file] = Kind.INSTRUCTIONS
        self._claim_other_hosts(folder, files)
        return False

    def _claim_skill(self, folder: Path, listing: Listing, top: bool) -> bool:
        files = listing.files
        if folder.name == "skills" and is_claude_folder(folder.parent, self.project):
            loose = (name for name in files if name.endswith(".md") and not is_about_folder(name))
            self.skills.files.update({folder / name: Kind.SKILL for name in loose})
            return False
        if not (main := "SKILL.md" if "SKILL.md" in files else self._misnamed(folder, listing)):
            return False
        self.skills.files[skill := folder / main] = Kind.SKILL
        if len(listing.names) == 1:
            self.skills.alone.add(skill)
        else:  # at the top of a project, the other files are the project's own
            for path in files_under(folder / "references" if top else folder, MARKDOWN, TEST_DATA):
                self.skills.files.setdefault(path, Kind.RESOURCE)
        return not top

    def _misnamed(self, folder: Path, listing: Listing) -> str | None:
        """The file that was meant as this folder's `SKILL.md`."""
        if folder.parent.name != "skills":
            return None  # a `skill.md` may be any page
        pages = [name for name in listing.files if name.lower().endswith(".md")]
        for name in pages:
            if name.lower() == "skill.md" or (
                name.lower() == "skills.md" and peek(folder / name).startswith(b"---")
            ):
                return name
        is_group = any(os.path.exists(folder / name / "SKILL.md") for name in listing.folders)
        if is_group or not is_claude_folder(folder.parents[1], self.project):
            return None
        return next((name for name in pages if _name_in(folder / name) == folder.name), None)

    def _holds_miscased_instructions(self, folder: Path, files: list[str]) -> bool:
        """Below the top, and among other pages, a `claude.md` is a page about Claude."""
        pages = {name.lower() for name in files if name.endswith((*MARKDOWN, ".mdx"))}
        if pages - {"readme.md", "agents.md"} != {"claude.md"}:
            return False
        return not re.search(_ABOUT_AGENTS, self.project.relative(folder))

    def _claim_notes(self, folder: Path, listing: Listing, top: bool) -> bool:
        serena = folder.name == "memories" and folder.parent.name == ".serena"
        if INDEX_NAME not in listing.files and not serena:
            return False
        if is_scaffold(folder, self.project):
            return False
        # In a manual, a MEMORY.md is a page about memory.
        in_manual = not _MANUALS.isdisjoint(folder.parts[len(self.project.root.parts) :])
        if in_manual and "mem" not in folder.name and not any(_typed_notes(folder, listing)):
            return False
        is_code_base = top and (
            not _PROJECT_MARKS.isdisjoint(listing.names)
            or (self.project.in_git and bool(listing.folders))
        )
        self.add_notes(folder, list(_notes_among_docs(folder, listing)) if is_code_base else None)
        return not is_code_base

    def _claim_other_hosts(self, folder: Path, files: list[str]) -> None:
        name = folder.name
        if name in (".mcp", ".cursor"):
            self.add_graphs(folder)
        if name == ".cursor":
            self.add_rules(folder / "rules")
        elif name == ".aim":
            for file in files:
                if file.startswith("memory") and file.endswith((".json", ".jsonl")):
                    self.add_graph(folder / file)
        elif name == ".agents":  # pages that AGENTS.md sends the agent to
            pages = (folder / file for file in files if file.endswith(".md"))
            self.instructions.files.update(dict.fromkeys(pages, Kind.INSTRUCTIONS))
        elif name == ".github":
            self.add_rules(folder / "instructions")
            if "copilot-instructions.md" in files:
                self.instructions.files[folder / "copilot-instructions.md"] = Kind.INSTRUCTIONS


def is_scaffold(folder: Path, project: Project) -> bool:
    """Under `templates/`, a `MEMORY.md` is a form for other projects to fill in."""
    parts = project.relative(folder).lower().split("/") if project.holds(folder) else []
    # A subagent's folder goes by its name, whatever that is.
    return ".claude" not in parts and any(p.strip("._") in ("template", "templates") for p in parts)


def _name_in(page: Path) -> str:
    return parse_frontmatter(peek(page).decode("utf-8-sig", "replace").replace("\r\n", "\n")).text(
        "name"
    )


def _notes_among_docs(root: Path, listing: Listing) -> Iterator[Path]:
    """At the top of a code base, a note is in `memory/`, or has a note's type."""
    yield root / INDEX_NAME
    yield from files_under(root / "memory", MARKDOWN)
    yield from _typed_notes(root, listing)


def _typed_notes(folder: Path, listing: Listing) -> Iterator[Path]:
    pages = (folder / name for name in listing.files if name.endswith(MARKDOWN))
    return (page for page in pages if re.search(_NOTE_TYPE, peek(page)[:2000]))
