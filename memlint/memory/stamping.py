"""Setting one field of an entry, and changing no other byte."""

import re

from memlint.formats.dates import parse_date
from memlint.formats.frontmatter import Value
from memlint.memory.document import Document
from memlint.memory.entry import Entry
from memlint.memory.fields import Field, FieldName
from memlint.model.errors import MemlintError
from memlint.model.plan import Edit
from memlint.model.span import Span


def set_field(document: Document, entry: Entry, name: FieldName, value: str) -> Edit:
    """Replace a field's value, or add the field. `value` is one line that needs no quotes."""
    own = [field for field in entry.fields if field.name == name and entry.covers(field)]
    field = next((field for field in own if not field.blank), own[0] if own else None)
    if field:
        return _replace(document, field, value)
    return (
        _add_line(document, entry, name, value)
        if entry.is_section
        else _add_key(document, name, value)
    )


def _replace(document: Document, field: Field, value: str) -> Edit:
    written = document[field]
    if field.name == "last-validated":
        date = parse_date(written)
        if date.problem != "is not a date":  # keep the quotes, and any author after it
            return document.edit(Span(field.start + date.start, field.start + date.end), value)
    bare = not written and document.text[field.start - 1] not in " \t"
    return document.edit(field, f" {value}" if bare else value)


def _add_key(document: Document, name: FieldName, value: str) -> Edit:
    frontmatter = document.frontmatter
    key = name.replace("-", "_")
    if not frontmatter.end:
        return document.edit(Span(0, 0), f"---\n{key}: {value}\n---\n")
    if frontmatter.root.style:
        raise MemlintError(
            f"cannot add `{key}` to {document.path}: its frontmatter is one {{...}} value"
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
    return document.edit(Span(position, position), f"{_indent(document, parent)}{key}: {value}\n")


def _indent(document: Document, mapping: Value) -> str:
    if not mapping.items:
        return ""
    start = mapping.items[0].key_start
    return document.text[document.text.rfind("\n", 0, start) + 1 : start]


def _add_line(document: Document, entry: Entry, name: FieldName, value: str) -> Edit:
    label = name.replace("-", " ").capitalize()
    lines = [
        f for f in entry.fields if f.place == "line" and entry.covers(f) and "\n" not in f.text
    ]
    after, text = entry.head, f"\n\n**{label}:** {value}"
    if lines:
        # Follow the entry's last labelled line, in its style.
        last = lines[-1]
        line = document.whole_lines(last)
        lead = document.text[line.start : last.label_start]
        if re.fullmatch(r"[ >]*(?:[-*+] +)?[*_]{0,2}", lead):
            emphasis = lead[len(lead.rstrip("*_")) :]
            after, text = line, f"\n{lead}{label}:{emphasis} {value}"
    end = document.whole_lines(after).end
    end -= document.text[end - 1 : end] == "\n"
    return document.edit(Span(end, end), text)
