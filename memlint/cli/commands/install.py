from typing import Annotated

import typer

from memlint.cli.common import DryRunOption, project_of, run_plan, say, warn
from memlint.session import installation
from memlint.session.installation import Scope
from memlint.session.schedules import Schedule, Scheduler


def command(
    scope: Annotated[
        Scope, typer.Option(help="This project's settings, or your own for every project.")
    ] = Scope.PROJECT,
    schedule: Annotated[
        bool,
        typer.Option("--schedule", help="Also schedule this project's lint and freshness pass."),
    ] = False,
    scheduler: Annotated[
        Scheduler | None, typer.Option(help="Schedule with this.  [default: the first that works]")
    ] = None,
    diff: DryRunOption = False,
) -> None:
    """Wire memlint into Claude Code's hooks, and add the lint-memory skill."""
    project = project_of()
    jobs = Schedule(project)
    scheduler = scheduler or (jobs.best_scheduler() if schedule else None)
    units = jobs.units() if scheduler is Scheduler.SYSTEMD else {}
    lines = jobs.cron_lines() if scheduler in (Scheduler.CRON, Scheduler.PRINT) else []
    run_plan(
        project,
        lambda _: installation.plan_install(project, scope, units),
        installation.COMMAND,
        write=not diff,
        nothing="The hooks are already installed.",
        named=[jobs.unit_folder],
    )
    if units and not diff:
        jobs.start_timers()
        say("Started the timers. `memlint uninstall` stops them.")
    elif scheduler is Scheduler.PRINT:
        say("\n".join(["Nothing was scheduled. These are the entries, in cron's form:", *lines]))
    elif lines:
        if not diff:
            jobs.set_cron_lines(lines)
        say("\n".join([f"Your crontab {'would get' if diff else 'now has'}:", *lines]))
    for remark in installation.remarks(project, scope):
        warn(remark)
