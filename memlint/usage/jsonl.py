"""Large JSON Lines files, searched as bytes so that only the lines that matter are decoded."""

import io
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec import DecodeError
from stringzilla import count, find

Block = bytes | bytearray
UNDECODABLE = (DecodeError, UnicodeError, RecursionError)

_BLOCK_SIZE = 256 << 10  # stays in the processor's cache over the several searches of it
_RECORD_OPENING = 12  # characters that the records of one file begin with alike


@contextmanager
def open_stream(path: Path, offset: int = 0) -> Iterator[io.BufferedIOBase]:
    """The file's bytes from `offset` on. A compressed file is given whole."""
    with path.open("rb") as stream:
        if path.suffix != ".zst":
            stream.seek(offset)
            yield stream
            return
        import zstandard

        try:
            reader = zstandard.ZstdDecompressor().stream_reader(stream, read_across_frames=True)
            yield io.BufferedReader(reader)
        except zstandard.ZstdError as error:
            raise OSError(f"not a whole Zstandard file ({error})") from error


def blocks(stream: io.BufferedIOBase) -> Iterator[tuple[Block, int]]:
    """Buffers, each with the length of its whole lines. Only the last may lack a line end.

    Each is overwritten by the next.
    """
    buffer = bytearray(_BLOCK_SIZE)
    view, kept = memoryview(buffer), 0
    while size := stream.readinto(view[kept:]):
        filled = kept + size
        if end := buffer.rfind(b"\n", 0, filled) + 1:
            yield buffer, end
        elif filled == _BLOCK_SIZE:
            line, end = buffer.copy(), filled
            while not line.endswith(b"\n") and (more := stream.readline(_BLOCK_SIZE)):
                line += more
            yield line, len(line)
        kept = filled - end
        view[:kept] = view[end:filled]
    if kept:
        yield buffer[:kept], kept


def positions(block: Block, end: int, mark: bytes) -> list[int]:
    found = []
    position = find(block, mark, 0, end)
    while position >= 0:
        found.append(position)
        position = find(block, mark, position + 1, end)
    return found


def line_at(block: Block, position: int, end: int) -> tuple[int, int]:
    return block.rfind(b"\n", 0, position) + 1, block.find(b"\n", position, end) + 1 or end


def malformed_lines(block: Block, end: int, lines: int) -> Iterator[int]:
    """Which of the block's lines, counted from 0, are neither blank nor shaped like an object."""
    if (
        block.startswith(b'{"')
        and block.endswith(b"}\n", 0, end)
        and (lines == 1 or count(block, b'}\n{"', 0, end) == lines - 1)
    ):
        return
    start = 0
    for number in range(lines):
        stop = block.find(b"\n", start, end) + 1 or end
        head = block[start : min(start + 80, stop)].removeprefix(b"\xef\xbb\xbf").strip()
        tail = block[max(start, stop - 80) : stop].rstrip()
        if head and not (head[:1] == b"{" and head[1:].lstrip()[:1] in b'"}' and tail[-1:] == b"}"):
            yield number
        start = stop


def salvage(line: bytes) -> tuple[list[bytes], bool]:
    """The objects in a line that a strict decoder refuses, and whether they are all of it.

    Hosts write half a surrogate pair, two records with no line end between them, and, after a
    crash, a whole record straight after a cut one.
    """
    text = line.decode("utf-8-sig", "replace").strip()
    decoder = json.JSONDecoder(strict=False)
    objects = []
    position = faults = 0
    while 0 <= position < len(text) and faults < 3:
        try:
            value, position = decoder.raw_decode(text, position)
            objects.append(json.dumps(value, ensure_ascii=False).encode("utf-8", "replace"))
            position = text.find("{", position)
        except (ValueError, RecursionError):
            faults += 1
            position = text.find(text[:_RECORD_OPENING], position + 1)
    return objects, not faults
