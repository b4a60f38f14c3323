from typing import Annotated

import typer

from memlint.cli.common import (
    DryRunOption,
    Format,
    FormatOption,
    run_plan,
)
from memlint.cli.targets import project_and_target


def command(
    entity: Annotated[str, typer.Argument(help="What the observation is about.")],
    text: Annotated[str, typer.Argument(help="The observation; for a relation, the other entity.")],
    relation: Annotated[
        str | None, typer.Option(metavar="TYPE", help="Add the relation ENTITY TYPE TEXT instead.")
    ] = None,
    scratch: Annotated[
        bool, typer.Option("--scratch", help="Working state, which gc archives after its TTL.")
    ] = False,
    entity_type: Annotated[
        str, typer.Option("--type", metavar="TYPE", help="The type of a new entity.")
    ] = "note",
    graph: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Where to add it.  [default: the project's graph]"),
    ] = None,
    session: Annotated[str | None, typer.Option(metavar="ID", help="Who is saying it.")] = None,
    diff: DryRunOption = False,
    output_format: FormatOption = Format.TEXT,
) -> None:
    """Add an observation or a relation to the session graph."""
    from memlint.gc.observe import Addition, Observer
    from memlint.gc.tracking import current_session

    project, named = project_and_target(graph)
    observer = Observer(Addition(entity, text, relation, entity_type, scratch), named)
    run_plan(
        project,
        observer.plan,
        "observe",
        write=not diff,
        output_format=output_format,
        nothing="The graph has that already.",
        named=[named] if named else [],
    )
    if not diff:
        observer.record(project.environment, session or current_session(project.environment))
