"""What one session's hooks leave for each other.

They run in parallel and have no time for a database, so each fact is a file of its own, and is
made by one system call. All of it is disposable.
"""

import os
import time
import zlib

from memlint.model.own_folders import own_folder

FORMAT = 1
KEEP_SECONDS = 30 * 86_400  # as long as the host keeps a session to resume


def hooks_folder(variables: dict[str, str]) -> str:
    return os.path.join(own_folder("cache", variables, os.path.expanduser("~")), f"hooks-{FORMAT}")


def file_name(text: str) -> str:
    """A safe name for any text."""
    checksum = zlib.crc32(text.encode(errors="backslashreplace"))
    return f"{''.join(c for c in text[-48:] if c.isascii() and c.isalnum())}-{checksum:08x}"


class Scratch:
    def __init__(self, variables: dict[str, str], session: str) -> None:
        self._folder = os.path.join(hooks_folder(variables), "sessions", file_name(session))

    def first_time(self, key: str) -> bool:
        """True once a session for each key, however many ask at once."""
        try:
            os.close(self._open(key, os.O_EXCL))
        except FileExistsError:
            return False
        return True

    def stamp(self, key: str) -> None:
        os.close(self._open(key))
        os.utime(self._path(key))

    def stamped(self, key: str) -> float | None:
        """When a key was last written, if ever."""
        try:
            return os.stat(self._path(key)).st_mtime
        except OSError:
            return None

    def add(self, key: str, amount: int) -> int:
        """Raise a small counter, and give its new value."""
        descriptor = self._open(key, os.O_APPEND)
        try:
            os.write(descriptor, b"." * amount)
            return os.lseek(descriptor, 0, os.SEEK_CUR)
        finally:
            os.close(descriptor)

    def reset(self, key: str) -> None:
        os.close(self._open(key, os.O_TRUNC))

    def _path(self, key: str) -> str:
        return os.path.join(self._folder, file_name(key))

    def _open(self, key: str, flags: int = 0) -> int:
        if not os.path.isdir(self._folder):
            from pathlib import Path

            from memlint.state.folders import make_private_folder

            make_private_folder(Path(self._folder))
        return os.open(self._path(key), os.O_WRONLY | os.O_CREAT | flags, 0o600)


def forget_old_sessions(variables: dict[str, str]) -> None:
    import shutil
    from contextlib import suppress

    with suppress(OSError), os.scandir(os.path.join(hooks_folder(variables), "sessions")) as found:
        for entry in found:
            if entry.stat().st_mtime < time.time() - KEEP_SECONDS:
                shutil.rmtree(entry.path)
