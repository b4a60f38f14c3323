"""A disposable disk cache: whatever is missing, outdated or damaged is computed again."""

import os
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar

from msgspec import DecodeError, msgpack

from memlint.state.folders import write_private

T = TypeVar("T")


class Cache:
    """Named msgspec values in one folder. With no folder, it keeps nothing."""

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder

    def load(self, name: str, kind: type[T]) -> T | None:
        if self.folder is None:
            return None
        try:
            data = memoryview((self.folder / name).read_bytes())
            if data[:4] != _checksum(data[4:]):
                return None
            return msgpack.decode(data[4:], type=kind, dec_hook=decode_path)
        except (OSError, DecodeError):
            return None

    def save(self, name: str, value: object) -> None:
        if self.folder is not None:
            with suppress(OSError, UnicodeEncodeError):
                data = msgpack.encode(value, enc_hook=encode_path)
                write_private(self.folder / name, _checksum(data) + data)


def encode_path(value: Path) -> bytes:
    return os.fsencode(value)


def decode_path(_kind: type, value: Any) -> Path:
    return _path(value)


@lru_cache(maxsize=16)  # the findings of one file come together
def _path(name: bytes) -> Path:
    return Path(os.fsdecode(name))


def _checksum(data: bytes | memoryview) -> bytes:
    # Seeded with our own code's stamp, so that an upgrade reads as damage.
    return zlib.crc32(data, zlib.crc32(code_stamp(str(Path(__file__).parents[1])))).to_bytes(4)


@cache
def code_stamp(source: str) -> bytes:
    """Changes whenever the file, or any file under the folder, does."""
    return sha256(repr(sorted(_stamps(source))).encode()).digest()


def _stamps(path: str) -> Iterator[tuple[str, int, int]]:
    with suppress(OSError):
        if not os.path.isdir(path):
            status = os.stat(path)
            yield path, status.st_mtime_ns, status.st_size
            return
        for name in os.listdir(path):
            if name != "__pycache__":
                yield from _stamps(f"{path}/{name}")
