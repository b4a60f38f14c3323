"""How long `gc --apply` takes on large graphs, and what it makes of labelled pairs.

python -m benchmarks.graphs [PAIRS.jsonl ...]
"""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from benchmarks.prose import Prose
from benchmarks.timing import Job, forget, measure, ours, scratch
from memlint.gc.collect import Collector, Options

SIZES = (5_000, 50_000)
WIKI_PAGES = 200


def notes(prose: Prose) -> Iterator[str]:
    """Sentences and settings. One in twenty is repeated, and one in twenty superseded."""
    while True:
        roll = prose.chance.random()
        if roll < 0.05:
            yield from [prose.sentence()] * 2
        elif roll < 0.10:
            yield from prose.setting()
        else:
            yield prose.setting()[0] if roll < 0.3 else prose.sentence()


def log(prose: Prose) -> Iterator[str]:
    """Lines that differ in their values only, so that each is like all the others."""
    while True:
        batch, rows = prose.chance.sample(range(10**6), 2)
        yield f"Import batch {batch} wrote {rows} rows to the ledger"


def entity(name: str, observations: list[str]) -> str:
    record = {"type": "entity", "name": name, "entityType": "note", "observations": observations}
    return json.dumps(record) + "\n"


def time_gc(texts: Iterator[str], size: int, per_entity: int, pages: int) -> str:
    prose = Prose(1)
    names = range(size // per_entity)
    graph = "".join(entity(f"{prose.name()} {n}", list(islice(texts, per_entity))) for n in names)
    with scratch() as workspace:
        workspace.write({f"wiki/{n}.md": prose.section() for n in range(pages)})

        def start_over() -> None:
            forget(workspace)
            workspace.write({"memory.jsonl": graph})

        (cost,) = measure(workspace, Job(ours("memlint", "gc", "--apply"), start_over), rounds=3)
    return str(cost)


def compact_pairs(path: Path) -> None:
    """Each pair is the two observations of one entity, in a graph of its own."""
    total, compacted = Counter(), Counter()
    with scratch() as workspace:
        for pair in map(json.loads, path.read_text("utf-8").splitlines()):
            graph = entity(pair.get("subject") or "notes", [pair["a"], pair["b"]])
            workspace.write({"memory.jsonl": graph})
            plan = Collector(Options("benchmark")).plan(workspace.memory(use_cache=False))
            total[pair["label"]] += 1
            compacted[pair["label"]] += bool(plan.actions)
    print(path.name, *(f"{label} {compacted[label]}/{total[label]}" for label in sorted(total)))


def main() -> None:
    for name in sys.argv[1:]:
        compact_pairs(Path(name))
    for size in SIZES if len(sys.argv) == 1 else ():
        for label, texts, per_entity, pages in (
            ("notes, 20 an entity", notes, 20, 0),
            ("notes, one entity", notes, size, 0),
            (f"notes, 20 an entity, {WIKI_PAGES} wiki pages", notes, 20, WIKI_PAGES),
            ("a log, one entity", log, size, 0),
        ):
            print(f"{size:>6} {label}: {time_gc(texts(Prose(0)), size, per_entity, pages)}")


if __name__ == "__main__":
    main()
