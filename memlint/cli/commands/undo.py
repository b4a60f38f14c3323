from typing import Annotated

import typer

from memlint.changes.undo import undo
from memlint.cli.common import project_of, say
from memlint.report.terminal import one_line


def command(
    run: Annotated[
        str | None, typer.Argument(help="A run from `memlint log`.  [default: this project's last]")
    ] = None,
) -> None:
    """Put a run back, byte for byte. Refuses to overwrite a later edit."""
    project = project_of()
    undone, paths = undo(project, run)
    say(f"Undid run {undone.id} ({undone.command}, {undone.time}).")
    for path in paths:
        say(one_line(f"  {project.environment.display(path)}"))
