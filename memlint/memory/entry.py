"""Wiki entries: a whole page, or one heading, row, item or paragraph of a longer one."""

import re
from bisect import bisect_left
from collections import Counter
from datetime import date
from pathlib import Path

from memlint.formats.dates import parse_date
from memlint.formats.markdown import Block
from memlint.memory.confidence import parse_confidence
from memlint.memory.document import Document
from memlint.memory.extract import per_file
from memlint.memory.fields import (
    CORE,
    Field,
    FieldName,
    body_fields,
    frontmatter_fields,
    heading_field,
)
from memlint.memory.outlines import outline, outside
from memlint.memory.records import Record, records
from memlint.memory.tables import table_fields
from memlint.model.kinds import ENTRY_KINDS, Kind
from memlint.model.span import Span

INDEX_STEMS = ("index", "_index", "readme", "home", "memory", "_sidebar")
_FURNITURE_STEMS = frozenset({*INDEX_STEMS, "log", "changelog", "schema", "_footer", "_context"})
_FURNITURE_TYPES = frozenset({"index", "log", "moc", "navigation", "template"})
_RETIRED = frozenset({"archived", "deprecated", "obsolete", "retired", "superseded"})
# "TTL: 300" or "Type: string" deep in a page is its subject matter, not a field.
_NEEDS_COMPANY = frozenset({"ttl", "type", "status", "updated", "created"})
_COMPANY_REACH = 200


class Entry(Span, frozen=True):
    title: str
    head: Span  # where a finding about the whole entry goes
    is_section: bool  # a part of its page
    fields: list[Field]

    def field(self, name: FieldName) -> Field | None:
        """The first field of this name that has a value."""
        return next(
            (field for field in self.fields if field.name == name and not field.blank), None
        )

    def text(self, name: FieldName) -> str:
        return field.text if (field := self.field(name)) else ""

    def date(self, name: FieldName) -> date | None:
        return parse_date(field.text).value if (field := self.field(name)) else None

    @property
    def evidence(self) -> list[Field]:
        return [field for field in self.fields if field.name == "evidence" and not field.blank]

    @property
    def confidence(self) -> float | None:
        return parse_confidence(self.text("confidence"))

    @property
    def retired(self) -> bool:
        """Kept as history: it claims nothing, and is owed no upkeep."""
        status = self.text("status").lower().strip("*_` ").partition(" ")[0]
        return status in _RETIRED or bool(self.field("superseded-by"))


def is_furniture(path: Path) -> bool:
    """An index, a log or a template: part of a wiki, but no entry."""
    stem = path.stem.lower()
    return stem in _FURNITURE_STEMS or is_template(path)


def is_template(path: Path) -> bool:
    stem, folder = path.stem.lower(), path.parent.name.lower().strip("_")
    return (
        stem.strip("_") == "template"
        or stem.endswith((".template", "-template", "_template"))
        or folder == "templates"
    )


@per_file(list[Entry])
def entries(document: Document) -> list[Entry]:
    """A page's entries. A page whose frontmatter cannot be read has none."""
    frontmatter = document.frontmatter
    if document.kind not in ENTRY_KINDS or not frontmatter.readable or is_template(document.path):
        return []
    own = list(frontmatter_fields(frontmatter))
    furniture = is_furniture(document.path) or frontmatter.text("type").lower() in _FURNITURE_TYPES
    # An index's table repeats the fields of the pages that it lists.
    written = [*body_fields(document), *(() if furniture else table_fields(document))]
    labelled = sorted(filter(_is_plausible, written), key=lambda field: field.start)
    found = _sections(document, labelled, own)
    has_core = any(field.name in CORE for field in own + labelled)
    if not found and document.text.strip() and (has_core or not furniture):
        found = [_page(document, labelled, own)]
    return [part for entry in found for part in _parts(document, entry)]


def _page(document: Document, labelled: list[Field], own: list[Field]) -> Entry:
    headings = document.markdown.headings
    preamble = next(
        (h.start for h in headings if h.level > 1 or h is not headings[0]), len(document.text)
    )
    fields = own + _in_company(labelled, preamble if document.kind is not Kind.NOTE else 0)
    return Entry(0, len(document.text), outline(document).title, document.line(1), False, fields)


def _parts(document: Document, entry: Entry) -> list[Entry]:
    """The rows, items or paragraphs that carry fields of their own, or else the entry itself."""
    body = [f for f in entry.fields if f.place != "frontmatter" and entry.covers(f)]
    found = records(document, entry, [field for field in body if field.place != "section"])
    # A page that is an entry in its own right may well rate its points one by one.
    is_whole = document.kind is Kind.NOTE or any(
        field.place == "frontmatter" and field.name in (*CORE, "evidence") for field in entry.fields
    )
    if not found or (is_whole and not any("last-validated" in record.core for record in found)):
        return [entry]
    placed = {field for record in found for field in record.fields}
    shared = [field for field in entry.fields if field not in placed]
    return [_record_entry(document, record, shared) for record in found]


def _record_entry(document: Document, record: Record, shared: list[Field]) -> Entry:
    head, fields = record.head, record.fields
    said = next((field for field in fields if field.name == "observation"), None)
    if said:
        title = said.text
    elif head.kind == "row":
        title = document[head].strip("| ").partition("|")[0]
    else:
        title = document.text[head.start : min(head.end, fields[0].label_start)].partition("\n")[0]
    start = document.whole_lines(head).start
    fields = _inheriting(fields, shared)
    return Entry(
        start, record.end, title.strip("*_(<!-— "), Span(head.start, head.end), True, fields
    )


def _inheriting(fields: list[Field], shared: list[Field]) -> list[Field]:
    names = {field.name for field in fields}
    return [*fields, *(field for field in shared if field.name not in names)]


def _is_plausible(field: Field) -> bool:
    """Prose may open with a field's name: "Confidence: how sure the model is of a token"."""
    if field.name == "confidence":
        return len(field.text.split()) <= 4 or parse_confidence(field.text) is not None
    return True


def _in_company(fields: list[Field], preamble_end: int) -> list[Field]:
    core = [field.start for field in fields if field.name in CORE]

    def accompanied(field: Field) -> bool:
        nearest = bisect_left(core, field.start - _COMPANY_REACH)
        return nearest < len(core) and core[nearest] <= field.start + _COMPANY_REACH

    return [
        field
        for field in fields
        if field.name not in _NEEDS_COMPANY
        or accompanied(field)
        or (field.name != "ttl" and field.start < preamble_end)
    ]


def _sections(document: Document, labelled: list[Field], own: list[Field]) -> list[Entry]:
    headings = [h for h in document.markdown.headings if not h.quoted and not heading_field(h)]
    starts = [field.start for field in labelled]
    ends = [*(heading.start for heading in headings[1:]), len(document.text)]

    def between(start: int, end: int) -> list[Field]:
        return labelled[bisect_left(starts, start) : bisect_left(starts, end)]

    # A table's rows are entries of their own, and say nothing of the heading above them.
    rows = [block for block in document.markdown.blocks if block.kind == "row"]
    loose = {*outside(rows, labelled), *(field for field in labelled if field.place == "row")}
    direct = {
        heading.start: [field for field in between(heading.start, end) if field in loose]
        for heading, end in zip(headings, ends, strict=False)
    }
    level = _entry_level(document, headings, direct, own)
    if level is None:
        return []
    stops = [heading for heading in headings if heading.level <= level]
    first = next(heading.start for heading in stops if heading.level == level)
    inherited = own + _in_company([f for f in between(0, first) if f in loose], first)
    found = []
    for heading, end in zip(
        stops, [*(stop.start for stop in stops[1:]), len(document.text)], strict=True
    ):
        fields = _in_company(between(heading.start, end), heading.end + _COMPANY_REACH)
        if heading.level == level and (
            fields or not re.match(r"(?i)(table of )?contents$|index$", heading.info)
        ):
            head, fields = Span(heading.start, heading.end), _inheriting(fields, inherited)
            found.append(Entry(heading.start, end, heading.info, head, True, fields))
    return found


def _entry_level(
    document: Document, headings: list[Block], direct: dict[int, list[Field]], own: list[Field]
) -> int | None:
    """The heading level at which this page keeps separate entries, if it does."""
    totals = Counter(heading.level for heading in headings)
    one_file_wiki = document.path.name.lower() == "wiki.md"
    page_is_entry = document.kind is Kind.NOTE or any(
        f.name in CORE or f.name == "evidence" for f in own
    )
    marks = CORE if page_is_entry else CORE | {"evidence", "reason"}
    levels = {heading.start: heading.level for heading in document.markdown.headings}

    def is_mark(field: Field, heading: Block) -> bool:
        # A `Sources` heading that is not under this one serves the whole page.
        beside = field.place == "section" and levels[field.label_start] <= heading.level
        return field.name in marks and not beside

    marked = Counter(
        heading.level
        for heading in headings
        if any(is_mark(field, heading) for field in direct[heading.start])
        and (heading.level > 1 or totals[1] > 1)
    )
    for level, number in marked.most_common(1):
        if one_file_wiki or (number >= 2 and 2 * number >= totals[level]):
            return level
        core = any(
            f.name == "observation" for h in headings if h.level == level for f in direct[h.start]
        )
        if core and not page_is_entry:
            return level
    return 2 if one_file_wiki and totals[2] and not page_is_entry else None
