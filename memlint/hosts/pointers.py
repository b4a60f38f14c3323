"""An index against its folder: pointers with no note, and notes with no pointer."""

import os
import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path

from msgspec import Struct

from memlint.formats.markdown import Link
from memlint.memory.document import Document
from memlint.memory.entry import is_furniture
from memlint.memory.extract import per_file
from memlint.memory.links import Links
from memlint.memory.memory import Memory
from memlint.memory.outlines import outside_code
from memlint.memory.project import is_within
from memlint.memory.search import is_scaffold
from memlint.memory.store import Store
from memlint.model.kinds import Kind, Tier
from memlint.model.wording import nearest

_PARKED = frozenset({"archive", "archived", "_archive", "old", "trash", "backup", "logs"})
_BARE_POINTER = r"(?m)^ {0,8}(?:[-*+] |\| ?)[*`]{0,3}(\w[\w./-]{0,200}\.md)(?![\w/.-])"
_LINKING = (Kind.INSTRUCTIONS, Kind.RULE, Kind.AGENT)
_MOST_GUESSES = 200


class DeadPointer(Struct, frozen=True):
    link: Link
    is_link: bool  # False for a file's bare name
    successor: Path | None  # the note that it most likely means
    certain: bool = False  # the successor has the same name, but for case and separators


class Survey(Struct, frozen=True):
    index: Document
    dead: list[DeadPointer]
    unreached: list[Document]


def surveys(memory: Memory) -> list[Survey]:
    """One for each judged store whose index can be read. Use it through `memory.shared`."""
    return [
        _survey(index, memory)
        for store in memory.stores
        if store.tier is Tier.AUTO_MEMORY
        and (index := memory.document(store.root / "MEMORY.md"))
        and not index.fault
        and index.store is store
        and not is_scaffold(store.root, memory.project)
        and memory.checked(store=store)
    ]


def live_notes(store: Store, memory: Memory) -> list[Document]:
    """The notes that should be found: not those set aside in an archive folder."""
    depth = len(store.root.parts)
    return [
        note
        for note in memory.select([Kind.NOTE], store)
        if _PARKED.isdisjoint(note.path.parts[depth:-1]) and not is_furniture(note.path)
    ]


def _survey(index: Document, memory: Memory) -> Survey:
    unreached = _unreached(index, memory)
    by_name: dict[str, list[Path]] = {}
    for path in filter(memory.exists, index.store.files):
        by_name.setdefault(_name_key(path.name), []).append(path)
    strays = {note.path.stem: note.path for note in unreached}
    dead: list[DeadPointer] = []
    for link, is_link in _dead_links(index, memory):
        name = link.target.rpartition("/")[2]
        if len(same := by_name.get(_name_key(name), [])) == 1:
            dead.append(DeadPointer(link, is_link, same[0], certain=True))
        else:
            guess = len(dead) < _MOST_GUESSES and _renamed(name.removesuffix(".md"), strays)
            dead.append(DeadPointer(link, is_link, guess or None))
    meant = {pointer.successor for pointer in dead}
    return Survey(index, dead, [note for note in unreached if note.path not in meant])


def _renamed(stem: str, strays: dict[str, Path]) -> Path | None:
    guess = nearest(stem, strays, cutoff=90) if strays else None
    # `plan-2` is another note than `plan-3`.
    same_numbers = guess and re.findall(r"\d+", guess) == re.findall(r"\d+", stem)
    return strays[guess] if guess and same_numbers else None


def _dead_links(index: Document, memory: Memory) -> Iterator[tuple[Link, bool]]:
    links = memory.shared(Links)
    for link, target in links.targets(index):
        if target is None and _is_pointer(link, index, memory):
            yield link, True
    # Bare names are pointers only in an index where most of them lead to notes.
    bare = _bare_pointers(index)
    dead = [link for link in bare if not links.resolve(index, link)]
    if 2 * len(dead) <= len(bare):
        yield from ((link, False) for link in dead if not links.same_name(index, link.target))


def _is_pointer(link: Link, index: Document, memory: Memory) -> bool:
    if re.search(r"[<>{}$*…\0]", link.target):
        return False
    if link.wikilink:  # within a sentence, it may name a note that is yet to be written
        return index.text[index.whole_lines(link).start : link.start].strip() in ("-", "*", "+")
    path = memory.environment.absolute(link.target, index.path.parent)
    at_top = path.parent == index.path.parent or index.store.root != memory.project.root
    return path.suffix.lower() == ".md" and is_within(path, index.store.root) and at_top


def _unreached(index: Document, memory: Memory) -> list[Document]:
    links, store = memory.shared(Links), index.store
    if store.root / "SOUL.md" in store.files:
        return []  # an OpenClaw workspace, whose host finds these files with no index
    waiting = {note.path: note for note in live_notes(store, memory)}
    by_name: dict[str, list[Path]] = {}
    for path in store.files:
        by_name.setdefault(path.name, []).append(path)
    queue = [index, *memory.select([*_LINKING, Kind.SKILL, Kind.COMMAND])]
    seen = set(queue)
    for source in queue:
        if not waiting:
            break
        if source.fault:
            return []  # what it links to is unknown
        targets = _named_by_path(source, store)
        if source.store is store or source.kind in _LINKING:
            targets += (target for _, target in links.targets(source) if target)
        if source.store is store:
            targets += (path for name in mentioned_names(source) for path in by_name.get(name, ()))
        if source is index:
            targets += _covered(index, targets)
        for page in filter(None, map(memory.document, targets)):
            if page.store is store and page not in seen:
                seen.add(page)
                queue.append(page)
                waiting.pop(page.path, None)
    return list(waiting.values())


def _named_by_path(source: Document, store: Store) -> list[Path]:
    """Notes that a subagent, a skill or the like is told to open, as `memory/errata.md`."""
    if source.store is store:
        return []
    pattern = re.escape(os.fsencode(store.root.name)) + rb"/([\w./-]{1,200}\.md)"
    return [store.root / name.decode() for name in re.findall(pattern, source.data)]


def _covered(index: Document, linked: list[Path]) -> list[Path]:
    """The notes that an index names by their folder, or by a pattern such as `feedback_*.md`."""
    root, mentions = index.store.root, mentioned_names(index)
    patterns = [name for name in mentions if "*" in name and name != "*.md"][:20]
    folders = {
        path.name for path in linked if path not in index.store.files and os.path.isdir(path)
    }
    folders |= {name[:-1] for name in mentions if name.endswith("/")}
    return [
        path
        for path in (index.store.files if folders or patterns else ())
        if not folders.isdisjoint(path.parts[len(root.parts) : -1])
        or any(fnmatchcase(path.name, pattern) for pattern in patterns)
    ]


@per_file(list[str])
def mentioned_names(document: Document) -> list[str]:
    """Names of Markdown files and of folders, written as plain text."""
    found = set()
    for word in set(re.findall(r"[\w*./-]+", document.text)):
        word = word.rstrip(".*").removeprefix("**")
        if word.endswith((".md", "/")):
            found.add(word.rstrip("/").rpartition("/")[2] + "/" * word.endswith("/"))
    return sorted(found)


@per_file(list[Link])
def _bare_pointers(index: Document) -> list[Link]:
    """File names that open a list item or a table row."""
    found = {m.start(): Link(*m.span(1), m[1]) for m in re.finditer(_BARE_POINTER, index.text)}
    lines = outside_code(index, [Link(start, start, "") for start in found], comments=True)
    return [found[line.start] for line in lines]


def _name_key(name: str) -> str:
    return re.sub(r"[ _-]", "", name.casefold().removesuffix(".md"))
