"""The pieces that are searched: an entry, a section, an entity or an archived item."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from memlint.changes.journal import Logged
from memlint.formats.graph import observation_text
from memlint.memory.document import Document
from memlint.memory.entry import entries
from memlint.memory.outlines import outline
from memlint.model.kinds import Kind
from memlint.report.terminal import one_line, printable

LONG_PAGE = 4000  # a longer one is searched section by section
MAX_NEIGHBOURS = 10
_WORDY_FIELDS = ("description", "summary", "when_to_use", "tags", "aliases", "observation")


class Neighbour(Struct, frozen=True):
    name: str
    relation: str
    outgoing: bool


class Passage(Struct, frozen=True):
    """Secrets are masked here, before indexing, so that no search can find or confirm one."""

    path: Path
    title: str
    text: str
    line: int = 1
    entry: int | None = None  # where its entry or page starts; an entity has none
    page: str = ""  # the title of the page that this is a section of
    neighbours: list[Neighbour] = []
    archived: str = ""  # its id for `memlint restore`


def passages(document: Document) -> Iterator[Passage]:
    return _entities(document) if document.kind is Kind.GRAPH else _sections(document)


def archived_passage(logged: Logged) -> Passage | None:
    """A copy that went as a duplicate is still in memory, and is found there."""
    action = logged.action
    if not action.removed or action.kind == "duplicate":
        return None
    first = action.removed[0]
    is_prose = first.kind in ("file", "text")
    text = action.text if action.text and not is_prose else first.content.decode(errors="replace")
    title = action.entity or first.path.stem
    lines = "\n".join(text.splitlines())
    return Passage(first.path, one_line(title), printable(lines), archived=logged.id)


def _sections(document: Document) -> Iterator[Passage]:
    title = one_line(outline(document).title)
    headings = {entry.start: entry.title for entry in entries(document) if entry.is_section}
    has_entries = bool(headings)
    if not has_entries and len(document.text) > LONG_PAGE:
        headings = {heading.start: heading.info for heading in document.markdown.headings[1:]}
    text = printable(document.text)
    starts = sorted({0, *headings})
    for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
        if start in headings:
            line = document.source.position(start)[0]
            heading = one_line(headings[start])
            entry = start if has_entries else 0
            yield Passage(document.path, heading, text[start:end], line, entry, page=title)
        else:
            opening = _frontmatter_words(document) + text[document.frontmatter.end : end]
            yield Passage(document.path, title, opening, entry=0)


def _frontmatter_words(document: Document) -> str:
    """The fields that say something, each on its own line. Keys and dates would only add noise."""
    frontmatter = document.frontmatter
    lines = [""] * (document.text.count("\n", 0, frontmatter.end) + 1)
    for value in filter(None, map(frontmatter.get, _WORDY_FIELDS)):
        words = ", ".join(leaf.text for leaf in value.leaves())
        lines[document.line_of(value) - 1] = one_line(words)
    return "\n".join(lines)


def _entities(document: Document) -> Iterator[Passage]:
    neighbours = defaultdict[str, list[Neighbour]](list)
    for record in document.graph.relations:
        source, target = record.fields["from"], record.fields["to"]
        relation = one_line(str(record.fields.get("relationType", "relates to")))
        neighbours[source].append(Neighbour(one_line(target), relation, outgoing=True))
        neighbours[target].append(Neighbour(one_line(source), relation, outgoing=False))
    for entity in document.graph.entities:
        texts = filter(None, map(observation_text, entity.observations))
        yield Passage(
            document.path,
            one_line(entity.name),
            "\n".join(map(one_line, texts)),
            document.line_of(entity),
            neighbours=list(dict.fromkeys(neighbours[entity.name]))[:MAX_NEIGHBOURS],
        )
