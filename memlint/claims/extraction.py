"""The statements of one file: its sentences, or a graph's observations."""

import datetime
import re
from bisect import bisect_left
from collections.abc import Iterator
from pathlib import Path

from memlint.claims.sections import Context, asserting_blocks
from memlint.claims.sentences import sentence_spans
from memlint.claims.statement import Statement
from memlint.claims.values import leading_date
from memlint.formats.markdown import Block
from memlint.memory.document import Document
from memlint.memory.entry import Entry, entries, is_template
from memlint.memory.extract import per_file
from memlint.model.kinds import ENTRY_KINDS, Kind

_SAYING_FIELDS = frozenset({"observation", "status", "ttl", "type"})
_LOG_NAME = re.compile(
    r"(?i)(?:(?:change|work|session|activity|daily)[-_]?)?log|history|[\d_-]{8,10}"
)
_LOG_FOLDERS = frozenset({"archive", "archived", "daily", "journal", "logs", "sessions"})
_NO_CLAIM = re.compile(r"\[[ xX~]\] |❌|~~|[\"“][^\"“”]*[\"”]\.?$|\[[^\]]*\]$|[<@!]")
_POINTER = re.compile(
    r"\**(?:\[([^\[\]]+)\]\(([^()\s]+)\)|\[\[([^\[\]|#]+)[^\[\]]*\]\])\** ?[—–:-] "
)
_COMMENT = re.compile(r"<!--.{0,500}?-->", re.DOTALL)


@per_file(list[Statement])
def statements(document: Document) -> list[Statement]:
    """Code, quotations, examples, templates, logs and retired entries state nothing."""
    if document.kind is Kind.GRAPH:
        return list(_observations(document))
    if is_template(document.path) or (document.kind in ENTRY_KINDS and _is_log(document.path)):
        return []
    found = list(_prose(document))
    return [*_summary(document, has_body=bool(found)), *found]


def _is_log(path: Path) -> bool:
    return bool(_LOG_NAME.fullmatch(path.stem)) or path.parent.name.lower() in _LOG_FOLDERS


def _observations(document: Document) -> Iterator[Statement]:
    from memlint.formats.graph import observation_spans, observation_text

    for entity in document.graph.entities:
        spans = observation_spans(document.text, entity)
        for span, observation in zip(spans, entity.observations, strict=True):
            if text := observation_text(observation):
                # Half a surrogate pair is valid in JSON, and in no cache or terminal.
                text, name = (s.encode(errors="replace").decode() for s in (text, entity.name))
                yield Statement(span.start, span.end, text, (name,), leading_date(text), name)


def _summary(document: Document, has_body: bool) -> Iterator[Statement]:
    """An `observation` in the frontmatter; or the `description` of a note that has no body."""
    for entry in entries(document)[:1]:
        value = document.frontmatter.get("observation")
        value = value or (None if has_body else document.frontmatter.get("description"))
        if value and value.text and not entry.retired:
            text = " ".join(value.text.split())
            yield Statement(value.start, value.end, text, _title(document), _date(entry))


def _title(document: Document) -> Context:
    """What the page is about, unless its first heading is there to say so."""
    if document.kind in (Kind.INSTRUCTIONS, Kind.INDEX):
        return ()
    blocks = document.markdown.blocks
    if blocks and blocks[0].kind == "heading" and blocks[0].level == 1:
        return ()
    frontmatter = document.frontmatter
    return (frontmatter.text("title") or frontmatter.text("name") or document.path.stem,)


def _date(entry: Entry) -> datetime.date | None:
    dates = (entry.date("last-validated"), entry.date("updated"), entry.date("created"))
    return max(filter(None, dates), default=None)


def _prose(document: Document) -> Iterator[Statement]:
    found = entries(document)
    starts = [entry.start for entry in found]
    dates = [_date(entry) for entry in found]
    retired = [entry.retired for entry in found]
    fields = sorted(
        {f.start for entry in found for f in entry.fields if f.name not in _SAYING_FIELDS}
    )
    title = _title(document)
    for block, context in asserting_blocks(document, {e.start for e in found if e.is_section}):
        at = bisect_left(starts, block.start + 1) - 1
        if at < 0 or not retired[at]:
            date = dates[at] if at >= 0 else None
            yield from _sentences(document, block, title + context, date, fields)


def _sentences(
    document: Document,
    block: Block,
    context: Context,
    date: datetime.date | None,
    fields: list[int],
) -> Iterator[Statement]:
    text = document[block]
    if "<!--" in text:
        text = _COMMENT.sub(lambda comment: " " * len(comment[0]), text)
    if block.kind == "row":
        text = text.strip("|").replace("|", ":", 1).replace("|", ";").rjust(len(text) - 1)
    if _NO_CLAIM.match(text) or "{{" in text:
        return
    skipped, target = 0, ""
    if pointer := _POINTER.match(text):
        skipped, target = pointer.end(), pointer[2] or pointer[3]
        context = (*context, pointer[1] or target)
    offset, text, in_field = block.start + skipped, text[skipped:], False
    for number, (start, end) in enumerate(sentence_spans(text)):
        sentence = " ".join(text[start:end].split())
        is_field = bisect_left(fields, offset + start) != bisect_left(fields, offset + end)
        in_field = is_field or (in_field and text[start - 1] != "\n")
        if in_field or not sentence:
            continue
        if sentence[0].isdigit() or sentence[0] in "[(*":
            date = leading_date(sentence) or date
        if (" " in sentence or not sentence.isascii()) and sentence.rstrip("*")[-1:] not in ":?":
            yield Statement(offset + start, offset + end, sentence, context, date, None, target)
        if not number:
            context = (*context, sentence[:120])
