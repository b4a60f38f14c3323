"""Every command, from a cold start, on a project and on one ten times its size.

python -m benchmarks.scaling
"""

import json
import shutil

from benchmarks import workloads
from benchmarks.prose import Prose
from benchmarks.timing import Cost, Job, measure, ours, scratch
from memlint.testing import Workspace

SIZES = (200, 2000)
FACT = "The nightly export has to wait for the ledger to close"
COMMANDS = [
    ["check"],
    ["check", "--output-format", "sarif"],
    ["check", "--fix"],
    ["status"],
    ["audit"],
    ["audit", "--output-format", "html"],
    ["gc", "--apply"],
    ["review", "--output-format", "json"],
    ["sync"],
    ["promote", "{note}"],
    ["add", FACT, "--evidence", "the outage review"],
    ["revalidate", "wiki"],
    ["observe", "exports", FACT],
    ["recall", "retry limit"],
    ["brief"],
    ["init"],
    ["install"],
    ["rule"],
]
AFTER_A_RUN = [["log"], ["undo"]]


def lay_out(workspace: Workspace, size: int) -> str:
    """`size` notes, half as many skills and wiki pages, five times the observations."""
    prose = Prose(4)
    header = "---\ntitle: Page: {}\nconfidence: high\nlast_validated: 2026-05-01\n---\n"
    pages = {f"wiki/{n}.md": header.format(n) + prose.section() for n in range(size // 2)}
    index = "".join(f"- [Page {n}]({n}.md)\n" for n in range(size // 2))
    entities = (
        {"type": "entity", "name": prose.name(), "entityType": "note"}
        | {"observations": [*prose.setting(), *(prose.sentence() for _ in range(8))]}
        for _ in range(size // 2)
    )
    workloads.skills(workspace, size // 2)
    graph = "\n".join(map(json.dumps, entities))
    workspace.commit(pages | {"wiki/index.md": index, "memory.jsonl": graph})
    return str(workspace.path(workloads.notes(workspace, size)[0]))


def costs(size: int) -> list[Cost]:
    with scratch() as workspace, scratch() as saved:
        note = lay_out(workspace, size)
        shutil.copytree(workspace.root.parent, saved.root.parent, dirs_exist_ok=True)

        def start_over() -> None:
            shutil.rmtree(workspace.root.parent)
            shutil.copytree(saved.root.parent, workspace.root.parent)

        def collect() -> None:
            start_over()
            measure(workspace, Job(ours("memlint", "gc", "--apply")), rounds=1)

        jobs = [
            Job(ours("memlint", *(word.format(note=note) for word in command)), before)
            for commands, before in ((COMMANDS, start_over), (AFTER_A_RUN, collect))
            for command in commands
        ]
        return measure(workspace, *jobs, rounds=1 if size == SIZES[-1] else 3)


if __name__ == "__main__":
    print(f"| Command | {SIZES[0]} notes | {SIZES[1]:,} notes | Ratio |\n|---|---|---|---|")
    for command, small, large in zip(COMMANDS + AFTER_A_RUN, *map(costs, SIZES), strict=True):
        name = " ".join(word for word in command if word.strip("-").isalpha() or "-" in word)
        print(f"| `{name}` | {small} | {large} | {large.seconds / small.seconds:.1f} |")
