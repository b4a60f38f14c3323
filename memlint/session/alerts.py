"""The freshness pass: one line, once, to the user's own targets when a project note turns stale."""

from collections.abc import Sequence
from hashlib import sha256

from memlint.memory.memory import Memory
from memlint.memory.project import Project
from memlint.model.errors import MemlintError
from memlint.model.wording import count
from memlint.report.terminal import one_line
from memlint.session.loading import memory_of
from memlint.state.sessions import JobRun, open_records

MAX_LINES = 10
# A file's name must not become markup or a mention in a chat.
_INERT = str.maketrans("<>@`[]", "‹›＠'()")


def send_alerts(project: Project) -> JobRun:
    environment = project.environment
    targets = project.user_config.notify.urls
    lines = _stale_notes(memory_of(project)) if targets else {}
    failures = []
    for number, target in enumerate(targets, 1):
        with open_records(environment, project.main) as records:
            told = records.told()
        keyed = {_key(target, note): line for note, line in lines.items()}
        untold = {key: line for key, line in keyed.items() if key not in told}
        if untold and not _send(target, list(untold.values())):
            failures.append(str(number))  # never the address itself, which holds a token
        elif untold:
            with open_records(environment, project.main) as records:
                records.mark_told(untold)
    failure = f"could not send to target {', '.join(failures)} of `notify.urls`"
    return JobRun(environment.now, failure if failures else "")


def _stale_notes(memory: Memory) -> dict[str, str]:
    """By path, heading and date: a note that is renewed and fades again is news again."""
    from memlint.freshness import freshness

    lines = {}
    for note in memory.shared(freshness):
        if note.alarming:
            document, entry = note.document, note.entry
            name = document.path.name + (f":{document.line_of(entry)}" if entry.is_section else "")
            age = f"{note.basis} {count(note.age_days, 'day')} ago"
            line = f"memlint: {name} in {memory.project.main.name} is stale ({age})"
            lines[f"{document.path} {entry.title} {note.since}"] = one_line(line).translate(_INERT)
    memory.save_cache()
    return lines


def _key(target: str, note: str) -> str:
    return sha256(f"{target} {note}".encode(errors="backslashreplace")).hexdigest()


def _send(target: str, lines: Sequence[str]) -> bool:
    try:
        from apprise import Apprise, NotifyFormat
    except ImportError:
        advice = "install memlint again with its `alerts` extra, or add apprise to its environment"
        raise MemlintError(f"alerts need apprise; {advice}") from None
    rest = [f"and {len(lines) - MAX_LINES} more"] if len(lines) > MAX_LINES else []
    body = "\n".join([*lines[:MAX_LINES], *rest])
    return bool(Apprise(target).notify(body=body, body_format=NotifyFormat.TEXT))
