from typing import Annotated

import typer

from memlint.cli.common import (
    Format,
    FormatOption,
    exit_on_failures,
    run_plan,
    say,
    warn,
)
from memlint.cli.targets import places_of
from memlint.model.wording import count


def command(
    graph: Annotated[str | None, typer.Argument(help="Collect only this graph.")] = None,
    apply: Annotated[bool, typer.Option("--apply", help="Carry the plan out.")] = False,
    wiki: Annotated[
        str | None,
        typer.Option(metavar="DIR", help="Promote to this wiki, even from a private graph."),
    ] = None,
    no_promote: Annotated[bool, typer.Option("--no-promote", help="Add no wiki entries.")] = False,
    session: Annotated[
        str | None, typer.Option(metavar="ID", help="The session that wrote what is new.")
    ] = None,
    output_format: FormatOption = Format.TEXT,
) -> None:
    """Compact the session graph, and promote what lasts. Prints the plan; `--apply` applies it."""
    from memlint.gc.collect import NOT_COLLECTED, Collector, Options
    from memlint.gc.tracking import current_session

    places = places_of(graph, wiki)
    project, environment = places.project, places.project.environment
    session = session or current_session(environment)
    collector = Collector(Options(session, places.graph, places.wiki, promote=not no_promote))
    plan = run_plan(
        project,
        collector.plan,
        "gc",
        write=apply,
        output_format=output_format,
        nothing="Nothing to collect.",
        details=lambda: {"scanned": {str(s.graph.path): len(s.keys) for s in collector.sweeps}},
        how_to_write="`--apply` carries this out.",
        named=[places.wiki] if places.wiki else [],
    )
    if apply:
        collector.record()
    refused = (action for action in plan.suggestions if action.kind == NOT_COLLECTED)
    exit_on_failures([f"will not collect {action.path}: {action.reason}" for action in refused])
    if not collector.sweeps:
        warn(
            f"found no session graph for {project.root}; name one, or `memlint observe` starts one"
        )
    for sweep in collector.sweeps if output_format is Format.TEXT else ():
        size = count(len(sweep.keys), "observation")
        say(f"Read {size} in {environment.display(sweep.graph.path)}.")
