"""Entries with no heading of their own: table rows, list items and paragraphs."""

import re
from bisect import bisect_left
from collections import Counter

from msgspec import Struct

from memlint.formats.markdown import Block
from memlint.memory.document import Document
from memlint.memory.fields import CORE, Field
from memlint.model.span import Span

_BOLD_LABEL = re.compile(r"\*\*[\w -]{1,24}(?::\*\*|\*\*:)")
_BEFORE_LABEL = " *_<!-[(|"


class Record(Struct):
    head: Block
    end: int = 0
    fields: list[Field] = []
    core: set[str] = set()

    def add(self, block: Block, fields: list[Field]) -> None:
        self.end = block.end
        self.fields += fields
        self.core.update(field.name for field in fields if field.name in CORE)


def records(document: Document, within: Span, fields: list[Field]) -> list[Record]:
    """The separate entries in a stretch of a page; none if its fields make only one."""
    names = Counter(field.name for field in fields if field.name in CORE)
    has_rows = any(field.place == "column" for field in fields)
    if not has_rows and max(names.values(), default=0) < 2:
        return []
    found = [record for record in _group(document, within, fields) if record.core]
    if not found or (len(found) == 1 and not has_rows):
        return []
    # A field that belongs to no statement shows that the page is laid out in some other way.
    placed = {field for record in found for field in record.fields}
    later = (field for field in fields if field.name in CORE and field.start > found[0].head.start)
    return found if placed.issuperset(later) else []


def _group(document: Document, within: Span, fields: list[Field]) -> list[Record]:
    """Each statement, with the blocks of fields that follow it."""
    blocks = document.markdown.blocks
    first = bisect_left(blocks, within.start, key=lambda block: block.start)
    last = bisect_left(blocks, within.end, key=lambda block: block.start)
    labels = [field.label_start for field in fields]
    found = []
    record = None
    for block in blocks[first:last]:
        if block.kind == "header":
            continue
        own = fields[bisect_left(labels, block.start) : bisect_left(labels, block.end + 1)]
        led = own and not document.text[block.start : own[0].label_start].strip(_BEFORE_LABEL)
        leader = own[0] if led else None
        if record and _continues(document, record, block, own, leader):
            record.add(block, own)
        elif _is_statement(block, own, leader):
            record = Record(block)
            record.add(block, own)
            found.append(record)
        else:
            record = None
    return found


def _is_statement(block: Block, own: list[Field], leader: Field | None) -> bool:
    if block.kind == "row":
        return any(field.place == "column" for field in own)
    return block.kind != "heading" and (not leader or _opens_entry(leader))


def _opens_entry(field: Field) -> bool:
    return field.name == "observation" or field.place == "column"


def _continues(
    document: Document, record: Record, block: Block, own: list[Field], leader: Field | None
) -> bool:
    if block.kind == "heading" or record.head.kind == "row":
        return False
    taken = record.core
    if any(field.name in taken or _opens_entry(field) for field in own):
        return False
    return bool(
        leader
        or "observation" in taken
        or block.kind in ("code", "row")
        or block.level > record.head.level > 0
        or (taken and _BOLD_LABEL.match(document.text, block.start))
    )
