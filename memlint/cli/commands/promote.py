from enum import StrEnum
from typing import Annotated

import typer

from memlint.cli.common import DryRunOption, Format, FormatOption, project_of, run_plan
from memlint.model.kinds import Tier


class Destination(StrEnum):
    WIKI = "wiki"
    VAULT = "vault"


def command(
    note: Annotated[str, typer.Argument(help="An auto-memory note.")],
    to: Annotated[Destination, typer.Option(help="The tier to move it to.")] = Destination.WIKI,
    diff: DryRunOption = False,
    output_format: FormatOption = Format.TEXT,
) -> None:
    """Move a note up to the wiki or the vault, with its index pointer."""
    from memlint.gc.moving import plan_move

    project = project_of([note])
    run_plan(
        project,
        lambda memory: plan_move(memory, project.named[0], Tier(to)),
        "promote",
        write=not diff,
        output_format=output_format,
    )
