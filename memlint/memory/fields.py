"""An entry's fields, in the spellings and places that people use."""

import re
from collections.abc import Iterator
from datetime import date
from typing import Literal

from memlint.formats.dates import NOT_A_DATE, find_date, parse_date
from memlint.formats.frontmatter import Frontmatter, field_name
from memlint.formats.markdown import Block
from memlint.memory.confidence import parse_confidence
from memlint.memory.document import Document
from memlint.memory.outlines import outside
from memlint.model.span import Span

FieldName = Literal[
    "observation", "evidence", "reason", "confidence", "last-validated", "review-by", "ttl",
    "type", "status", "superseded-by", "contested-by", "weakened-by", "confidence-was", "updated",
    "created",
]  # fmt: skip
Place = Literal["frontmatter", "line", "section", "row", "column"]

CORE = frozenset({"observation", "confidence", "last-validated"})

_SPELLINGS: dict[FieldName, str] = {
    "observation": "observation",
    "evidence": "evidence source sources source-url source-file sources-cited derived-from "
    "references citations provenance",
    "reason": "why",
    "confidence": "confidence",
    "last-validated": "last-validated last-verified last-confirmed last-checked last-reviewed "
    "validated verified validated-on validated-at verified-on verified-at",
    "review-by": "review-by review-after next-review expires valid-until",
    "ttl": "ttl ttl-days review-interval review-interval-days",
    "type": "type",
    "status": "status lifecycle",
    "superseded-by": "superseded-by",
    "contested-by": "contested-by",
    "weakened-by": "weakened-by",
    "confidence-was": "confidence-was",
    "updated": "updated last-updated modified",
    "created": "created date ingested",
}
_NAMES = {field_name(word): name for name, words in _SPELLINGS.items() for word in words.split()}
_ENDINGS = frozenset(spelling[-2:] for spelling in _NAMES)
# These also label ticks and prose ("Verified: tests pass"), so they count only before a date.
_LOOSE_DATE_LABELS = frozenset({"validated", "verified", "expires", "validuntil"})

_COLON = re.compile("[:：]")
_LABEL = re.compile(
    r"(?:\n[ \t>|]*(?:(?:[-*+]|\d+\.) +)?(?:[^\w\x00-\x7f]{1,3} )?|<!--\s*|[·|•;] *|(?=\*\*)"
    r"|(?P<inline>[(\[]|[,.] |[ ][—–-] ))"
    r"[*_]{0,2}(?P<label>[A-Za-z][A-Za-z \xa0_-]{1,24}?)[*_]{0,2} ?$"
)
_VALUE_START = re.compile(r":?(?:\*\*|__|\*(?!\S))?[ \t\xa0]*")  # Dataview doubles the colon
_NEXT_FIELD = (
    r"\n|-->|\Z| [·•|](?: |$)|\*\*[\w -]{1,24}(?::\*\*|\*\*:)|; [\w -]{3,20}: |<!--"
    r"|(?:[,.] | [—–-] | [(\[])(?i:confidence|evidence|last[ _-]\w{1,12}):"
)
_VALUE_END = re.compile(_NEXT_FIELD, re.MULTILINE)
_INLINE_VALUE_END = re.compile(rf"{_NEXT_FIELD}|[)\]](?![(\])])", re.MULTILINE)
_LIST_BELOW = re.compile(
    r"\n{0,2}(?:[ \t>]*(?:[-*+]|\d+\.) +(?![*_]{2}[\w ]+(?::[*_]|[*_]{2}:)).*\n?)+"
)
_SOURCES_HEADINGS = frozenset(
    {"sources", "source", "evidence", "references", "citations", "sourcepointers"}
)
_NO_VALUE = frozenset(
    {"", "-", "—", "?", "[]", "n/a", "na", "none", "null", "tbd", "todo", "unknown", "never"}
)
_LABEL_REACH = 48
_VALUE_REACH = 2000  # keeps a long line of labels from taking quadratic time


class Field(Span, frozen=True):
    """The span is the value's. A list gives one field for each item."""

    name: FieldName
    text: str
    label_start: int
    place: Place

    @property
    def blank(self) -> bool:
        return self.text.strip("*_` .").lower() in _NO_VALUE


def named(label: str) -> FieldName | None:
    """The field that a label means, whatever follows it."""
    spelling = field_name(label)
    return None if spelling in _LOOSE_DATE_LABELS else _NAMES.get(spelling)


def read_field(label: str, text: str, span: Span, label_start: int, place: Place) -> Field | None:
    """The field that a label and its value make, if any."""
    name = _NAMES.get(field_name(label))
    if not name or not (named(label) or parse_date(text).value):
        return None
    if name == "last-validated" and not parse_date(text).value:
        text = text[find_date(text).start :]
    return Field(span.start, span.end, name, text, label_start, place)


def is_readable(field: Field) -> bool:
    """Whether it holds a confidence or a validation date, and not prose about one."""
    if field.name == "confidence":
        return parse_confidence(field.text) is not None
    return field.name == "last-validated" and parse_date(field.text).problem != NOT_A_DATE


def frontmatter_fields(frontmatter: Frontmatter) -> Iterator[Field]:
    for value in frontmatter.fields():
        if field_name(value.key) not in _NAMES:
            continue
        read = [
            read_field(value.key, leaf.text, leaf, value.key_start, "frontmatter")
            for leaf in list(value.leaves()) or [value]
        ]
        fields = [field for field in read if field]
        # Of `{by: ops, date: 2026-01-10}` only the date counts, and of several dates the last.
        readable = [field for field in fields if is_readable(field)] if value.items else []
        yield from [max(readable, key=_day)] if readable else fields


def _day(field: Field) -> date:
    return parse_date(field.text).value or date.min


def body_fields(document: Document) -> list[Field]:
    """Labelled lines and sections, in order. Of code, only a block of fields counts."""
    blocks = document.markdown.blocks
    fields = list(_labelled_lines(document.text, document.frontmatter.end))
    if fields:
        code = [
            block
            for number, block in enumerate(blocks)
            if block.kind == "code" and not _is_field_block(document, blocks, number)
        ]
        fields = outside(code, fields)
        labels = {Span(field.label_start, field.start): field for field in fields}
        fields = [labels[label] for label in outside(document.markdown.code_spans, labels)]
    return sorted([*fields, *_sections(document)], key=lambda field: field.start)


def heading_field(heading: Block) -> FieldName | None:
    """The field whose value is the text under this heading."""
    label = heading.info.strip("*_: ")
    if field_name(label) in _SOURCES_HEADINGS:
        return "evidence"
    return name if (name := named(label)) in ("confidence", "last-validated") else None


def _labelled_lines(text: str, body: int) -> Iterator[Field]:
    for colon in _COLON.finditer(text, body):
        position = colon.start()
        before = text[max(body, position - _LABEL_REACH) : position]
        if before.rstrip("*_ ")[-2:].lower() not in _ENDINGS:
            continue
        lead = "\n" if position - len(before) == body else ""
        label = _LABEL.search(lead + before)
        if not label or field_name(label["label"]) not in _NAMES:
            continue
        span = _value_after(text, position, label)
        label_start = position - len(lead + before) + label.start("label")
        field = read_field(label["label"], text[span.start : span.end], span, label_start, "line")
        # In the middle of a sentence, "(type: string)" and ", source: docs" are only words.
        is_sure = not label["inline"] or label["label"].lower() == "evidence"
        if field and (is_sure or is_readable(field)):
            yield field


def _value_after(text: str, colon: int, label: re.Match[str]) -> Span:
    start = _VALUE_START.match(text, colon + 1).end()  # type: ignore[union-attr]
    ending = _INLINE_VALUE_END if label["inline"] else _VALUE_END
    end = ending.search(text, start, start + _VALUE_REACH).start()  # type: ignore[union-attr]
    may_be_list = start == end and named(label["label"]) in ("evidence", "reason")
    if may_be_list and (below := _LIST_BELOW.match(text, end)):
        end = below.end()
    return Span(start, start + len(text[start:end].rstrip()))


def _is_field_block(document: Document, blocks: list[Block], number: int) -> bool:
    """A YAML fence that opens a page or a section, and is not an example of frontmatter."""
    opens = number == 0 or blocks[number - 1].kind == "heading"
    example = number > 0 and re.search(
        r"(?i)example|template|schema|format|frontmatter", blocks[number - 1].info
    )
    return (
        opens
        and not example
        and blocks[number].info in ("yaml", "yml")
        and "\n---" not in document[blocks[number]]
    )


def _sections(document: Document) -> Iterator[Field]:
    name, label_start = None, 0
    for block in document.markdown.blocks:
        if block.kind == "heading":
            name, label_start = heading_field(block), block.start
        elif name and block.kind != "header":
            text = "" if block.kind == "html" else document[block]
            field = Field(block.start, block.end, name, text, label_start, "section")
            if name == "evidence" or (is_readable(field) and "\n" not in text):
                yield field
            if name != "evidence":
                name = None
