"""Which files a tool call wrote and read, of those that may be memory."""

from __future__ import annotations

import os
import stat
import time
from itertools import islice, pairwise

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from memlint.session.event import Event
    from memlint.session.scratch import Scratch
    from memlint.session.watch import Watch

LOOKED = "looked"  # stamped whenever memory has been seen as it is
MAX_SWEPT = 1000
MAX_WRITTEN = 20  # more than this at once is a checkout or a copy, and not the agent's writing
_MAX_WORDS = 400
_DELAY_SECONDS = 1.0  # between a tool's end and our start
_SEPARATORS = str.maketrans(dict.fromkeys("\"'`;&|<>()=", " "))


def touched_by(event: Event, watch: Watch, scratch: Scratch) -> tuple[list[str], list[str]]:
    written = list(filter(watch.may_be_memory, event.files_edited))
    read = event.files_read
    if _may_name_memory(event, watch):
        named, read = _shell_files(event)
        # What is gone may have been a whole skill's folder.
        written += (
            path
            for path in named
            if watch.may_be_memory(path) or (watch.near_memory(path) and not os.path.exists(path))
        )
    if event.command or event.from_server:
        changed = _changed_during(event, watch, scratch)
        written += changed if len(changed) <= MAX_WRITTEN else ()
    if written:
        scratch.stamp(LOOKED)
    return list(dict.fromkeys(written)), list(filter(watch.may_be_note, read))


def _may_name_memory(event: Event, watch: Watch) -> bool:
    """A rough look at the words, to spare most commands the parser."""
    words = event.command.translate(_SEPARATORS).split(maxsplit=_MAX_WORDS)
    if len(words) > _MAX_WORDS:
        return True
    for before, word in pairwise(["", *words]):
        if "." in word or "/" in word or before in ("cd", "pushd"):
            path = event.absolute(word)
            is_file = "." in os.path.basename(path)[1:]
            if watch.may_be_memory(path) or (not is_file and watch.near_memory(path)):
                return True
    return False


def _shell_files(event: Event) -> tuple[list[str], list[str]]:
    from glob import iglob

    from memlint.usage.calls import Use
    from memlint.usage.commands import shell_effects

    files: dict[Use, list[str]] = {Use.WRITE: [], Use.READ: []}
    variables = {**event.variables, "HOME": os.path.expanduser("~")}
    for effect in shell_effects(event.command, event.cwd, variables):
        if effect.use in files:
            matches = iglob(effect.subject) if effect.glob else [effect.subject]
            files[effect.use] += islice(matches, MAX_SWEPT)
    return files[Use.WRITE], files[Use.READ]


def _changed_during(event: Event, watch: Watch, scratch: Scratch) -> list[str]:
    """A script or a server may write anywhere, so ask the files."""
    since = scratch.stamped(LOOKED)
    if since is None:
        return []
    if isinstance(duration := event.fields.get("duration_ms"), int | float):
        since = max(since, time.time() - duration / 1000 - _DELAY_SECONDS)
    swept = islice(_modified_times(watch.places), MAX_SWEPT)
    return [path for path, modified in swept if modified > since and watch.may_be_memory(path)]


def _modified_times(places: Sequence[str]) -> Iterator[tuple[str, float]]:
    """Breadth first, so that one deep folder cannot use up the sweep."""
    queue = list(places)
    for place in queue:
        try:
            status = os.stat(place)
            if stat.S_ISDIR(status.st_mode):
                queue += (f"{place}{os.sep}{name}" for name in os.listdir(place) if name[0] != ".")
        except OSError:
            continue
        yield place, status.st_mtime if stat.S_ISREG(status.st_mode) else 0
