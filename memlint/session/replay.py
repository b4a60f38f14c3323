"""How often each guard would have fired in past sessions."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from msgspec import Struct

from memlint.config.schema import Guard
from memlint.memory.project import Project
from memlint.session.guards import Attempt, Judge

if TYPE_CHECKING:
    from memlint.usage import PastAction


class Replay(Struct):
    guard: Guard
    problems: list[str]
    refused: "list[PastAction]" = []
    judged: int = 0


def replay_guards(project: Project, actions: "Iterable[PastAction]") -> list[Replay]:
    """Every configured guard, switched on or not."""
    judges = [Judge(guard, project) for guard in project.config.guards]
    replays = [Replay(judge.guard, judge.problems) for judge in judges]
    for action in actions:
        files = [action.path] if action.path else []
        attempt = Attempt(project, action.command or "", action.cwd, files)
        for judge, replay in zip(judges, replays, strict=True):
            replay.judged += 1
            if judge.matches(attempt):
                replay.refused.append(action)
    return replays
