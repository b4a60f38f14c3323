from typing import Annotated

import typer

from memlint.cli.common import Format, FormatOption, run_plan, say
from memlint.cli.targets import project_and_target


def command(
    graph: Annotated[
        str | None, typer.Argument(help="The graph to reconcile.  [default: the project's]")
    ] = None,
    apply: Annotated[bool, typer.Option("--apply", help="Carry the plan out.")] = False,
    output_format: FormatOption = Format.TEXT,
) -> None:
    """Reconcile the graph with the agents, skills, hooks, rules and MCP servers on disk."""
    from memlint.gc.sync import Synchroniser

    project, named = project_and_target(graph)
    synchroniser = Synchroniser(named)
    run_plan(
        project,
        synchroniser.plan,
        "sync",
        write=apply,
        output_format=output_format,
        nothing="Nothing to change in the graph.",
        how_to_write="`--apply` carries this out.",
        named=[named] if named else [],
        details=lambda: {
            "current": [{"entity": d.name, "path": d.path} for d in synchroniser.current]
        },
    )
    if output_format is Format.TEXT and synchroniser.current:
        say(f"Current: {', '.join(drift.name for drift in synchroniser.current)}.")
