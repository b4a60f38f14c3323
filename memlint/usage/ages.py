"""Since when a file is known to have existed. Copies, clones and edits all renew its mtime."""

import os
from collections.abc import Collection
from datetime import UTC, datetime, time
from math import inf
from pathlib import Path

from memlint.codebase.git import LOG
from memlint.memory.document import Document
from memlint.memory.entry import entries
from memlint.memory.memory import Memory
from memlint.usage.calls import Use
from memlint.usage.ledger import Ledger

_MOST_PATHSPECS = 200


def known_since(document: Document, ledger: Ledger) -> float:
    """By the file system, by events that name the file, and by indexes that listed it."""
    events = [entry.event for entry in ledger.entries.get(document, ())]
    times = [event.time for event in events if not event.glob and event.use is not Use.SEARCH]
    return min(file_time(document.path), ledger.listed.get(document, inf), *times)


def file_time(path: Path) -> float:
    try:
        status = os.stat(path)
    except OSError:
        return inf
    return min(status.st_mtime, getattr(status, "st_birthtime", inf))


def recorded_since(memory: Memory, documents: Collection[Document]) -> dict[Document, float]:
    """By the commit that added each file and by its own dates, which cost more to find."""
    found = _first_commits(memory, documents)
    for document in documents:
        days = [entry.date(name) for entry in entries(document) for name in ("created", "updated")]
        if day := min(filter(None, days), default=None):
            day_end = datetime.combine(day, time.max, UTC).timestamp()
            found[document] = min(day_end, found.get(document, day_end))
    return found


def _first_commits(memory: Memory, documents: Collection[Document]) -> dict[Document, float]:
    project = memory.project
    by_name = {project.relative(d.path): d for d in documents if project.holds(d.path)}
    if not by_name:
        return {}
    folders = {name.rpartition("/")[0] or name for name in by_name}
    paths = sorted(folders) if len(folders) <= _MOST_PATHSPECS else ["."]
    options = ("--diff-filter=A", "--no-renames", "--name-only", "--format=%x01%ct", "-z")
    output = project.git("--literal-pathspecs", *LOG, *options, "--", *paths)
    found: dict[Document, float] = {}
    for commit in os.fsdecode(output or b"").split("\x01")[1:]:
        stamp, *names = commit.split("\0")
        for name in names:
            # The newest addition, since a file that was deleted and added again was away between.
            if (document := by_name.get(name.lstrip("\n"))) and stamp.isdecimal():
                found.setdefault(document, int(stamp))
    return found
