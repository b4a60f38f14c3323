"""Single values, taken from transcripts' bytes without decoding all that is around them."""

import re
from datetime import UTC, datetime
from typing import Any

from msgspec import Raw, Struct, json
from stringzilla import find, rfind

from memlint.usage.jsonl import UNDECODABLE, Block, line_at

_LONGEST_OUTPUT = 200_000
_KEY_AND_STRING = re.compile(rb'"\w{1,40}"\s{0,8}:\s{0,8}("(?:[^"\\\n]|\\.){1,4096}")')


class _Stamped(Struct, gc=False):
    timestamp: Any = None


_decode_stamp = json.Decoder(_Stamped).decode


def first_string(block: Block, end: int, key: str) -> str | None:
    return _string_at(block, find(block, f'"{key}"', 0, end))


def outer_time(block: Block, end: int, last: bool) -> float | None:
    """When the first or last dated record was written. A timestamp in a tool's data is not that."""
    start, search = 0, rfind if last else find
    while (position := search(block, b'"timestamp"', start, end)) >= 0:
        line_start, line_stop = line_at(block, position, end)
        try:
            written = _decode_stamp(memoryview(block)[line_start:line_stop]).timestamp
        except UNDECODABLE:
            written = _string_at(block, position)
        if time := parse_time(written):
            return time
        start, end = (start, line_start) if last else (line_stop, end)
    return None


def parse_time(text: object) -> float | None:
    if not isinstance(text, str):
        return None
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        return None
    if not 2000 <= moment.year < 3000:
        return None
    return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()


def text_of(value: Raw) -> str:
    """The strings in a JSON value, one a line; nothing if it is too long to be a message."""
    try:
        pending = [json.decode(value)] if 0 < len(value) <= _LONGEST_OUTPUT else []
    except UNDECODABLE:
        return ""
    texts = []
    while pending:
        item = pending.pop()
        if isinstance(item, str):
            texts.append(item)
        elif isinstance(item, list):
            pending += reversed(item)
        elif isinstance(item, dict):
            pending += [part for key, part in reversed(item.items()) if key != "type"]
    return "\n".join(texts)


def _string_at(block: Block, position: int) -> str | None:
    match = _KEY_AND_STRING.match(block, position) if position >= 0 else None
    try:
        return json.decode(match[1], type=str) if match else None
    except UNDECODABLE:
        return None
