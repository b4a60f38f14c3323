from typing import Annotated, Any

import typer

from memlint.changes.journal import Journal, Run, open_journal
from memlint.cli.common import Format, FormatOption, project_of, say
from memlint.model.environment import Environment
from memlint.report.plans import action_lines, action_object, diff_lines
from memlint.report.terminal import Paint, one_line, to_json

_ACTIONS_SHOWN = 20


def command(
    run: Annotated[str | None, typer.Argument(help="Show this run in full, with its diff.")] = None,
    limit: Annotated[int, typer.Option(min=1, metavar="N", help="How many runs to show.")] = 20,
    all_projects: Annotated[
        bool, typer.Option("--all-projects", help="Include other projects' runs.")
    ] = False,
    output_format: FormatOption = Format.TEXT,
) -> None:
    """Show what memlint changed and why, newest first."""
    project = project_of()
    with open_journal(project.environment) as journal:
        runs = (
            [journal.run(run)]
            if run
            else journal.runs(None if all_projects else project.main)[:limit]
        )
        if output_format is Format.JSON:
            print(to_json({"runs": [_run_object(found, journal) for found in runs]}), end="")
            return
        for found in runs:
            _print_run(found, journal, project.environment, in_full=bool(run))
    if not runs:
        say(f"memlint has changed nothing in {'any project' if all_projects else project.root}.")


def _run_object(run: Run, journal: Journal) -> dict[str, Any]:
    actions = [
        {
            "id": item.id,
            **action_object(item.action),
            "archived": bool(item.action.removed),
            "restored": item.restored,
        }
        for item in journal.actions(run)
    ]
    return {
        "run": run.id,
        "time": run.time,
        "command": run.command,
        "state": run.state,
        "project": run.project,
        "actions": actions,
    }


def _print_run(run: Run, journal: Journal, environment: Environment, in_full: bool) -> None:
    paint = Paint.for_stdout(environment)
    print(
        paint(
            one_line(f"run {run.id}  {run.time}  {run.command}  ({run.state})  {run.project}"),
            "bold",
        )
    )
    actions = journal.actions(run)
    for item in actions if in_full else actions[:_ACTIONS_SHOWN]:
        for line in action_lines(item.action, environment, paint):
            print(f"  {line}")
        if item.action.removed:
            print(
                f"      {'restored' if item.restored else f'archived: `memlint restore {item.id}`'}"
            )
    if in_full:
        for write in journal.writes(run):
            if write.written:
                print(
                    "",
                    *diff_lines(write.path, write.before, write.after, environment, paint),
                    sep="\n",
                )
    elif len(actions) > _ACTIONS_SHOWN:
        print(
            f"  ... and {len(actions) - _ACTIONS_SHOWN} more; `memlint log {run.id}` shows them all"
        )
    print()
