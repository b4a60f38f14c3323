"""Knowledge graphs of the MCP memory server and its forks, with exact positions."""

import json
import re
from collections.abc import Iterator
from typing import Any, Literal

from msgspec import Struct

from memlint.model.span import Span

_SPACE = re.compile(r"[ \t\n]*")
_SEPARATOR = re.compile(r"[ \t\n]*[,:]?[ \t\n]*")
_TEXT_KEYS = ("content", "text", "observation", "value")
_DECODER = json.JSONDecoder(strict=True)


class Record(Span, frozen=True):
    """One JSON value of the file. `other` ones are foreign, and are kept as they are."""

    kind: Literal["entity", "relation", "other"]
    fields: dict[str, Any]

    @property
    def name(self) -> str:
        return str(self.fields["name"])

    @property
    def observations(self) -> list[Any]:
        """As stored: strings, or in some forks objects. See `observation_text`."""
        observations = self.fields.get("observations")
        return observations if isinstance(observations, list) else []


class Damage(Span, frozen=True):
    """`unparsed` text is no JSON; a `glued` record shares its line with the one before."""

    kind: Literal["unparsed", "glued"]
    cause: str


class Graph(Struct, frozen=True):
    records: list[Record]
    damage: list[Damage]
    one_document: bool = False  # `{"entities": [...]}` or an array, and not JSON lines

    @property
    def entities(self) -> list[Record]:
        return [record for record in self.records if record.kind == "entity"]

    @property
    def relations(self) -> list[Record]:
        return [record for record in self.records if record.kind == "relation"]


def observation_text(observation: object) -> str | None:
    if isinstance(observation, dict):
        observation = next((observation[key] for key in _TEXT_KEYS if key in observation), None)
    return observation if isinstance(observation, str) else None


def parse_graph(text: str) -> Graph:
    if (records := _whole_document(text)) is not None:
        return Graph(records, [], one_document=True)
    graph = Graph([], [])
    offset = 0
    for line in text.split("\n"):  # not splitlines: the server writes U+2028 raw
        _parse_line(line, offset, graph)
        offset += len(line) + 1
    return graph


def observation_spans(text: str, entity: Record) -> list[Span]:
    """Where each of an entity's observations is written."""
    array = member_span(text, entity, "observations")
    return (
        [span for span, _ in _children(text, array.start)] if array and entity.observations else []
    )


def member_span(text: str, container: Span, key: str) -> Span | None:
    """Where an object's value for `key` is written. The last one wins, as in JSON.parse."""
    children = list(_children(text, container.start))
    pairs = zip(children[::2], children[1::2], strict=True)
    return {name: span for (_, name), (span, _) in pairs}.get(key)


def removal_spans(elements: list[Span], removed: set[int]) -> list[Span]:
    """What to delete so that these elements leave their array, each with one comma."""
    first_kept = next((n for n in range(len(elements)) if n not in removed), len(elements))
    spans = []
    if first_kept:
        end = elements[first_kept].start if first_kept < len(elements) else elements[-1].end
        spans.append(Span(elements[0].start, end))
    spans += (Span(elements[n - 1].end, elements[n].end) for n in sorted(removed) if n > first_kept)
    return spans


def _children(text: str, opening: int) -> Iterator[tuple[Span, Any]]:
    """An array's elements, or an object's keys and values in turn."""
    position = _skip(_SPACE, text, opening + 1)
    while text[position] not in "]}":
        value, end = _DECODER.raw_decode(text, position)
        yield Span(position, end), value
        position = _skip(_SEPARATOR, text, end)


def _skip(pattern: re.Pattern[str], text: str, position: int) -> int:
    return pattern.match(text, position).end()  # type: ignore[union-attr]


def _record(start: int, end: int, value: object) -> Record:
    if not isinstance(value, dict):
        return Record(start, end, "other", {})
    declared = value.get("type")
    if isinstance(value.get("name"), str) and (
        declared == "entity"
        or (declared is None and ("observations" in value or "entityType" in value))
    ):
        return Record(start, end, "entity", value)
    if declared in ("relation", None) and all(
        isinstance(value.get(key), str) for key in ("from", "to")
    ):
        return Record(start, end, "relation", value)
    return Record(start, end, "other", value)


def _parse_line(line: str, offset: int, graph: Graph) -> None:
    position = first = _skip(_SPACE, line, 0)
    while position < len(line):
        try:
            value, end = _DECODER.raw_decode(line, position)
        except (ValueError, RecursionError) as error:
            cause = (
                "it nests too deeply"
                if isinstance(error, RecursionError)
                else getattr(error, "msg", str(error))
            )
            cause = cause.removesuffix(" at").removesuffix(" starting").lower()
            graph.damage.append(Damage(offset + position, offset + len(line), "unparsed", cause))
            return
        if position != first:
            cause = "two records share one line"
            graph.damage.append(Damage(offset + position, offset + end, "glued", cause))
        graph.records.append(_record(offset + position, offset + end, value))
        position = _skip(_SPACE, line, end)


def _whole_document(text: str) -> list[Record] | None:
    try:
        document = json.loads(text)
    except (ValueError, RecursionError):
        return None
    whole = Span(_skip(_SPACE, text, 0), len(text.rstrip()))
    if isinstance(document, list):
        arrays = [whole]
    elif isinstance(document, dict) and any(
        isinstance(document.get(k), list) for k in ("entities", "relations")
    ):
        keys = [key for key in ("entities", "relations") if isinstance(document.get(key), list)]
        arrays = [span for key in keys if (span := member_span(text, whole, key))]
    elif "\n" in text.strip():
        return [_record(whole.start, whole.end, document)]
    else:
        return None
    return [
        _record(span.start, span.end, value)
        for array in arrays
        for span, value in _children(text, array.start)
    ]
