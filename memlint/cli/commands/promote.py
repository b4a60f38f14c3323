import os
from enum import StrEnum
from typing import Annotated

import typer

from memlint.cli.common import DryRunOption, Format, FormatOption, project_of, run_plan
from memlint.model.kinds import Tier


class Destination(StrEnum):
    WIKI = "wiki"
    VAULT = "vault"


def command(
    note: Annotated[str, typer.Argument(help="An auto-memory note, by path or by name.")],
    to: Annotated[Destination, typer.Option(help="The tier to move it to.")] = Destination.WIKI,
    diff: DryRunOption = False,
    output_format: FormatOption = Format.TEXT,
) -> None:
    """Move a note up to the wiki or the vault, with its index pointer."""
    from memlint.gc.moving import note_named, plan_move

    is_name = os.path.basename(note) == note and not os.path.lexists(note)
    project = project_of([] if is_name else [note])
    run_plan(
        project,
        lambda memory: plan_move(
            memory, note_named(memory, note) if is_name else project.named[0], Tier(to)
        ),
        "promote",
        write=not diff,
        output_format=output_format,
    )
