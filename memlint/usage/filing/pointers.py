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

_BARE_NAME = r"(?<![\w./-])[\w./-]{1,200}\.md\b"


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
            if b"[" in page.data:
                self.links[page] = [target for _, target in self._linked(page)]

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

    def _named(self, index: Document) -> Iterator[tuple[int, Document]]:
        for name in re.finditer(_BARE_NAME, index.text):
            if (
                target := self._memory.document(index.path.parent / name[0])
            ) and target is not index:
                yield name.start(), target


def _is_entry(block: Block, following: Block | None = None) -> bool:
    """A table row, or a list item with nothing under it."""
    has_more = (
        following is not None
        and following.kind != "heading"
        and following.level >= block.level + (following.kind == "item")
    )
    return block.kind == "row" or (block.kind == "item" and not has_more)
