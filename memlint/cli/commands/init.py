from functools import partial
from typing import Annotated

import typer

from memlint.cli.common import DryRunOption, Format, FormatOption, project_of, run_plan
from memlint.hosts.initialise import plan_init


def command(
    import_wiki: Annotated[
        bool, typer.Option("--import-wiki", help="Import the wiki's index in CLAUDE.md.")
    ] = False,
    diff: DryRunOption = False,
    output_format: FormatOption = Format.TEXT,
) -> None:
    """Set this project up with a configuration and a wiki."""
    run_plan(
        project_of(),
        partial(plan_init, import_wiki=import_wiki),
        "init",
        write=not diff,
        output_format=output_format,
        nothing="This project is already set up.",
    )
