"""Our own folders, which only their owner may read."""

import os
from hashlib import sha256
from pathlib import Path


def make_private_folder(folder: Path) -> Path:
    if not folder.is_dir():
        make_private_folder(folder.parent)
        folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def write_private(path: Path, data: bytes) -> None:
    """Replace one of our own files whole, so that no reader sees half of it."""
    spare = make_private_folder(path.parent) / f"{path.name}.{os.getpid()}.tmp"
    try:
        spare.touch(mode=0o600)
        spare.write_bytes(data)
        spare.replace(path)
    finally:
        spare.unlink(missing_ok=True)


def folder_key(path: Path) -> str:
    """A short, safe file name that stands for a path."""
    return sha256(os.fsencode(path)).hexdigest()[:16]
