"""Setting fields of an entry, and changing no other byte."""

import re
from collections.abc import Iterator, Mapping

from memlint.formats.dates import NOT_A_DATE, find_date
from memlint.formats.frontmatter import Value
from memlint.memory.document import Document
from memlint.memory.entry import Entry
from memlint.memory.fields import Field, FieldName
from memlint.model.errors import MemlintError
from memlint.model.plan import Edit
from memlint.model.span import Span


def set_fields(
    document: Document, entry: Entry, values: Mapping[FieldName, str | None]
) -> list[Edit]:
    """Replace, add or (with None) remove fields. A value is one line, written as it is given."""
    edits = []
    added: dict[FieldName, str] = {}
    removed: list[Field] = []
    for name, value in values.items():
        own = [field for field in entry.fields if field.name == name and entry.covers(field)]
        if value is None:
            removed += own
        elif own:
            edits.append(_replace(document, next((f for f in own if not f.blank), own[0]), value))
        else:
            added[name] = value
    if added:
        add = _add_lines if keeps_fields_in_lines(document, entry) else _add_keys
        edits.append(add(document, entry, added))
    return edits + _remove(document, removed, may_drop_frontmatter=not added)


def keeps_fields_in_lines(document: Document, entry: Entry) -> bool:
    """Whether a new field goes in a labelled line, and not in the frontmatter."""
    has_lines = any(field.name != "reason" for field, _ in _leads(document, entry))
    return entry.is_section or (has_lines and not document.frontmatter.end)


def require_editable(document: Document) -> None:
    if document.fault:
        raise MemlintError(f"will not change {document.path}: {document.fault.cause}")
    if document.markdown.too_deep or not document.frontmatter.readable:
        raise MemlintError(
            f"will not change {document.path}: it does not parse; `memlint check` says why"
        )


def _replace(document: Document, field: Field, value: str) -> Edit:
    span = Span(field.start, field.end)
    if field.place == "frontmatter" and field.start < field.label_start:
        # An alias has the place of its anchor, which is another field's value.
        alias = re.compile(r"\*[^\s,\]}]+").search(document.text, field.label_start)
        return document.edit(Span(*alias.span()) if alias else span, value)
    written = document[field]
    if field.name == "last-validated" and (date := find_date(written)).problem != NOT_A_DATE:
        # Keep the quotes, and any author after it.
        return document.edit(Span(field.start + date.start, field.start + date.end), value)
    bare = not written and document.text[field.start - 1] not in " \t"
    line_end = "\n" * written.endswith("\n")  # of a `|` or `>` block
    return document.edit(span, " " * bare + value + line_end)


def _add_keys(document: Document, entry: Entry, values: Mapping[FieldName, str]) -> Edit:
    frontmatter = document.frontmatter
    lines = [f"{name.replace('-', '_')}: {value}\n" for name, value in values.items()]
    if document.text.startswith("+++\n"):
        raise MemlintError(f"cannot add a field to {document.path}: its frontmatter is TOML")
    if not frontmatter.end:
        return document.edit(Span(0, 0), f"---\n{''.join(lines)}---\n")
    if frontmatter.root.style:
        raise MemlintError(
            f"cannot add a field to {document.path}: its frontmatter is one {{...}} value"
        )
    metadata = frontmatter.root.get("metadata")
    # The host keeps a note's fields under `metadata:`, and the Agent Skills spec asks for the same.
    parent = (
        metadata
        if metadata and metadata.shape == "mapping" and not metadata.style
        else frontmatter.root
    )
    position = document.text.rfind("\n", 0, frontmatter.end - 1) + 1
    if parent is metadata:
        position = document.text.rfind("\n", 0, metadata.items[0].key_start) + 1
    indent = _indent(document, parent)
    return document.edit(Span(position, position), "".join(indent + line for line in lines))


def _indent(document: Document, mapping: Value) -> str:
    if not mapping.items:
        return ""
    start = mapping.items[0].key_start
    return document.text[document.text.rfind("\n", 0, start) + 1 : start]


def _add_lines(document: Document, entry: Entry, values: Mapping[FieldName, str]) -> Edit:
    labels = {name.replace("-", " ").capitalize(): value for name, value in values.items()}
    if cells := [
        field for field in entry.fields if field.place == "column" and entry.covers(field)
    ]:
        # A row has no room for a line, and a new column would change every other row.
        notes = (f" <!-- {label}: {value} -->" for label, value in labels.items())
        end = cells[0].end
        return document.edit(Span(end, end), "".join(notes).replace("|", r"\|"))
    after, gap, lead = entry.head, "\n", "**"
    # Follow the entry's last labelled line, in its style.
    for field, written in _leads(document, entry):
        after, gap, lead = field, "", written
    emphasis = lead[len(lead.rstrip("*_")) :]
    text = "".join(f"\n{lead}{label}:{emphasis} {value}" for label, value in labels.items())
    end = document.whole_lines(after).end
    end -= document.text[end - 1 : end] == "\n"
    is_tight = document.text[end + 1 : end + 2].strip()
    return document.edit(Span(end, end), text if is_tight else gap + text)


def _leads(document: Document, entry: Entry) -> Iterator[tuple[Field, str]]:
    """The entry's one-line fields that open their lines, each with the markers before it."""
    markers = re.compile(r"[ \t>]*(?:[-*+] +)?[*_]{0,2}")
    for field in entry.fields:
        if field.place == "line" and entry.covers(field) and "\n" not in field.text:
            start = document.text.rfind("\n", 0, field.label_start) + 1
            if written := markers.fullmatch(document.text, start, field.label_start):
                yield field, written[0]


def _remove(document: Document, fields: list[Field], may_drop_frontmatter: bool) -> list[Edit]:
    text = document.text
    edits: list[Edit] = []
    runs: list[Span] = []
    for field in sorted(fields, key=lambda field: field.start):
        lines = document.whole_lines(Span(field.label_start, field.end))
        around = text[lines.start : field.label_start] + text[field.end : lines.end]
        if re.search(r"[^\W_]|[{}]", around):  # other fields share its line
            edits.append(document.edit(field, "none"))
        elif runs and lines.start <= runs[-1].end:
            runs[-1] = Span(runs[-1].start, lines.end)
        else:
            runs.append(lines)
    header = document.frontmatter.end
    for run in runs:
        if may_drop_frontmatter and text[: run.start] == "---\n" == text[run.end : header]:
            run = Span(0, header)
        elif text[: run.start].endswith("\n\n") and text[run.end : run.end + 1] in ("\n", ""):
            run = Span(run.start - 1, run.end)
        edits.append(document.edit(run))
    return edits
