"""Taking things out of a graph, each with what `restore` needs to put it back."""

from collections.abc import Collection, Sequence

from memlint.formats.graph import Record, compact_json, observation_spans
from memlint.formats.graph_edits import record_removal_spans
from memlint.formats.json_spans import member_span, removal_spans
from memlint.memory.document import Document
from memlint.model.errors import MemlintError
from memlint.model.plan import Edit, Removal
from memlint.model.span import Span


def refusal(document: Document) -> str | None:
    """Why a graph cannot be read whole, and so may not be changed."""
    if document.fault:
        return document.fault.cause
    for damage in document.graph.damage:
        return f"line {document.line_of(damage)}: {damage.cause}; see `memlint check`"
    return None


def require_whole(document: Document) -> None:
    if cause := refusal(document):
        raise MemlintError(f"will not change {document.path}: {cause}")


def cut_observations(
    document: Document, entity: Record, positions: Collection[int]
) -> tuple[list[Edit], dict[int, Removal]]:
    spans = observation_spans(document.text, entity)
    removals = {}
    before: list[object] = []
    for position, span in enumerate(spans):
        if position in positions:
            removals[position] = observation_removal(document, entity, span, before)
        else:
            before = [entity.observations[position]]
    return [document.edit(span) for span in removal_spans(spans, positions)], removals


def observation_removal(
    document: Document, entity: Record, span: Span, before: Sequence[object]
) -> Removal:
    """`before` holds the observation that it follows, if any: list order is all the chronology."""
    anchor = compact_json(entity.fields | {"observations": before})
    return Removal("observation", document.path, document[span].encode(), anchor.encode())


def cut_records(document: Document, records: Sequence[Span]) -> list[Edit]:
    spans = record_removal_spans(document.text, document.graph, records)
    return [document.edit(span) for span in spans]


def record_removal(document: Document, record: Span) -> Removal:
    return Removal("record", document.path, document[record].encode())


def set_member(document: Document, record: Record, key: str, value: object) -> Edit:
    if span := member_span(document.text, record, key):
        return document.edit(span, compact_json(value))
    return document.edit(Span(record.end - 1, record.end - 1), f',"{key}":{compact_json(value)}')
