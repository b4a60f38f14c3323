"""What the commands share: finding the project, and showing or carrying out a plan."""

import os
import sys
from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from memlint.cli import FAILURE
from memlint.memory.memory import Memory
from memlint.memory.project import Project, find_root
from memlint.model.environment import Environment
from memlint.model.plan import Plan
from memlint.model.wording import count
from memlint.plugins import Plugins
from memlint.report.terminal import Paint, printable, to_json


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


FormatOption = Annotated[
    Format, typer.Option("--output-format", help="For people, or for programs.")
]
DryRunOption = Annotated[bool, typer.Option("--diff", help="Show the change, and write nothing.")]


def say(text: str) -> None:
    """Print a line that may hold users' text."""
    print(printable(text))


def warn(text: str) -> None:
    print(f"memlint: {printable(text)}", file=sys.stderr)


def named_paths(paths: Iterable[str | Path] | None, environment: Environment) -> list[Path]:
    return list(
        dict.fromkeys(_real_folder(environment.absolute(path), environment) for path in paths or ())
    )


def project_of(paths: Iterable[str | Path] | None = None, *, all_projects: bool = False) -> Project:
    """The project of the first path, or else of the working folder."""
    environment = Environment.current()
    named = named_paths(paths, environment)
    root = find_root(named[0] if named else environment.cwd, environment)
    return Project(root, environment, named, all_projects=all_projects, with_foreign=True)


def exit_on_failures(failures: Sequence[str]) -> None:
    for failure in failures:
        warn(failure)
    if failures:
        raise typer.Exit(FAILURE)


def run_plan(
    project: Project,
    planner: Callable[[Memory], Plan],
    command: str,
    *,
    write: bool,
    output_format: Format = Format.TEXT,
    nothing: str = "Nothing to change.",
    how_to_write: str = "",
    named: Sequence[Path] = (),
    details: Callable[[], dict[str, Any]] = dict,
) -> Plan:
    """Print a plan, and if asked carry it out. Both ways, it is the same plan.

    `details` gives further keys for the JSON, once the plan is made.
    """
    from memlint.changes.boundary import Boundary
    from memlint.changes.writer import Outcome, apply, require_allowed
    from memlint.report.plans import plan_object, render_plan

    plugins = Plugins(project.environment)
    if write:
        outcome = apply(lambda: Memory(project, plugins), planner, project, command, named)
    else:
        memory = Memory(project, plugins)
        outcome = Outcome(planner(memory))
        require_allowed(outcome.plan, Boundary(memory, named))
        memory.save_cache()
    plan, run = outcome.plan, outcome.run
    if output_format is Format.JSON:
        print(to_json(plan_object(plan, write, run.id if run else None) | details()), end="")
    else:
        shown = render_plan(plan, project.environment, Paint.for_stdout(project.environment))
        print(shown, end="\n" if shown else "")
        files = count(len(plan.changes), "file")
        if run:
            print(f"Changed {files}. `memlint undo {run.id}` puts it all back.")
        else:
            say(f"Would change {files}. {how_to_write}".strip() if plan.changes else nothing)
    exit_on_failures(plugins.failures)
    return plan


def _real_folder(path: Path, environment: Environment) -> Path:
    """Resolve the symlinks that lead to a project, as the working folder has; keep those in it."""
    if path.is_relative_to(environment.cwd) or path.is_relative_to(environment.claude_dir):
        return path
    root = find_root(path, environment)
    return Path(os.path.realpath(root)) / path.relative_to(root)
