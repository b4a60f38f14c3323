from typing import Annotated

import typer

from memlint.cli.common import DryRunOption, project_of, run_plan, say, warn
from memlint.session import installation
from memlint.session.installation import Scope
from memlint.session.schedules import Schedule


def command(
    scope: Annotated[
        Scope, typer.Option(help="This project's settings, or your own for every project.")
    ] = Scope.PROJECT,
    diff: DryRunOption = False,
) -> None:
    """Take out what `install` put in, this project's schedule included."""
    project = project_of()
    jobs = Schedule(project)
    units = jobs.installed_units()
    if units and not diff:
        jobs.stop_timers()
    plan = run_plan(
        project,
        lambda _: installation.plan_uninstall(project, scope, units),
        "uninstall",
        write=not diff,
        nothing=f"No hooks are installed in the {scope} scope.",
        named=[jobs.unit_folder],
    )
    if not diff:
        installation.remove_new_folders(plan, project.environment)
    if lines := jobs.installed_cron_lines():
        if not diff:
            jobs.set_cron_lines([])
        say("\n".join([f"Your crontab {'would lose' if diff else 'no longer has'}:", *lines]))
    for other in set(Scope) - {scope}:
        if installation.wired_in(installation.scope_folder(project, other) / "settings.json"):
            warn(f"the {other} scope has the hooks; `--scope {other}` takes those out")
