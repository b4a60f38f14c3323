"""Planning `install` and `uninstall`: the hooks, and the `lint-memory` skill."""

import os
import shlex
import shutil
import sys
import sysconfig
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from enum import StrEnum
from pathlib import Path

from memlint.changes.files import current_bytes
from memlint.changes.journal import Write, journal_path, open_journal
from memlint.memory.host_settings import read_settings, settings_files
from memlint.memory.project import Project
from memlint.model.environment import Environment
from memlint.model.plan import Action, Change, Plan, Step
from memlint.session import wiring
from memlint.session.guards import Judge
from memlint.session.loading import guards_in_force

COMMAND = "install"
_SKILL = "skills/lint-memory/SKILL.md"


class Scope(StrEnum):
    PROJECT = "project"
    USER = "user"


def scope_folder(project: Project, scope: Scope) -> Path:
    return project.root / ".claude" if scope is Scope.PROJECT else project.environment.claude_dir


def plan_install(project: Project, scope: Scope, units: dict[Path, bytes]) -> Plan:
    """`units` are the files of a schedule."""
    folder = scope_folder(project, scope)
    settings, skill = folder / "settings.json", folder / _SKILL
    command = wiring.hook_command(_program(project, scope))
    wired = wiring.wire(current_bytes(settings) or b"", settings, command, _events(project))
    wanted = [(settings, wired, f"run {wiring.PROGRAM} on session events")]
    wanted += ((path, unit, "run memlint on a schedule") for path, unit in units.items())
    if foreign := _foreign_skill(skill, project.environment):
        return _plan("install", wanted, foreign)
    return _plan("install", [*wanted, (skill, _skill_text(), "add the lint-memory skill")])


def plan_uninstall(project: Project, scope: Scope, units: Iterable[Path]) -> Plan:
    folder = scope_folder(project, scope)
    settings, skill = folder / "settings.json", folder / _SKILL
    wanted: list[tuple[Path, bytes | None, str]] = [
        (settings, _without_hooks(settings, project.environment), "stop running on session events"),
        *((path, None, "stop running on a schedule") for path in units),
    ]
    if foreign := _foreign_skill(skill, project.environment):
        return _plan("uninstall", wanted, foreign)
    return _plan("uninstall", [*wanted, (skill, None, "remove the lint-memory skill")])


def remove_new_folders(plan: Plan, environment: Environment) -> None:
    """After an uninstall: the folders that the install made, if they are empty again."""
    folders = {
        folder
        for change in plan.changes
        for write in _installed(change.path, environment)
        for folder in write.path.parents[: write.new_folders]
    }
    folders.update(c.path.parent for c in plan.changes if c.path.match(_SKILL))
    for folder in sorted(folders, reverse=True):
        with suppress(OSError):
            folder.rmdir()


def setup_problems(project: Project) -> list[str]:
    """What keeps a hook that the settings switch on from working."""
    wired = {event for path in settings_files(project) for event in wired_in(path)}
    problems = [p for guard in guards_in_force(project) for p in Judge(guard, project).problems]
    if wired and not wired.issuperset(_events(project)):
        problems.insert(0, "capture or guards are on, but not wired: run `memlint install` again")
    return problems


def remarks(project: Project, scope: Scope) -> Iterator[str]:
    """What the user should know after an install."""
    own = scope_folder(project, scope) / "settings.json"
    for path in dict.fromkeys(settings_files(project)):
        name = project.environment.display(path)
        if read_settings(path).get("disableAllHooks") is True:
            yield f"{name} sets `disableAllHooks`, so no hook will run"
        if path != own and wired_in(path):
            yield f"{name} has the hooks too, so they may run twice; uninstall one of the two"
    if scope is Scope.PROJECT and _program(project, scope) != wiring.PROGRAM:
        yield f"{wiring.PROGRAM} is not on PATH, so its path is written out, for this machine only"
    elif scope is Scope.PROJECT and project.environment.variables.get("VIRTUAL_ENV") == sys.prefix:
        yield "the hooks will run only when Claude Code is started in this virtual environment"
    yield from (p for guard in project.config.guards for p in Judge(guard, project).problems)


def wired_in(settings: Path) -> set[str]:
    return wiring.wired_events(read_settings(settings))


def _events(project: Project) -> list[str]:
    guards = project.config.hooks.guards or project.user_config.hooks.guards
    return [
        *wiring.CORE_EVENTS,
        *(wiring.GUARD_EVENTS if guards else ()),
        *(wiring.CAPTURE_EVENTS if project.config.hooks.capture else ()),
    ]


def _program(project: Project, scope: Scope) -> str:
    """A project's settings are shared, so they name the program as everyone's PATH has it."""
    on_path = shutil.which(wiring.PROGRAM, path=project.environment.variables.get("PATH", ""))
    own = shutil.which(wiring.PROGRAM, path=sysconfig.get_path("scripts")) or on_path
    if not own or (on_path and scope is Scope.PROJECT):
        return wiring.PROGRAM
    return shlex.quote(Path(own).absolute().as_posix())


def _without_hooks(settings: Path, environment: Environment) -> bytes | None:
    """A file that is as an install left it goes back to what the journal says it was."""
    content = current_bytes(settings)
    for write in _installed(settings, environment):
        if write.after == content:
            content = write.before
    return content and wiring.unwire(content, settings)


def _skill_text() -> bytes:
    return Path(__file__).with_name("lint_memory_skill.md").read_bytes()


def _foreign_skill(path: Path, environment: Environment) -> Action | None:
    """A skill of that name is ours only as this version or an earlier one wrote it."""
    content = current_bytes(path)
    ours = [_skill_text(), *(write.after or b"" for write in _installed(path, environment))]
    if content is None or content.splitlines() in [text.splitlines() for text in ours]:
        return None
    return Action("skill", path, "memlint did not write this text")


def _installed(path: Path, environment: Environment) -> list[Write]:
    """What each install did to a file, newest first."""
    if not journal_path(environment).exists():
        return []
    real = Path(os.path.realpath(path))
    with open_journal(environment) as journal:
        runs = [run for run in journal.runs() if run.command == COMMAND and run.state != "undone"]
        return [write for run in runs for write in journal.writes(run) if write.path == real]


def _plan(kind: str, wanted: Sequence[tuple[Path, bytes | None, str]], *left: Action) -> Plan:
    changes = {
        Change(path, before, after, Step.EDIT): reason
        for path, after, reason in wanted
        if (before := current_bytes(path)) != after
    }
    actions = (Action(kind, change.path, reason) for change, reason in changes.items())
    return Plan(tuple(actions), tuple(changes), left)
