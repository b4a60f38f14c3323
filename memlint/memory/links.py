"""Where links lead."""

import os
import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from itertools import takewhile
from pathlib import Path

from memlint.formats.markdown import Link
from memlint.memory.document import Document
from memlint.memory.memory import Memory
from memlint.memory.outlines import outline
from memlint.memory.store import Store
from memlint.memory.walk import list_files
from memlint.model.kinds import ENTRY_KINDS, MARKDOWN_KINDS, Kind, Tier
from memlint.model.wording import nearest

_POSITION = re.compile(r"(?:\?.*|:\d+(?:[-:]\d+)?)$")
_SEPARATORS = str.maketrans(" \xa0_", "---")


class Links:
    """Get it with `memory.shared(Links)`."""

    def __init__(self, memory: Memory) -> None:
        self.memory = memory
        self._files: dict[Path, _Names] = {}
        self._stems: dict[Store, list[str]] = {}
        self._targets: dict[Document, list[Path | None]] = {}
        self._existing = cache(memory.existing)
        self._real_path = cache(os.path.realpath)

    def targets(self, document: Document) -> list[tuple[Link, Path | None]]:
        """Each of a document's links, with the file or folder that it leads to."""
        links = outline(document).links
        if document not in self._targets:
            self._targets[document] = [self.resolve(document, link) for link in links]
        return list(zip(links, self._targets[document], strict=True))

    def resolve(self, document: Document, link: Link) -> Path | None:
        if not link.target:
            return document.path
        if link.wikilink and not link.target.startswith(("./", "../")):
            return self._by_name(document, link.target) or self._page_last(document, link)
        path = next(filter(None, map(self._existing, self._spellings(document, link.target))), None)
        if path is None and document.store.tier is Tier.VAULT:
            return self._by_name(document, link.target)
        return path

    def _spellings(self, document: Document, target: str) -> Iterator[str]:
        """The paths that a relative link may mean, the most literal first."""
        absolute = self.memory.environment.absolute_name
        if "\0" in target:
            return
        folder = os.path.dirname(document.path)
        yield absolute(target, folder)
        bases = dict.fromkeys([folder, str(self.home(document)), str(self.memory.project.root)])
        for name in dict.fromkeys([target, _POSITION.sub("", target).replace("\\", "/")]):
            for base in bases:
                yield absolute(name, base)
                if name.startswith("/"):
                    yield absolute(name.lstrip("/"), base)
                yield absolute(f"{name}.md", base)
        for form in () if target.isascii() else ("NFC", "NFD"):
            yield absolute(unicodedata.normalize(form, target), folder)
        for alias in (self._real_path(document.path), *document.aliases):
            yield absolute(target, os.path.dirname(alias))

    def home(self, document: Document) -> Path:
        """The folder that a document's neighbours share: its skill's, or else its store's."""
        if document.kind is Kind.SKILL and document.path.name == "SKILL.md":
            return document.path.parent
        if document.kind in (Kind.SKILL, Kind.RESOURCE):
            folders = (p for p in document.path.parents if p / "SKILL.md" in document.store.files)
            return next(folders, document.store.root)
        return document.store.root

    def absent_folder(self, path: Path) -> str:
        """As the `cause` of a finding, the outermost folder of a path that is not there."""
        absent = list(takewhile(lambda folder: not os.path.isdir(folder), path.parents))
        return f"there is no `{self.memory.environment.display(absent[-1])}/`" if absent else ""

    def same_name(self, document: Document, target: str) -> list[Path]:
        """Files that have a target's file name: those in the document's home, or else all near."""
        found = self._nearby(document).find(target.rpartition("/")[2])
        home = self.home(document)
        depth = len(home.parts)
        start, end = (
            search(found, home.parts, key=lambda path: path.parts[:depth])
            for search in (bisect_left, bisect_right)
        )
        return found[start:end] or found

    def cited(self, document: Document, target: str) -> list[Path]:
        """The files that a path in plain text may mean."""
        exact = self.resolve(document, Link(0, 0, target))
        return [exact] if exact else self.ending_with(document, target)

    def similar_page(self, document: Document, target: str) -> str | None:
        """The page of the same store whose name a wikilink most likely misspells."""
        if document.store not in self._stems:
            self._stems[document.store] = [path.stem for path in document.store.files]
        return nearest(target.rpartition("/")[2], self._stems[document.store], cutoff=80)

    def ending_with(self, document: Document, target: str) -> list[Path]:
        return self._nearby(document).find(target)

    def _by_name(self, document: Document, target: str) -> Path | None:
        found = (
            self._pages.find(target)
            or self._titles.get(_key(target))
            or self.ending_with(document, target)
        )
        if not found or len(found) == 1:
            return found[0] if found else None
        own = [path for path in found if path in document.store.files] or found
        return min(own, key=lambda path: (path.parent != document.path.parent, len(path.parts)))

    def _page_last(self, document: Document, link: Link) -> Path | None:
        """A GitHub wiki, known by its `Home.md`, writes `[[text|page]]`."""
        if document.store.root / "Home.md" not in document.store.files:
            return None
        page = document[link].removesuffix("]]").partition("|")[2].partition("#")[0].strip()
        return self._by_name(document, page) if page else None

    @cached_property
    def _pages(self) -> "_Names":
        documents = [d for d in self.memory.documents if d.kind in MARKDOWN_KINDS]
        return _Names(
            str(path) for document in documents for path in (document.path, *document.aliases)
        )

    @cached_property
    def _titles(self) -> dict[str, list[Path]]:
        titles: dict[str, list[Path]] = {}
        for document in self.memory.select(MARKDOWN_KINDS):
            page = outline(document)
            for name in {*page.names, page.title} if document.kind in ENTRY_KINDS else page.names:
                titles.setdefault(_key(name), []).append(document.path)
        return titles

    def _nearby(self, document: Document) -> "_Names":
        """Every file of the document's vault, or else of its project or store."""
        root = document.store.root
        project = self.memory.project
        if root not in self._files:
            vault = next((p for p in (root, *root.parents) if (p / ".obsidian").is_dir()), None)
            whole = project.root if project.holds(root) and not project.is_everything else root
            base = vault or whole
            self._files[root] = self._files.get(base) or _Names(list_files(base, project))
            self._files.setdefault(base, self._files[root])
        return self._files[root]


class _Names:
    """Paths by their ending, as Obsidian finds them: in any case, with `.md` optional."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._by_name: dict[str, list[str]] = {}
        for path in paths:
            self._by_name.setdefault(_key(os.path.basename(path)), []).append(path)
        self.find = cache(self._find)  # every skill has a SKILL.md

    def _find(self, target: str) -> list[Path]:
        """In the order of their parts."""
        key = _key(target).strip("/")
        paths = self._by_name.get(key.rpartition("/")[2], ())
        found = (Path(path) for path in paths if _key(path).endswith(f"/{key}"))
        return sorted(found, key=lambda path: path.parts)


def _key(name: str) -> str:
    folded = unicodedata.normalize("NFC", name).casefold().replace("\\", "/")
    return folded.removesuffix(".md").translate(_SEPARATORS)
