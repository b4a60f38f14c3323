"""The statements of one file: its sentences, or a graph's observations."""

import datetime
import re
from bisect import bisect_left
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from memlint.claims.language import lexicon
from memlint.claims.language.values import leading_date
from memlint.claims.sections import LEAD_WIDTH, Context, asserting_blocks
from memlint.claims.sentences import sentence_spans
from memlint.claims.statement import Statement
from memlint.formats.markdown import Block
from memlint.memory.document import Document
from memlint.memory.entry import Entry, entries, is_template
from memlint.memory.extract import per_file
from memlint.model.kinds import ENTRY_KINDS, Kind

_SAYING_FIELDS = frozenset({"observation", "status", "ttl", "type"})
_LOG_NAME = re.compile(
    r"(?i)(?:(?:change|work|session|activity|daily)[-_]?)?log|history|[\d_-]{8,10}"
)
_ARCHIVES = frozenset({"archive", "archived", "_archive"})
_LOG_FOLDERS = frozenset({"daily", "journal", "logs", "sessions"})
_NO_CLAIM = re.compile(r"See |\[[ ~]\] |❌|~~|[\"“][^\"“”]*[\"”]\.?$|\[[^\]]*\]$|[<@!]")
_POINTER = re.compile(
    r"\**(?:\[([^\[\]]+)\]\(([^()\s]+)\)|\[\[([^\[\]|#]+)[^\[\]]*\]\])\** ?[—–:-] "
)
_LINK = re.compile(r"\[\[[^\[\]]*\]\][,.]?|\[[^\[\]]*\]\([^()\s]*\)[,.]?")
_LABEL_WORDS = 3
_COMMENT = re.compile(r"<!--.{0,500}?-->", re.DOTALL)


@per_file(list[Statement])
def statements(document: Document) -> list[Statement]:
    """Code, quotations, examples, templates, logs and retired entries state nothing."""
    if document.kind is Kind.GRAPH:
        return list(_observations(document))
    if is_template(document.path) or (document.kind in ENTRY_KINDS and _is_log(document.path)):
        return []
    found = list(_prose(document))
    # A lone word is a label among sentences, and the whole point of a note that has none.
    if len(found) > 1:
        found = [each for each in found if " " in each.text or not each.text.isascii()]
    return [*_summary(document, has_body=bool(found)), *found]


def _is_log(path: Path) -> bool:
    folder = path.parent.name.lower()
    is_serial = folder in _LOG_FOLDERS and any(map(str.isdigit, path.stem))
    return is_serial or folder in _ARCHIVES or bool(_LOG_NAME.fullmatch(path.stem))


def _observations(document: Document) -> Iterator[Statement]:
    from memlint.formats.graph import observation_spans, observation_text

    for entity in document.graph.entities:
        spans = observation_spans(document.text, entity)
        for span, observation in zip(spans, entity.observations, strict=True):
            if text := observation_text(observation):
                text, name = _encodable(text), _encodable(entity.name)
                yield Statement(span.start, span.end, text, (name,), (), leading_date(text), name)


def _encodable(text: str) -> str:
    """Half a surrogate pair is valid in JSON, and in no cache or terminal."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _summary(document: Document, has_body: bool) -> Iterator[Statement]:
    """An `observation` in the frontmatter; or the `description` of a note that has no body."""
    for entry in entries(document)[:1]:
        value = document.frontmatter.get("observation")
        value = value or (None if has_body else document.frontmatter.get("description"))
        if value and value.text and not entry.retired:
            text = " ".join(value.text.split())
            yield Statement(value.start, value.end, text, _title(document), (), _date(entry))


def _title(document: Document) -> Context:
    """What the page is about, apart from its headings: its folder in a wiki, and its name."""
    if document.kind in (Kind.INSTRUCTIONS, Kind.INDEX):
        return ()
    path, frontmatter = document.path, document.frontmatter
    is_filed = document.kind in (Kind.WIKI, Kind.VAULT) and document.store.root not in (
        path,
        path.parent,
    )
    names = [path.parent.name] if is_filed else []
    if not any(
        block.level == 1 and block.kind == "heading" for block in document.markdown.blocks[:1]
    ):
        names.append(frontmatter.text("title") or frontmatter.text("name") or path.stem)
    else:
        names += (
            word for word in re.split("[-_ ]", path.stem.lower()) if word in lexicon.SCOPE_WORDS
        )
    return tuple(map(_encodable, names))


def _date(entry: Entry) -> datetime.date | None:
    dates = (entry.date("last-validated"), entry.date("updated"), entry.date("created"))
    return max(filter(None, dates), default=None)


def _prose(document: Document) -> Iterator[Statement]:
    found = entries(document)
    starts = [entry.start for entry in found]
    standings = [(entry.retired, _date(entry)) for entry in found]
    fields = sorted(
        {f.start for entry in found for f in entry.fields if f.name not in _SAYING_FIELDS}
    )
    title = _title(document)
    sections = {entry.start for entry in found if entry.is_section}
    for block, headings, leads in asserting_blocks(document, sections):
        at = bisect_left(starts, block.start + 1) - 1
        retired, date = standings[at] if at >= 0 else (False, None)
        text = _readable(document, block)
        if retired or _NO_CLAIM.match(text) or "{{" in text:
            continue
        whole = Statement(block.start, block.end, text, title + headings, leads, date)
        yield from _sentences(_without_pointer(whole) if "[" in text[:3] else whole, fields)


def _readable(document: Document, block: Block) -> str:
    """A block's text at its own length, with comments blanked and a row read as `key: values`."""
    text = document[block]
    if "<!--" in text:
        text = _COMMENT.sub(lambda comment: " " * len(comment[0]), text)
    if block.kind == "row":
        cells = text.strip("|").replace("|", ":", 1).replace("|", ";")
        text = " " * text.startswith("|") + cells
    return text


def _without_pointer(line: Statement) -> Statement:
    """An index line states its hook, about the page that it links."""
    pointer = _POINTER.match(line.text)
    if not pointer:
        return line
    target = pointer[2] or pointer[3]
    return replace(
        line,
        start=line.start + pointer.end(),
        text=line.text[pointer.end() :],
        context=(*line.context, pointer[1] or target),
        target=target,
    )


def _sentences(whole: Statement, fields: list[int]) -> Iterator[Statement]:
    """`fields` are where the values of evidence, dates and the like start. Those state nothing."""
    text, offset, leads, date = whole.text, whole.start, whole.leads, whole.date
    in_field = False
    for number, (start, end) in enumerate(sentence_spans(text)):
        sentence = " ".join(text[start:end].split())
        is_field = bisect_left(fields, offset + start) != bisect_left(fields, offset + end)
        in_field = is_field or (in_field and text[start - 1] != "\n")
        if in_field or not sentence:
            continue
        if "20" in sentence[:10]:
            date = leading_date(sentence) or date
        if _says_something(sentence):
            span = offset + start, offset + end
            yield Statement(*span, sentence, whole.context, leads, date, target=whole.target)
        if not number:
            leads = (*leads, sentence[:LEAD_WIDTH])


def _says_something(sentence: str) -> bool:
    """False of a question, a lead-in, and links with no more than a label."""
    if sentence.rstrip("*")[-1:] in ":：?？":
        return False
    return "[" not in sentence or len(_LINK.sub("", sentence).split()) > _LABEL_WORDS
