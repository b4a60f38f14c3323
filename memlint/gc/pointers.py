"""The index lines that point at a page."""

import re

from memlint.formats.markdown import Link
from memlint.memory.document import Document
from memlint.memory.draft import Draft
from memlint.memory.links import Links
from memlint.memory.memory import Memory
from memlint.memory.pages import index_of
from memlint.model.plan import Removal, Step

_BULLET = re.compile(r"\s*(?:[-*+]|\d+[.)])?[\s*_]*")


def pointer_lines(memory: Memory, page: Document) -> list[tuple[Document, Link]]:
    """Links that open a line of the store's index, and have that line to themselves."""
    index = index_of(page.store, memory)
    if index is None or index is page:
        return []
    targets = memory.shared(Links).targets(index)
    pointers = []
    for link in (link for link, target in targets if target == page.path):
        line = index.whole_lines(link)
        is_alone = sum(line.covers(other) for other, _ in targets) == 1
        if is_alone and _BULLET.fullmatch(index.text, line.start, link.start):
            pointers.append((index, link))
    return pointers


def cut_pointers(memory: Memory, draft: Draft, page: Document) -> list[Removal]:
    removed = []
    for index, link in pointer_lines(memory, page):
        edit, removal = index.cut(link)
        draft.edit(index, [edit], Step.EDIT)
        removed.append(removal)
    return removed
