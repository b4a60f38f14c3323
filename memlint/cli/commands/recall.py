from typing import Annotated

import typer

from memlint.cli.common import Format, FormatOption, exit_on_failures, warn
from memlint.model.wording import count
from memlint.report.recall import hit_object, render_hits
from memlint.report.terminal import Paint, to_json
from memlint.session.loading import memory_of, project_at


def command(
    query: Annotated[
        list[str], typer.Argument(help='Words, "a phrase" in double quotes, or a prefix*.')
    ],
    limit: Annotated[
        int, typer.Option(min=1, max=1000, metavar="N", help="The most hits to show.")
    ] = 10,
    output_format: FormatOption = Format.TEXT,
) -> None:
    """Search every tier of memory, and the archive."""
    from memlint.search.recall import recall

    memory = memory_of(project_at("."))
    environment = memory.environment
    hits = recall(memory, " ".join(query), limit)
    if output_format is Format.JSON:
        print(to_json({"hits": list(map(hit_object, hits))}), end="")
    elif hits:
        print(render_hits(hits, environment, Paint.for_stdout(environment)))
    else:
        print(f"Nothing matches, in {count(len(memory.select()), 'memory file')} or the archive.")
    for notice in memory.project.unread_notices:
        warn(notice)
    exit_on_failures(memory.plugins.failures)
