"""Reading a file, and mapping its text back to its bytes."""

import os
import re
import stat
from bisect import bisect_left, bisect_right
from codecs import BOM_UTF8
from functools import cached_property
from itertools import accumulate, count
from operator import add
from pathlib import Path

from msgspec import Struct

MEBIBYTE = 1 << 20
_HEAD = 2_000  # characters
_CONTINUATIONS = bytes(0x80 <= byte < 0xC0 for byte in range(256))


class Fault(Struct, frozen=True):
    """Why a file cannot be read whole."""

    cause: str
    line: int = 1


def read_bytes(path: Path, limit: int) -> bytes | Fault:
    """A regular file's bytes. Never waits on a pipe, and refuses a file over the limit unread."""
    try:
        status = os.stat(path)
        if not stat.S_ISREG(status.st_mode):
            return Fault("it is not a regular file")
        if status.st_size > limit:
            return Fault(f"it is over the limit of {limit // MEBIBYTE} MiB")
        with open(path, "rb", buffering=0) as file:
            return file.read()
    except OSError as error:
        if isinstance(error, FileNotFoundError) and path.is_symlink():
            return Fault("it is a symlink to a file that does not exist")
        return Fault((error.strerror or str(error)).lower())


def encoding_fault(data: bytes) -> Fault | None:
    try:
        data.decode()
    except UnicodeDecodeError as error:
        position = error.start
    else:
        position = data.find(0)
    if position < 0:
        return None
    return Fault(
        f"it is not UTF-8 text (byte 0x{data[position]:02X}); save it as UTF-8",
        data.count(b"\n", 0, position) + 1,
    )


class Offsets:
    """Converts between a string's character offsets and its UTF-8 offsets."""

    def __init__(self, text: str) -> None:
        # Each continuation byte puts the two one further apart. These say where, in both units.
        runs = [] if text.isascii() else text.encode().translate(_CONTINUATIONS).split(b"\1")[:-1]
        self._characters = list(accumulate(map(len, runs)))
        self._bytes = list(map(add, self._characters, count()))

    def to_character(self, offset: int) -> int:
        return offset - bisect_left(self._bytes, offset)

    def to_byte(self, offset: int) -> int:
        return offset + bisect_right(self._characters, offset)


class Source:
    """UTF-8 bytes as text with no BOM and `\\n` line ends, so that no rule meets either."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        self.text = data.decode("utf-8-sig")
        if "\r" in self.text:
            self.text = self.text.replace("\r\n", "\n").replace("\r", "\n")

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.text.split("\n"))][:-1]

    def position(self, offset: int) -> tuple[int, int]:
        if offset < _HEAD:  # most findings are in the frontmatter, and need no table of lines
            return self.text.count("\n", 0, offset) + 1, offset - self.text.rfind("\n", 0, offset)
        line = bisect_right(self.line_starts, offset)
        return line, offset - self.line_starts[line - 1] + 1

    def byte_offset(self, offset: int) -> int:
        bom = len(BOM_UTF8) if self.data.startswith(BOM_UTF8) else 0
        return bom + self._offsets.to_byte(offset) + bisect_left(self._crlf_offsets, offset)

    def encode(self, text: str) -> bytes:
        """New text, with the line ends that the file uses."""
        return text.encode(errors="replace").replace(b"\n", self._line_end)

    @cached_property
    def _line_end(self) -> bytes:
        first = re.search(rb"\r\n|\r|\n", self.data)
        return first[0] if first else b"\n"

    @cached_property
    def _offsets(self) -> Offsets:
        return Offsets(self.text)

    @cached_property
    def _crlf_offsets(self) -> list[int]:
        pairs = re.finditer("\r\n", self.data.decode("utf-8-sig"))
        return [pair.start() - number for number, pair in enumerate(pairs)]
