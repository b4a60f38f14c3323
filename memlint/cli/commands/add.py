from typing import Annotated

import typer

from memlint.cli.common import DryRunOption, Format, FormatOption, named_paths, project_of, run_plan


def command(
    observation: Annotated[str, typer.Argument(help="What you found, in a sentence or a few.")],
    evidence: Annotated[
        list[str] | None,
        typer.Option(
            "--evidence",
            "-e",
            metavar="TEXT",
            help="A file, commit, link or sighting that shows it. Required; may be repeated.",
        ),
    ] = None,
    confidence: Annotated[
        str, typer.Option(metavar="LEVEL", help="high, medium, low, or from 0 to 1.")
    ] = "medium",
    title: Annotated[
        str, typer.Option(metavar="TEXT", help="What it is about; by default, its first claim.")
    ] = "",
    entry_type: Annotated[
        str, typer.Option("--type", metavar="TYPE", help="Such as decision or gotcha.")
    ] = "",
    wiki: Annotated[
        str | None, typer.Option(metavar="PATH", help="Where to write, if not the project's wiki.")
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Write it even if memory repeats or contradicts it.")
    ] = False,
    diff: DryRunOption = False,
    output_format: FormatOption = Format.TEXT,
) -> None:
    """Write a wiki entry and its index line, unless memory repeats or contradicts it."""
    from memlint.gc.adding import NewEntry, plan_addition

    project = project_of()
    named = named_paths([wiki] if wiki else [], project.environment)
    entry = NewEntry(observation, evidence or [], confidence, title, entry_type)
    plan = run_plan(
        project,
        lambda memory: plan_addition(memory, entry, next(iter(named), None), force),
        "add",
        write=not diff,
        output_format=output_format,
        nothing="Not added. Correct what memory says, or add it all the same with `--force`.",
        named=named,
    )
    if not plan.changes:
        raise typer.Exit(1)
