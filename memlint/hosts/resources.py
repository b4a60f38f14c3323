"""The files that come with a skill. The agent opens only those that `SKILL.md` leads to."""

import os
import re
from pathlib import Path

from memlint.hosts import spec
from memlint.memory.document import Document
from memlint.memory.layouts import peek
from memlint.memory.memory import Memory
from memlint.memory.walk import files_under

_FOR_PEOPLE = (
    r"(?i)readme|licen[cs]e|changelog|contributing|notice|third|agents|claude|[._]|"
    r"test|conftest|requirements|package"
)
_NOT_RESOURCES = frozenset({"evals", "test", "tests", "fixtures"})
_MOST_FILES = 200  # a larger folder is a package, and its files find each other in other ways


def unreached_files(skill: Document, memory: Memory) -> list[Path]:
    if skill.path in skill.store.alone:
        return []
    waiting = _resources(skill.path.parent, memory)
    if len(waiting) > _MOST_FILES:
        return []
    texts = [skill.data]
    if any("assets" in path.parts for path in waiting):
        texts.append(peek(skill.path.parent / "agents" / "openai.yaml"))  # Codex's icons
    for text in texts:
        reached = [path for path in waiting if _mentions(text, path, skill.path.parent)]
        waiting = [path for path in waiting if path not in reached]
        if not waiting:
            break
        texts += (d.data if (d := memory.document(path)) else peek(path) for path in reached)
    return waiting


def _resources(folder: Path, memory: Memory) -> list[Path]:
    if folder.name == "skills":
        return []
    if folder == memory.project.root:  # the other files are the project's own
        found = files_under(folder / "references", ("",))
    else:
        found = files_under(folder, ("",), _NOT_RESOURCES)
    depth = len(folder.parts)
    return [
        path
        for path in found
        if (path.parts[depth] in spec.RESOURCE_FOLDERS or path.name.endswith(".md"))
        and path.name != "SKILL.md"
        and not re.match(_FOR_PEOPLE, path.name)
    ]


def _mentions(text: bytes, path: Path, skill: Path) -> bool:
    # A script is imported without its suffix.
    name = path.name if path.name.endswith(".md") and len(path.stem) < 8 else path.stem
    if os.fsencode(name) in text:
        return True
    folders = path.parts[len(skill.parts) : -1]
    return any(re.search(re.escape(os.fsencode(f)) + rb"/(?![\w-])", text) for f in folders)
