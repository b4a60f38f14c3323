from typing import Annotated

import typer

from memlint.cli.common import DryRunOption, Format, FormatOption, project_of, run_plan
from memlint.memory.revalidate import plan_revalidation


def command(
    paths: Annotated[
        list[str], typer.Argument(help="Pages, or folders of them, that you have checked.")
    ],
    entry: Annotated[
        list[str] | None,
        typer.Option(
            metavar="TITLE", help="Only the entry whose heading holds this, in a page of several."
        ),
    ] = None,
    diff: DryRunOption = False,
    output_format: FormatOption = Format.TEXT,
) -> None:
    """Stamp entries as checked today."""
    run_plan(
        project_of(paths),
        lambda memory: plan_revalidation(memory, entry or ()),
        "revalidate",
        write=not diff,
        output_format=output_format,
        nothing="Already validated today.",
    )
