"""From a reader's calls to the events that are kept: paths, names and times, and no prose."""

import os
import re
from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from memlint.usage.calls import BY_NAME, Call, Outcome, Use, slug_of, unstated_folder
from memlint.usage.commands import Effect, shell_effects
from memlint.usage.peeking import parse_time
from memlint.usage.relevance import concerns_memory, hints_at_memory, is_memory_folder
from memlint.usage.transcript import Transcript

_START_UP_SECONDS = 60
_COMPLAINTS = ("o such file or directory", "Permission denied", "no matches found")


class Event(Struct, gc=False):
    id: str
    use: Use
    subject: str
    glob: bool
    time: float
    line: int


class Collector:
    """Gathers one transcript's events. If it is not `selective`, all writes are kept."""

    def __init__(self, transcript: Transcript, variables: dict[str, str]) -> None:
        self.transcript = transcript
        self.variables = variables
        self.calls: dict[str, dict[Effect, Event]] = {}
        self.listed: dict[tuple[str, ...], float] = {}  # notes that a loaded index pointed at
        self._root = (
            unstated_folder(slug_of(str(transcript.path))) if transcript.selective else None
        )
        self._settled: set[str] = set()
        self._commands: set[str] = set()

    def collect(self, steps: Iterable[Call | Outcome]) -> None:
        for step in steps:
            if type(step) is not Call:
                assert isinstance(step, Outcome)
                self._settle(step)
            elif step.use is Use.SHELL:
                if not self.transcript.selective or _may_touch_memory(step):
                    self._commands.add(step.id)
                    self._keep(
                        step, shell_effects(step.subject, step.cwd or self._root, self.variables)
                    )
            elif step.use in BY_NAME:
                name = step.subject.strip().removeprefix("/").partition(" ")[0]
                self._keep(step, [Effect(step.use, name, sure=False)])
            elif self._is_wanted(step.use, step.subject, step.glob):
                path = absolute_path(step.subject, step.cwd or self._root, self.variables["HOME"])
                self._keep(step, [Effect(step.use, path, step.glob, sure=False)] if path else [])

    def events(self) -> list[Event]:
        return [event for events in self.calls.values() for event in events.values()]

    def _keep(self, call: Call, effects: list[Effect]) -> None:
        transcript = self.transcript
        effects = [e for e in effects if self._is_wanted(e.use, e.subject, e.glob)]
        if not effects or call.id in self._settled:
            return
        call_id = call.id or f"{transcript.path}:{transcript.line}"
        time = parse_time(call.time) or transcript.session.last or transcript.path.stat().st_mtime
        transcript.session.include(time)
        events = self.calls.setdefault(call_id, {})
        for effect in effects:
            event = Event(call_id, effect.use, effect.subject, effect.glob, time, transcript.line)
            events.setdefault(effect, event)
        if call.text:
            notes = _pointers(effects[0].subject, call.text)
            # What is loaded at the start was there before the session was.
            if time - (start := transcript.session.first or 0) < _START_UP_SECONDS:
                time = start - 1
            self.listed[notes] = min(time, self.listed.get(notes, time))
        if call.id and not call.done:
            transcript.await_outcome(call_id)

    def _is_wanted(self, use: Use, subject: str, glob: bool) -> bool:
        if use is Use.WRITE and not self.transcript.selective:
            return not subject.startswith("/dev/")
        return concerns_memory(use, subject, glob)

    def _settle(self, outcome: Outcome) -> None:
        if self.transcript.awaiting.pop(outcome.id, None) is None or outcome.id not in self.calls:
            return
        self._settled.add(outcome.id)
        events = self.calls[outcome.id]
        complaints = _complaints(outcome.output) if outcome.id in self._commands else ""
        was_reached = outcome.ran and not re.search(r"\bcd:", complaints)
        for effect in list(events):
            is_named = complaints and _names(complaints, effect.subject)
            if is_named or (outcome.failed and not (was_reached and effect.sure)):
                del events[effect]


def _may_touch_memory(call: Call) -> bool:
    return hints_at_memory(call.subject.encode(errors="replace")) or is_memory_folder(call.cwd)


def _complaints(output: str) -> str:
    """The lines in which a program says that it could not get at a file."""
    if not any(phrase in output for phrase in _COMPLAINTS):
        return ""
    return "\n".join(line for line in output.split("\n") if any(p in line for p in _COMPLAINTS))


def _names(complaints: str, path: str) -> bool:
    name = re.escape(os.path.basename(path))
    return re.search(rf"""(?m)(?:^|[\s/'"‘]){name}(?:[:'"’]|$)""", complaints) is not None


def absolute_path(path: str, cwd: str | None, home: str) -> str | None:
    if "\0" in path:
        return None
    if path.startswith("~/"):
        path = home + path[1:]
    if path.startswith("/") or os.path.isabs(path):
        return os.path.normpath(path)
    return cwd and os.path.normpath(os.path.join(cwd, path))


@lru_cache(maxsize=32)
def _pointers(index: str, text: str) -> tuple[str, ...]:
    folder = os.path.dirname(index)
    names = re.findall(r"\]\(([^()\s:]{1,300}\.md)\)", text)
    return tuple(os.path.normpath(os.path.join(folder, name)) for name in names)
