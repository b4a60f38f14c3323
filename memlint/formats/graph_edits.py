"""Adding to and removing from a graph's text, with every other character left as it is."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from operator import attrgetter
from typing import Any

from memlint.formats.graph import Graph, Record, compact_json
from memlint.formats.json_spans import element_spans, insertion, member_span, removal_spans
from memlint.model.errors import MemlintError
from memlint.model.span import Span

Replacement = tuple[Span, str]
_REST_OF_LINE = re.compile(r"[ \t]*(?:\n|\Z)")


def record_removal_spans(text: str, graph: Graph, removed: Sequence[Span]) -> list[Span]:
    if not graph.one_document:
        return [own_line(text, record) for record in removed]
    spans = []
    for array in dict.fromkeys(graph.arrays.values()):
        elements = graph.listed_in(array)
        inside = (record.start for record in removed if array.covers(record))
        positions = {bisect_left(elements, start, key=attrgetter("start")) for start in inside}
        spans += removal_spans(elements, positions)
    return spans


def own_line(text: str, span: Span) -> Span:
    """The span with its line end, unless it shares its line."""
    start = span.start
    while start and text[start - 1] in " \t":
        start -= 1
    rest = _REST_OF_LINE.match(text, span.end)
    return Span(start, rest.end()) if rest and text[start - 1 : start] in ("", "\n") else span


def insert_observations(
    text: str, entity: Record, written: Sequence[str], position: int | None = None
) -> Replacement:
    """Put JSON values into an entity's list, by default at its end."""
    array = member_span(text, entity, "observations")
    if array is None:
        return Span(entity.end - 1, entity.end - 1), f',"observations":[{",".join(written)}]'
    if text[array.start] != "[":
        raise MemlintError(
            f"the observations of {entity.name} are not a list; `memlint check --fix` repairs that"
        )
    return insertion(array, element_spans(text, array), written, position)


def append_records(text: str, graph: Graph, kind: str, written: Sequence[str]) -> Replacement:
    if not graph.one_document:
        # The server ends the file with no line end.
        separator = "\n" if text and not text.endswith("\n") else ""
        return Span(len(text), len(text)), separator + "".join(f"{line}\n" for line in written)
    if kind not in graph.arrays:
        raise MemlintError(f"the graph is one JSON document, with no list to add this {kind} to")
    array = graph.arrays[kind]
    return insertion(array, graph.listed_in(array), written)


def new_record(graph: Graph, kind: str, fields: dict[str, Any]) -> str:
    """With a `type` key, unless the graph is of a kind that has none."""
    known = [record for record in graph.records if record.kind != "other"]
    typed = any("type" in record.fields for record in known) if known else not graph.one_document
    return compact_json({"type": kind} | fields if typed else fields)
