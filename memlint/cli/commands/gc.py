from typing import Annotated

import typer

from memlint.cli.common import Format, FormatOption, project_of, run_plan
from memlint.gc.compact import plan_compaction
from memlint.memory.memory import Memory
from memlint.model.errors import MemlintError
from memlint.model.kinds import Kind
from memlint.model.plan import Plan


def command(
    graph: Annotated[str | None, typer.Argument(help="Collect only this graph.")] = None,
    apply: Annotated[bool, typer.Option("--apply", help="Carry the plan out.")] = False,
    output_format: FormatOption = Format.TEXT,
) -> None:
    """Compact the session graph. Prints the plan; `--apply` carries it out."""
    project = project_of([graph] if graph else [])

    def planner(memory: Memory) -> Plan:
        graphs = [document for document in memory.judged if document.kind is Kind.GRAPH]
        if graph and not graphs:
            raise MemlintError(f"{graph} is not a graph: name a .jsonl or .json file")
        return plan_compaction(graphs)

    run_plan(
        project,
        planner,
        "gc",
        write=apply,
        output_format=output_format,
        nothing="Nothing to collect.",
        how_to_write="`--apply` carries this out.",
    )
