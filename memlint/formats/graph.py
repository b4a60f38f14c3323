"""Knowledge graphs of the MCP memory server and its forks, with exact positions."""

import json
import re
from bisect import bisect_left
from contextlib import suppress
from itertools import islice
from typing import Any, Literal

from msgspec import Struct

from memlint.formats.json_spans import DECODER, children, element_spans, member_span, skip_space
from memlint.model.span import Span

_RECORD_START = re.compile(r'\{ ?"(?:type|name|from)" ?:')
_DOCUMENT_START = re.compile(r'[{\[] *\n|\[ *\{|\{ *"(?:entities|relations)"')
_TEXT_KEYS = ("content", "text", "observation", "value")
_MAX_RESTARTS = 8


class Record(Span, frozen=True):
    """One JSON value of the file. `other` ones are foreign, and are kept as they are."""

    kind: Literal["entity", "relation", "other"]
    fields: dict[str, Any]

    @property
    def name(self) -> str:
        return str(self.fields["name"])

    @property
    def type(self) -> str:
        """An entity's type, whatever its case."""
        return str(self.fields.get("entityType")).casefold()

    @property
    def sentence(self) -> str:
        """A relation in words."""
        return f"{self.fields['from']} {self.fields.get('relationType', '→')} {self.fields['to']}"

    @property
    def observations(self) -> list[Any]:
        """As stored: strings, or in some forks objects. See `observation_text`."""
        observations = self.fields.get("observations")
        return observations if isinstance(observations, list) else []


class Damage(Span, frozen=True):
    """A `glued` record is whole, but shares its line with what stands before it."""

    kind: Literal["unparsed", "truncated", "glued"]
    cause: str


class Graph(Struct, frozen=True):
    records: list[Record]
    damage: list[Damage]
    one_document: bool = False  # `{"entities": [...]}` or an array, and not JSON lines
    arrays: dict[str, Span] = {}  # of one document: where it lists each kind of record

    @property
    def entities(self) -> list[Record]:
        return [record for record in self.records if record.kind == "entity"]

    @property
    def relations(self) -> list[Record]:
        return [record for record in self.records if record.kind == "relation"]

    def listed_in(self, array: Span) -> list[Record]:
        first, last = (
            bisect_left(self.records, offset, key=lambda record: record.start)
            for offset in (array.start, array.end)
        )
        return self.records[first:last]


def observation_text(observation: object) -> str | None:
    if isinstance(observation, dict):
        observation = next((observation[key] for key in _TEXT_KEYS if key in observation), None)
    return observation if isinstance(observation, str) else None


def compact_json(value: object) -> str:
    """JSON as the server writes it. Half a surrogate pair stays an escape."""
    written = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return written.encode(errors="backslashreplace").decode()


def parse_graph(text: str) -> Graph:
    if graph := _whole_document(text):
        return graph
    graph = Graph([], [])
    offset = 0
    for line in text.split("\n"):  # not splitlines: the server writes U+2028 raw
        _parse_line(line, offset, graph)
        offset += len(line) + 1
    return graph


def observation_spans(text: str, entity: Record) -> list[Span]:
    """Where each of an entity's observations is written."""
    array = member_span(text, entity, "observations")
    return element_spans(text, array) if array and entity.observations else []


def salvage(fragment: str) -> str | None:
    """An entity that was cut short, closed after its last whole observation, if it has one."""
    opening = re.search(r'"observations" ?: ?\[', fragment)
    end = None
    with suppress(ValueError, IndexError, RecursionError):
        for span, _ in children(fragment, opening.end() - 1) if opening else ():
            end = span.end
    closed = f"{fragment[:end]}]}}"
    return closed if end and parse_graph(closed).entities else None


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
    position = first = skip_space(line, 0)
    while position < len(line):
        try:
            value, end = DECODER.raw_decode(line, position)
        except (ValueError, RecursionError) as error:
            end = _next_record(line, position)
            graph.damage.append(_unparsed(line[position:end], offset + position, error))
        else:
            if position != first:
                cause = "two records share one line"
                graph.damage.append(Damage(offset + position, offset + end, "glued", cause))
            graph.records.append(_record(offset + position, offset + end, value))
        position = skip_space(line, end)


def _unparsed(fragment: str, start: int, error: Exception) -> Damage:
    end = start + len(fragment)
    if isinstance(error, RecursionError):
        return Damage(start, end, "unparsed", "it nests too deeply")
    if fragment.startswith(("<<<<<<<", "=======", ">>>>>>>", "|||||||")):
        return Damage(start, end, "unparsed", "a merge left its conflict marker")
    if fragment.startswith("{") and _stops_short(fragment):
        return Damage(start, end, "truncated", "the record stops before its end")
    cause = getattr(error, "msg", str(error)).removesuffix(" at").removesuffix(" starting")
    return Damage(start, end, "unparsed", f"it is not JSON ({cause.lower()})")


def _stops_short(fragment: str) -> bool:
    """Whether a text is good JSON as far as it goes."""
    # A cut may fall inside an escape. A line that ends as a record does was mistyped instead.
    whole = re.sub(r"(?<!\\)\\(?:u[0-9a-fA-F]{0,4})?$", "", fragment.rstrip())
    try:
        json.loads(whole)
    except json.JSONDecodeError as error:
        in_string = error.msg.startswith("Unterminated")
        return not whole.endswith("}") and (in_string or error.pos == len(whole))
    except (ValueError, RecursionError):
        pass
    return False


def _next_record(line: str, damaged: int) -> int:
    """Where a record was appended to a damaged one; else the end of the line."""
    for match in islice(_RECORD_START.finditer(line, damaged + 1), _MAX_RESTARTS):
        with suppress(ValueError, RecursionError):
            if _record(0, 0, json.loads(line[match.start() :])).kind != "other":
                return match.start()
    return len(line)


def _whole_document(text: str) -> Graph | None:
    whole = Span(skip_space(text, 0), len(text.rstrip()))
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        if not _DOCUMENT_START.match(text, whole.start):
            return None
        position = min(getattr(error, "pos", whole.start), whole.end)
        cause = f"it is not JSON ({getattr(error, 'msg', 'too large a value').lower()})"
        return Graph([], [Damage(position, position, "unparsed", cause)], one_document=True)
    arrays: dict[str, Span] = {}
    if isinstance(document, list):
        arrays = {"entity": whole, "relation": whole}
    elif isinstance(document, dict) and _record(0, 0, document).kind == "other":
        arrays = {
            kind: span
            for kind, key in (("entity", "entities"), ("relation", "relations"))
            if isinstance(document.get(key), list) and (span := member_span(text, whole, key))
        }
    if not arrays:
        is_spread = "\n" in text[whole.start : whole.end]
        return Graph([_record(whole.start, whole.end, document)], [], True) if is_spread else None
    records = [
        _record(span.start, span.end, value)
        for array in sorted(set(arrays.values()), key=lambda array: array.start)
        for span, value in children(text, array.start)
    ]
    return Graph(records, [], True, arrays)
