"""What is worth keeping. History is kept for all projects at once, so this goes by names alone."""

import os
import re
from functools import lru_cache

from memlint.usage.calls import Use

_SUFFIXES = (".md", ".mdc", ".mdx", ".markdown", "memory.json", ".jsonl", ".cursorrules")
_FOLDER = "memor|wiki|vault|notes"
_BARE_STAR = r"\*(?<=[ /]\*)(?![.\w]|\*/)"
_HINT = rf"\.(?:md|markdown|jsonl|cursorrules)|{_FOLDER}|memlint|-gc|-skills|{_BARE_STAR}"
_find_hint = re.compile(_HINT.encode()).search


@lru_cache(maxsize=256)  # a session comes back to the same few files
def hints_at_memory(text: bytes) -> bool:
    """False for a path or a command line that cannot name a memory file."""
    return _find_hint(text.lower()) is not None


@lru_cache(maxsize=1024)
def is_memory_folder(path: str | None) -> bool:
    return re.search(_FOLDER, (path or "").lower()) is not None


def concerns_memory(use: Use, subject: str, glob: bool) -> bool:
    if subject.lower().endswith(_SUFFIXES):
        return True
    if use is Use.READ:
        return glob
    if use is Use.WRITE or use is Use.SEARCH:
        is_folder = glob or "." not in os.path.basename(subject)
        return is_folder and is_memory_folder(subject)
    return True
