"""Which parts of a page assert something about today, and what stands above each."""

import re
from collections.abc import Iterator

from memlint.claims.language import vocabulary
from memlint.formats.markdown import Block
from memlint.memory.document import Document

_SILENT = frozenset(word.replace("_", " ") for word in vocabulary.SILENT_HEADINGS.split())
_SILENT_WORDS = frozenset(vocabulary.SILENT_WORDS.split())
_DENYING = frozenset(vocabulary.DENYING_HEADINGS.split())
_OCCASION = re.compile(r"(?:19|20)\d\d-\d\d-\d\d|\b(?:session|sprint|day|week|iteration) #?\d")
_WORDS = re.compile(r"[a-z]+(?:['-][a-z]+)*")
_SHORT_TITLE = 4
LEAD_WIDTH = 120

Context = tuple[str, ...]


def asserting_blocks(
    document: Document, titles: set[int]
) -> Iterator[tuple[Block, Context, Context]]:
    """Each block of prose, with its headings, and with its lead-in and parent items.

    `titles` are the starts of the headings that name an entry, and so open no log.
    """
    headings: list[tuple[int, str | None]] = []  # None: nothing below it is asserted
    leads: list[str | None] = []  # by list depth; a table's header is at 0
    above: Context | None = ()
    for block in document.markdown.blocks:
        if block.kind == "heading" and not block.quoted:
            is_title = block.start in titles or (not headings and block.level == 1)
            headings = [heading for heading in headings if heading[0] < block.level]
            headings.append((block.level, _as_heading(block.info, is_title)))
            above, leads = _context([title for _, title in headings]), []
        elif above is not None and not block.quoted and block.kind not in ("code", "html"):
            depth = block.level + (block.kind == "row")
            text = document[block]
            leads = [*leads[:depth], *[""] * (depth - len(leads))]
            context = _context(leads) if depth else ()
            if context is not None and block.kind != "header":
                yield block, above, context
            leads.append(_as_lead(block, text))


def _context(lines: list[str | None]) -> Context | None:
    if None in lines:
        return None
    return tuple(line[:LEAD_WIDTH] for line in lines if line)


def _as_lead(block: Block, text: str) -> str | None:
    """What a block passes on to the list or the rows under it."""
    is_label = text.endswith("**") and text.startswith("**")
    if is_label or block.kind == "header" or text.rstrip("*_").endswith((":", "：")):
        return None if _silences(text) else text[-LEAD_WIDTH:]
    return text if block.level else ""


def _as_heading(title: str, is_title: bool) -> str | None:
    if is_title:
        return None if " ".join(_WORDS.findall(title.lower())) in _SILENT else title
    return None if _OCCASION.search(title.lower()) or _silences(title) else title


def _silences(lead: str) -> bool:
    """Whether what follows is an example, history or a list of things not to do."""
    words = _WORDS.findall(lead[-LEAD_WIDTH:].lower().replace("’", "'"))
    if "❌" in lead or " ".join(words) in _SILENT or not _DENYING.isdisjoint(words[-3:]):
        return True
    ends = words if len(words) <= _SHORT_TITLE else [words[0], *words[-2:]]
    return not _SILENT_WORDS.isdisjoint(ends)
