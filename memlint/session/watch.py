"""Enough of a project's settings and stores to tell, without loading either, what concerns us."""

from __future__ import annotations

import json
import os

from memlint.session.scratch import file_name, hooks_folder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from memlint.session.event import Event

# These catch a store that is newer than the list of places. A wrong guess only costs time.
_FOLDER_NAMES = frozenset(
    ".claude .cursor .github agents commands hooks memory memory-bank rules skills wiki".split()
)
_FILE_NAMES = frozenset(
    ".cursorrules .mcp.json AGENTS.md AGENTS.override.md CLAUDE.local.md CLAUDE.md GEMINI.md "
    "MEMORY.md SKILL.md hooks.json memory.json memory.jsonl settings.json settings.local.json "
    "wiki.md".split()
)
MARKDOWN_SUFFIXES = (".md", ".mdc", ".markdown")


class Watch:
    def __init__(
        self,
        folder: str,
        settings: dict[str, list[int] | None],
        places: Sequence[str] = (),
        note_places: Sequence[str] = (),
        guarded: Sequence[Sequence[str]] = (),
        capture: bool = False,
    ) -> None:
        self.folder = folder
        self.settings = settings  # the files that this was made from, and their stamps
        self.places = places  # memory's folders and lone files
        self.note_places = note_places  # those of them that hold notes or wiki entries
        self.guarded = guarded  # for each guard, words that a command must hold to match it
        self.capture = capture

    def may_be_memory(self, path: str) -> bool:
        name = os.path.basename(path)
        if name in _FILE_NAMES or path in self.places:
            return True
        return name.lower().endswith(MARKDOWN_SUFFIXES) and self.near_memory(path)

    def near_memory(self, path: str) -> bool:
        parts = path.removeprefix(self.folder).split(os.sep)
        return not _FOLDER_NAMES.isdisjoint(parts) or _is_under(path, self.places)

    def may_refuse(self, command: str) -> bool:
        return any(all(word in command for word in words) for words in self.guarded)

    def may_be_note(self, path: str) -> bool:
        return path.lower().endswith(MARKDOWN_SUFFIXES) and _is_under(path, self.note_places)

    def save(self, event: Event) -> None:
        from contextlib import suppress
        from pathlib import Path

        from memlint.state.folders import write_private

        with suppress(OSError):
            write_private(Path(_file(event)), json.dumps(vars(self)).encode())


def current_watch(event: Event) -> Watch:
    """The saved one, or a new one if the settings have changed."""
    try:
        with open(_file(event), "rb") as file:
            watch = Watch(**json.load(file))
        if watch.folder == event.folder and watch.settings == stamps(watch.settings):
            return watch
    except (OSError, ValueError, TypeError):
        pass
    from memlint.session.loading import renew_watch

    return renew_watch(event)


def stamps(paths: Iterable[str]) -> dict[str, list[int] | None]:
    return {path: _stamp(path) for path in paths}


def _stamp(path: str) -> list[int] | None:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return [status.st_mtime_ns, status.st_size]


def _file(event: Event) -> str:
    return os.path.join(hooks_folder(event.variables), f"{file_name(event.folder)}.json")


def _is_under(path: str, places: Sequence[str]) -> bool:
    folders = tuple(place + os.sep for place in places)
    return any((name + os.sep).startswith(folders) for name in (path, os.path.realpath(path)))
