"""Replacing one file atomically, if it still holds what we read."""

import errno
import os
import stat
from contextlib import suppress
from pathlib import Path

from memlint.formats.text import Fault, read_bytes

_MAX_BYTES = 1 << 32


class Moved(Exception):
    """Another writer changed the file after we read it."""

    def __init__(self, path: Path) -> None:
        self.path = path


def holds(path: Path, expected: bytes | None) -> bool:
    if expected is None:
        return not os.path.lexists(path)
    content = read_bytes(path, len(expected))
    return not isinstance(content, Fault) and content == expected


def current_bytes(path: Path) -> bytes | None:
    """None only if there is no file: an unreadable one is an error, never an empty one."""
    if not os.path.lexists(path):
        return None
    content = read_bytes(path, _MAX_BYTES)
    if isinstance(content, Fault):
        raise OSError(errno.EIO, content.cause, str(path))
    return content


def require_writable(path: Path) -> None:
    """A rename would get around a file's own permissions, so ask first."""
    folder = next(parent for parent in path.parents if parent.exists())
    for place in (path, folder) if path.exists() else (folder,):
        if not os.access(place, os.W_OK) or not place.stat().st_mode & 0o222:
            raise PermissionError(errno.EACCES, "it is read-only", str(place))


def swap(
    path: Path,
    expected: bytes | None,
    new: bytes | None,
    mode: int | None = None,
    mtime_ns: int | None = None,
) -> None:
    """Put `new` in place of `expected` at a real path; None is no file."""
    if new is None:
        _require(path, expected)
        path.unlink()
    else:
        path.parent.mkdir(parents=True, exist_ok=True)
        # No host loads this suffix, and a fixed name lets the next run clear what a crash left.
        spare = path.with_name(".memlint.tmp")
        try:
            spare.unlink(missing_ok=True)
            _write(spare, new, path, mode, mtime_ns)
            _require(path, expected)
            os.replace(spare, path)
        finally:
            spare.unlink(missing_ok=True)
    _sync_folder(path.parent)


def _require(path: Path, expected: bytes | None) -> None:
    if not holds(path, expected):
        raise Moved(path)


def _write(
    spare: Path, data: bytes, original: Path, mode: int | None, mtime_ns: int | None
) -> None:
    permissions = 0o666 if mode is None else 0o600
    with open(spare, "xb", opener=lambda name, flags: os.open(name, flags, permissions)) as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    if hasattr(os, "chown"):
        with suppress(OSError):
            status = original.stat()
            os.chown(spare, status.st_uid, status.st_gid)
    if mode is not None:
        spare.chmod(stat.S_IMODE(mode))
    if mtime_ns is not None:
        os.utime(spare, ns=(mtime_ns, mtime_ns))


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows cannot open a folder
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
