"""Where values stand in a JSON text, so that one can change and the rest stay as it is."""

import json
import re
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from memlint.model.span import Span

DECODER = json.JSONDecoder(strict=True)
_SPACE = re.compile(r"[ \t\n]*")
_SEPARATOR = re.compile(r"[ \t\n]*[,:]?[ \t\n]*")


def skip_space(text: str, position: int) -> int:
    return _SPACE.match(text, position).end()  # type: ignore[union-attr]


def children(text: str, opening: int) -> Iterator[tuple[Span, Any]]:
    """An array's elements, or an object's keys and values in turn."""
    position = skip_space(text, opening + 1)
    while text[position] not in "]}":
        value, end = DECODER.raw_decode(text, position)
        yield Span(position, end), value
        position = _SEPARATOR.match(text, end).end()  # type: ignore[union-attr]


def element_spans(text: str, array: Span) -> list[Span]:
    return [span for span, _ in children(text, array.start)]


def member_span(text: str, container: Span, key: str) -> Span | None:
    """Where an object's value for `key` is written. The last one wins, as in JSON.parse."""
    found = list(children(text, container.start))
    pairs = zip(found[::2], found[1::2], strict=True)
    return {name: span for (_, name), (span, _) in pairs}.get(key)


def removal_spans(elements: Sequence[Span], removed: Collection[int]) -> list[Span]:
    """What to delete so that these elements leave their array, each with one comma."""
    last_kept = next((n for n in reversed(range(len(elements))) if n not in removed), -1)
    spans = [Span(elements[n].start, elements[n + 1].start) for n in removed if n < last_kept]
    if last_kept < len(elements) - 1:
        start = elements[last_kept].end if last_kept >= 0 else elements[0].start
        spans.append(Span(start, elements[-1].end))
    return spans


def insertion(
    array: Span, elements: Sequence[Span], written: Sequence[str], position: int | None = None
) -> tuple[Span, str]:
    """Where and what to insert so that these values join an array, by default at its end."""
    values = ",".join(written)
    if before := elements[:position]:
        return Span(before[-1].end, before[-1].end), f",{values}"
    return Span(array.start + 1, array.start + 1), values + "," * bool(elements)
