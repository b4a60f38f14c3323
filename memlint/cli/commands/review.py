import sys
from typing import Annotated

import typer

from memlint.cli.common import DryRunOption, Format, FormatOption, say
from memlint.cli.targets import places_of
from memlint.model.errors import MemlintError


def command(
    id: Annotated[str | None, typer.Argument(help="One decision, by its id.")] = None,
    choice: Annotated[
        str | None,
        typer.Argument(help="keep, replace, revalidate, archive, not-a-conflict or promote."),
    ] = None,
    walk: Annotated[
        bool | None,
        typer.Option("--walk/--list", help="Ask, or only list.  [default: ask in a terminal]"),
    ] = None,
    reopen: Annotated[bool, typer.Option("--reopen", help="Forget the answer to ID.")] = False,
    graph: Annotated[
        str | None, typer.Option(metavar="FILE", help="The graph that you gave to gc.")
    ] = None,
    wiki: Annotated[
        str | None, typer.Option(metavar="DIR", help="The wiki that you gave to gc.")
    ] = None,
    diff: DryRunOption = False,
    output_format: FormatOption = Format.TEXT,
) -> None:
    """Walk the open decisions: conflicts, suggestions, provisional and expired entries."""
    from memlint.cli import reviewing
    from memlint.state import answers

    places = places_of(graph, wiki)
    if reopen:
        if not id or not answers.reopen(places.project.environment, id):
            raise MemlintError("`--reopen` needs the id of a decision that was answered")
        say(f"Forgot the answer to {id}.")
    elif id and choice:
        reviewing.answer(places, id, choice, not diff, output_format)
    elif output_format is Format.TEXT and (_has_terminal() if walk is None else walk):
        reviewing.walk(places, id, write=not diff)
    else:
        reviewing.show(places, id, output_format)


def _has_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()
