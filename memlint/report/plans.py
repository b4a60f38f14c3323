"""Plans and past runs: each action with its reason, and the diff."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from difflib import unified_diff
from pathlib import Path
from typing import Any

from memlint.formats.secrets import quote
from memlint.model.environment import Environment
from memlint.model.plan import Action, Plan
from memlint.report.terminal import Paint, one_line, printable

_DIFF_COLOURS = {"+": "green", "-": "red", "@": "cyan"}
# difflib is quadratic at worst, so past this many changed lines they are listed unaligned.
_MAX_ALIGNED_LINES = 4000


def render_plan(plan: Plan, environment: Environment, paint: Paint, *, diff: bool = True) -> str:
    lines = [line for action in plan.actions for line in action_lines(action, environment, paint)]
    for change in plan.changes if diff else ():
        lines += ("", *diff_lines(change.path, change.before, change.after, environment, paint))
    if plan.suggestions:
        lines += (*([""] if lines else []), paint("Left in place:", "bold"))
        lines += (
            line for action in plan.suggestions for line in action_lines(action, environment, paint)
        )
    return "".join(f"{line}\n" for line in lines)


def plan_object(plan: Plan, applied: bool, run: str | None) -> dict[str, Any]:
    return {
        "applied": applied,
        "run": run,
        "actions": [action_object(action) for action in plan.actions],
        "suggestions": [action_object(action) for action in plan.suggestions],
    }


def action_object(action: Action) -> dict[str, Any]:
    return {key: getattr(action, key) for key in ("kind", "path", "entity", "text", "reason")}


def action_lines(action: Action, environment: Environment, paint: Paint) -> Iterator[str]:
    parts = [
        environment.display(action.path),
        action.entity,
        action.text and quote(action.text, 160),
    ]
    yield f"{paint(action.kind, 'yellow')} {one_line(': '.join(filter(None, parts)))}"
    yield f"    {one_line(action.reason)}"


def diff_lines(
    path: Path, before: bytes | None, after: bytes | None, environment: Environment, paint: Paint
) -> Iterator[str]:
    name = one_line(environment.display(path))
    yield paint(f"--- {name if before is not None else '/dev/null'}", "bold")
    yield paint(f"+++ {name if after is not None else '/dev/null'}", "bold")
    for line in _hunks(_lines(path, before), _lines(path, after)):
        yield paint(line, _DIFF_COLOURS[line[0]]) if line[0] in _DIFF_COLOURS else line


def _lines(path: Path, content: bytes | None) -> list[str]:
    text = printable((content or b"").decode("utf-8-sig", "replace").replace("\r\n", "\n"))
    if path.suffix == ".jsonl" or text.startswith('{"'):
        # A graph keeps a whole entity on one line; give each observation its own.
        text = re.sub(
            r'"observations": ?\[.*',
            lambda rest: re.sub(r'(?<=\[)(?=")|(?<="), ?(?=")|(?<=")(?=\])', "\n    ", rest[0]),
            text,
        )
    return text.removesuffix("\n").split("\n") if text else []


def _hunks(old: list[str], new: list[str]) -> Iterable[str]:
    if len(old) + len(new) <= _MAX_ALIGNED_LINES:
        return list(unified_diff(old, new, lineterm="", n=2))[2:]
    gone, come = Counter(old) - Counter(new), Counter(new) - Counter(old)
    return [
        "@@ changed lines only @@",
        *(f"-{line}" for line in gone.elements()),
        *(f"+{line}" for line in come.elements()),
    ]
