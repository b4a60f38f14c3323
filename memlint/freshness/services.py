"""Whether the systemd units that a note names are still defined and running."""

import re
from collections.abc import Iterator, Sequence

from memlint.freshness.ages import NoteAge
from memlint.freshness.signal import Reading
from memlint.memory.memory import Memory
from memlint.model.environment import Environment

_MOST_UNITS = 200
_TIMEOUT_SECONDS = 2
_NAME = r"[A-Za-z0-9][\w@-]{0,100}+"
_UNIT = (
    rf"(?<![\w.@-])({_NAME}\.(?:service|timer|socket))(?!\.?[\w(])"
    rf"|(?:systemctl(?: --\w+)* (?:status|start|stop|restart|reload|enable|is-active)(?: --\w+)*"
    rf"|journalctl(?: --user| -f)* -f?u) ({_NAME})(?![.\w])"
)


def services_running(memory: Memory, notes: Sequence[NoteAge]) -> Iterator[Reading | None]:
    named = [_units(note.document[note.entry]) for note in notes]
    states = _states(memory.environment, sorted({unit for units in named for unit in units}))
    for units in named:
        known = {unit: states[unit] for unit in units if unit in states}
        if not known:
            yield None
        elif stopped := [unit for unit, state in known.items() if state != "active"]:
            yield Reading(False, f"`{stopped[0]}` is {known[stopped[0]]}")
        else:
            yield Reading(True, f"`{next(iter(known))}` is running")


def _units(text: str) -> list[str]:
    if not any(cue in text for cue in (".service", ".timer", ".socket", "ctl ")):
        return []
    return [unit or f"{name}.service" for unit, name in re.findall(_UNIT, text, re.ASCII)]


def _states(environment: Environment, units: list[str]) -> dict[str, str]:
    """Each unit's state in the system's manager or the user's. Empty where there is no systemd."""
    states: dict[str, str] = {}
    units = units[:_MOST_UNITS]
    for manager in ("--system", "--user") if units else ():
        reports = _show(environment, manager, units).strip().split("\n\n")
        for unit, report in zip(units, reports, strict=False):
            facts = dict(line.partition("=")[::2] for line in report.split("\n"))
            if facts.get("LoadState") == "loaded" and states.get(unit) != "active":
                states[unit] = facts.get("ActiveState", "inactive")
            elif "LoadState" in facts:
                states.setdefault(unit, "not defined")
    return states


def _show(environment: Environment, manager: str, units: list[str]) -> str:
    import subprocess

    command = ["systemctl", manager, "show", "--property=LoadState,ActiveState", "--", *units]
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            env=environment.variables,
            timeout=_TIMEOUT_SECONDS,
            check=True,
        )
    except (OSError, subprocess.SubprocessError):
        return ""
    return done.stdout.decode(errors="replace")
