"""Changing one value of a JSON file, and leaving every other byte as it is."""

import json
import re
from collections.abc import Sequence

from memlint.formats.json_spans import element_spans, member_span, removal_spans
from memlint.formats.text import Source
from memlint.model.span import Span

Place = Sequence[str | int]  # keys and indexes, from the top


def add(data: bytes, container: Place, value: object, key: str | None = None) -> bytes:
    """Append to an array, or with a key to an object, laid out as its neighbours are."""
    source = Source(data)
    text = source.text
    span = _locate(text, container)
    indented = re.search(r"\n([ \t]+)\S", text)
    step = indented[1] if indented else "  "
    label = "" if key is None else f"{json.dumps(key)}: "
    members = _members(text, span)
    outer = _indentation(text, span.start)
    inner = _indentation(text, members[0].start) if members else outer + step
    lines = f"\n{label}{json.dumps(value, indent=step)}".replace("\n", f"\n{inner}")
    if not members:
        return _splice(source, Span(span.start + 1, span.end - 1), f"{lines}\n{outer}")
    is_inline = "\n" not in text[span.start : members[0].start]
    end = Span(members[-1].end, members[-1].end)
    return _splice(source, end, f", {label}{json.dumps(value)}" if is_inline else f",{lines}")


def remove(data: bytes, place: Place) -> bytes:
    """The reverse of `add`."""
    source = Source(data)
    container, value = _locate(source.text, place[:-1]), _locate(source.text, place)
    members = _members(source.text, container)
    number = [member.end for member in members].index(value.end)
    inside = Span(container.start + 1, container.end - 1)
    return _splice(source, removal_spans(members, {number})[0] if len(members) > 1 else inside)


def replace(data: bytes, place: Place, value: str) -> bytes:
    source = Source(data)
    return _splice(source, _locate(source.text, place), json.dumps(value))


def _locate(text: str, place: Place) -> Span:
    span = Span(len(text) - len(text.lstrip()), len(text.rstrip()))
    for step in place:
        if isinstance(step, int):
            span = element_spans(text, span)[step]
        elif member := member_span(text, span, step):
            span = member
        else:
            raise KeyError(step)
    return span


def _members(text: str, container: Span) -> list[Span]:
    """An array's elements, or an object's keys each with its value."""
    spans = element_spans(text, container)
    if text[container.start] == "[":
        return spans
    return [Span(key.start, value.end) for key, value in zip(spans[::2], spans[1::2], strict=True)]


def _indentation(text: str, position: int) -> str:
    line = text[text.rfind("\n", 0, position) + 1 : position]
    return line[: len(line) - len(line.lstrip())]


def _splice(source: Source, span: Span, text: str = "") -> bytes:
    start, end = source.byte_offset(span.start), source.byte_offset(span.end)
    return source.data[:start] + source.encode(text) + source.data[end:]
