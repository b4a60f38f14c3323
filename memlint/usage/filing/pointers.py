"""What leads to a note: its lines in an index, and links from other pages."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator

from memlint.formats.markdown import Block
from memlint.memory.document import Document
from memlint.memory.links import Links
from memlint.memory.memory import Memory
from memlint.model.kinds import ENTRY_KINDS, Kind

_BARE_NAME = r"(?<![\w./~-])~?[\w./-]{1,400}\.md\b"


class Pointers:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        # Index entries that are about one note alone, and so can go with it.
        self.entries: dict[Document, list[tuple[Document, Block]]] = defaultdict(list)
        # For each page, the files that it leads to in any other way.
        self.links: dict[Document, list[Document]] = defaultdict(list)
        for index in memory.select((Kind.INDEX,)):
            self._read_index(index)
        for page in memory.select({*ENTRY_KINDS, Kind.INSTRUCTIONS, Kind.RULE}):
            linked = self._linked(page) if b"[" in page.data else ()
            self.links[page] = [target for _, target in (*linked, *self._named(page))]

    def _read_index(self, index: Document) -> None:
        blocks = index.markdown.blocks
        starts = [block.start for block in blocks]
        by_block: dict[int, set[Document]] = defaultdict(set)
        for offset, target in (*self._linked(index), *self._named(index)):
            by_block[bisect_right(starts, offset) - 1].add(target)
        for number, targets in by_block.items():
            # A link in the frontmatter is in no block.
            if number >= 0 and len(targets) == 1 and _is_entry(*blocks[number : number + 2]):
                self.entries[targets.pop()].append((index, blocks[number]))
            else:
                self.links[index] += targets

    def _linked(self, page: Document) -> Iterator[tuple[int, Document]]:
        for link, path in self._memory.shared(Links).targets(page):
            if path and (target := self._memory.document(path)) and target is not page:
                yield link.start, target

    def _named(self, page: Document) -> Iterator[tuple[int, Document]]:
        """An agent follows "see retries.md" as readily as a link."""
        for name in re.finditer(_BARE_NAME, page.text) if b".md" in page.data else ():
            path = self._memory.environment.absolute(name[0], page.path.parent)
            if (target := self._memory.document(path)) and target is not page:
                yield name.start(), target


def _is_entry(block: Block, following: Block | None = None) -> bool:
    """A table row, or a list item with nothing under it."""
    has_more = (
        following is not None
        and following.kind != "heading"
        and following.level >= block.level + (following.kind == "item")
    )
    return block.kind == "row" or (block.kind == "item" and not has_more)
