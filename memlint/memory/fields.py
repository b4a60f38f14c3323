"""An entry's fields, in the spellings and places that people use."""

import re
from collections.abc import Iterator
from typing import Literal

from memlint.formats.dates import parse_date
from memlint.formats.frontmatter import Frontmatter, field_name
from memlint.formats.markdown import Block
from memlint.memory.document import Document
from memlint.memory.outlines import outside
from memlint.model.span import Span

FieldName = Literal[
    "observation", "evidence", "reason", "confidence", "last-validated", "review-by", "ttl",
    "type", "status", "superseded-by", "contested-by", "weakened-by", "confidence-was", "updated",
    "created",
]  # fmt: skip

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
    r"(?:\n[ \t>|]*(?:[-*+] +)?|<!--\s*|[·|•;] *|(?=\*\*))"
    r"[*_]{0,2}(?P<label>[A-Za-z][A-Za-z _-]{1,24}?)[*_]{0,2} ?$"
)
_VALUE_START = re.compile(r"(?:\*\*|__|\*(?!\S))?[ \t]*")
_VALUE_END = re.compile(
    r"\n|-->|\Z| [·•|](?: |$)|\*\*[\w -]{1,24}(?::\*\*|\*\*:)|; [\w -]{3,20}: ", re.MULTILINE
)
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


class Field(Span, frozen=True):
    """The span is the value's. A list gives one field for each item."""

    name: FieldName
    text: str
    label_start: int
    place: Literal["frontmatter", "line", "section"]

    @property
    def blank(self) -> bool:
        return self.text.strip("*_` .").lower() in _NO_VALUE


def frontmatter_fields(frontmatter: Frontmatter) -> Iterator[Field]:
    for value in frontmatter.fields():
        spelling = field_name(value.key)
        name = _NAMES.get(spelling)
        if name is None or (spelling in _LOOSE_DATE_LABELS and not parse_date(value.text).value):
            continue
        for leaf in list(value.leaves()) or [value]:
            yield Field(leaf.start, leaf.end, name, leaf.text, value.key_start, "frontmatter")


def body_fields(document: Document) -> list[Field]:
    """Labelled lines and `Sources` sections, in order. Of code, only a block of fields counts."""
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
    return sorted([*fields, *_sources_sections(document)], key=lambda field: field.start)


def is_sources_heading(heading: Block) -> bool:
    return field_name(heading.info.strip("*_: ")) in _SOURCES_HEADINGS


def _labelled_lines(text: str, body: int) -> Iterator[Field]:
    for colon in _COLON.finditer(text, body):
        position = colon.start()
        before = text[max(body, position - _LABEL_REACH) : position]
        if before.rstrip("*_ ")[-2:].lower() not in _ENDINGS:
            continue
        lead = "\n" if position - len(before) == body else ""
        label = _LABEL.search(lead + before)
        spelling = field_name(label["label"]) if label else ""
        if not label or spelling not in _NAMES:
            continue
        start = _VALUE_START.match(text, position + 1).end()  # type: ignore[union-attr]
        end = _VALUE_END.search(text, start).start()  # type: ignore[union-attr]
        name = _NAMES[spelling]
        if (
            start == end
            and name in ("evidence", "reason")
            and (below := _LIST_BELOW.match(text, end))
        ):
            end = below.end()
        value = text[start:end].rstrip()
        if spelling not in _LOOSE_DATE_LABELS or parse_date(value).value:
            label_start = position - len(lead + before) + label.start("label")
            yield Field(start, start + len(value), name, value, label_start, "line")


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


def _sources_sections(document: Document) -> Iterator[Field]:
    heading = None
    for block in document.markdown.blocks:
        if block.kind == "heading":
            heading = block if is_sources_heading(block) else None
        elif heading and block.kind != "header":
            text = "" if block.kind == "html" else document[block]
            yield Field(block.start, block.end, "evidence", text, heading.start, "section")
