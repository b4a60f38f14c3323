"""Fixes that archive derivable statements, or the whole entry if it says nothing else."""

from collections.abc import Iterable
from pathlib import Path

from memlint.codebase.comparison.statements import Repeated
from memlint.codebase.reading.stated import upkeep_fields
from memlint.formats.markdown import Link
from memlint.memory.document import Document
from memlint.memory.entry import Entry, entries, is_furniture
from memlint.memory.links import Links
from memlint.memory.memory import Memory
from memlint.memory.outlines import outline
from memlint.model.finding import Fix
from memlint.model.kinds import MARKDOWN_KINDS
from memlint.model.span import Span


def archiving_fixes(memory: Memory, found: list[Repeated]) -> list[Fix | None]:
    """One for each; None where taking it out would break a link or a page's frontmatter."""
    passages: dict[Document, list[Span]] = {}
    for each in found:
        passages.setdefault(each.note.document, []).append(
            Span(each.passage.start, each.passage.end)
        )
    fixes = {
        (document, span.start): fix
        for document, spans in passages.items()
        for span, fix in _fixes(memory, document, spans)
    }
    return [fixes[each.note.document, each.passage.start] for each in found]


def _fixes(
    memory: Memory, document: Document, spans: list[Span]
) -> Iterable[tuple[Span, Fix | None]]:
    starts = {span.start for span in spans}
    fixes: dict[Span, Fix | None] = {
        span: _cut(document, span, "statement") if span.start >= document.frontmatter.end else None
        for span in spans
    }
    for entry in entries(document):
        if not (inside := [span for span in spans if entry.covers(span)]):
            continue
        if _says_nothing_else(document, entry, starts):
            whole = (
                _cut(document, entry, "entry") if entry.is_section else _remove(memory, document)
            )
            fixes |= dict.fromkeys(inside, whole)
        else:  # the rest of the entry hangs on its observation, and a field shares its lines
            fixes |= {span: None for span in inside if any(map(span.covers, entry.fields))}
    return fixes.items()


def _says_nothing_else(document: Document, entry: Entry, starts: set[int]) -> bool:
    observation = entry.field("observation")
    if observation and observation.place == "frontmatter" and observation.start not in starts:
        return False
    upkeep = upkeep_fields(entry)

    def is_upkeep(line: Span) -> bool:
        return any(field.label_start < line.end and line.start < field.end for field in upkeep)

    return all(
        block.kind == "heading"
        or block.start in starts
        or all(map(is_upkeep, _lines(document, block)))
        for block in document.markdown.blocks
        if entry.covers(block)
    )


def _lines(document: Document, block: Span) -> list[Span]:
    first = document.line_of(block)
    return [document.line(first + n) for n in range(document[block].count("\n") + 1)]


def _cut(document: Document, span: Span, what: str) -> Fix:
    edit, removal = document.cut(span)
    return Fix(f"archive the {what}", (edit,), safe=False, removed=(removal,))


def _remove(memory: Memory, document: Document) -> Fix | None:
    """The page goes with the index lines that list it."""
    pointers = memory.shared(_inbound).get(document.path, [])
    if not all(_is_index_line(holder, link) for holder, link in pointers):
        return None
    cuts = [holder.cut(link) for holder, link in pointers]
    removed = (document.removal(), *(removal for _, removal in cuts))
    return Fix("archive the entry", tuple(edit for edit, _ in cuts), safe=False, removed=removed)


def _is_index_line(holder: Document, link: Link) -> bool:
    line = holder.whole_lines(link)
    alone = sum(map(line.covers, outline(holder).links)) == 1
    return alone and is_furniture(holder.path) and holder[line].lstrip()[:1] in "-*+|"


def _inbound(memory: Memory) -> dict[Path | None, list[tuple[Document, Link]]]:
    links = memory.shared(Links)
    found: dict[Path | None, list[tuple[Document, Link]]] = {}
    for holder in memory.select(MARKDOWN_KINDS):
        for link, target in links.targets(holder):
            if target != holder.path:
                found.setdefault(target, []).append((holder, link))
    return found
