"""Fields in tables: a column for each field, or a row for each."""

import re
from collections.abc import Iterator
from itertools import pairwise

from memlint.memory.document import Document
from memlint.memory.fields import Field, is_readable, named, read_field
from memlint.model.span import Span

_BAR = re.compile(r"(?<!\\)\|")

Row = list[Span]


def table_fields(document: Document) -> Iterator[Field]:
    for header, *rows in _tables(document):
        labels = [document[cell].strip("*_`: ") for cell in header]
        # `Source` beside `Confidence` is as often a table of data, so only these spellings count.
        marks = {label.lower() for label in labels} & {"observation", "evidence", "confidence"}
        if len(marks) > 1 or "last-validated" in map(named, labels):
            fields = [
                read_field(label, document[cell], cell, cell.start, "column")
                for row in rows
                for label, cell in zip(labels, row, strict=False)
            ]
            yield from filter(None, fields)
        elif len(header) == 2:
            yield from _labelled_rows(document, rows)


def _labelled_rows(document: Document, rows: list[Row]) -> list[Field]:
    """Empty for a table that only explains the fields: `| confidence | How sure we are |`."""
    read = [
        read_field(document[label].strip("*_`: "), document[value], value, label.start, "row")
        for label, value in (row for row in rows if len(row) == 2)
    ]
    fields = [field for field in read if field]
    checkable = [field for field in fields if field.name in ("confidence", "last-validated")]
    is_filled = checkable and all(field.blank or is_readable(field) for field in checkable)
    return fields if is_filled else []


def _tables(document: Document) -> list[list[Row]]:
    tables: list[list[Row]] = []
    for block in document.markdown.blocks:
        if block.kind == "header":
            tables.append([])
        if block.kind in ("header", "row"):
            tables[-1].append(_cells(document.text, block))
    return tables


def _cells(text: str, row: Span) -> Row:
    """Each cell's text, less the blank space around it and any comment after it."""
    bars = [bar.start() for bar in _BAR.finditer(text, row.start, row.end)]
    cells = []
    for left, right in pairwise(sorted({row.start - (row.start not in bars), *bars, row.end})):
        if right == row.end == left + 1:
            break
        written = text[left + 1 : right].partition("<!--")[0]
        value = written.strip()
        start = left + 1 + (written.index(value) if value else min(len(written), 1))
        cells.append(Span(start, start + len(value)))
    return cells
