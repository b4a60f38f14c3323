from typing import Annotated

import typer

from memlint.changes.restore import restore
from memlint.cli.common import project_of, say


def command(
    item: Annotated[str, typer.Argument(metavar="ID", help="An archived item from `memlint log`.")],
) -> None:
    """Bring back one archived item, whatever was edited since."""
    project = project_of()
    outcome = restore(project, item)
    for change in outcome.plan.changes:
        say(f"Restored {item} to {project.environment.display(change.path)}.")
    if not outcome.run:
        say(f"{item} is already back.")
