"""How well `memlint check` and `relate` do on labelled pairs of statements.

    python benchmarks/claims/accuracy.py [--misses] PAIRS.jsonl...

Each statement goes into a note of its own, and all the pairs of a file into one wiki. A pair counts
as found if a warning joins its two notes. A proof is wrong if it names another kind than the label,
or if the label says that the earlier statement `keeps` something that the later one lacks.
"""

import argparse
import json
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

from memlint import Severity, relate
from memlint.testing import Workspace

RULES = {"conflict": "contradiction", "duplicate": "duplicate", "refines": "duplicate"}
Pair = dict[str, Any]


def warned(pairs: list[Pair], titles: list[str]) -> dict[int, str]:
    """The rule that warns of each pair, by its position."""
    with tempfile.TemporaryDirectory() as folder:
        workspace = Workspace(Path(folder))
        for number, pair in enumerate(pairs):
            for side, title in zip("ab", titles, strict=True):
                heading = f"# {title} {pair.get('subject') or ''}".strip("# ")
                text = f"# {heading}\n\n" * bool(heading) + f"- {pair[side]}\n"
                workspace.write({f"wiki/{number}-{side}.md": text})
        found = {}
        for finding in workspace.check(select=["CLM"]):
            paths = {finding.path, *(related.path for related in finding.related)}
            notes = Counter(int(path.stem.partition("-")[0]) for path in paths)
            if finding.level is Severity.WARNING:
                found |= {
                    n: finding.name
                    for n in notes
                    if notes[n] == 2 and found.get(n) != "contradiction"
                }
        return found


def is_wrong_proof(pair: Pair, kind: str) -> bool:
    return RULES.get(pair["label"]) != RULES[kind] or pair.get("keeps", False)


def score(path: Path, show_misses: bool, titles: list[str]) -> Counter[str]:
    pairs = [json.loads(line) for line in path.read_text("utf-8").split("\n") if line]
    found = warned(pairs, titles)
    tally: Counter[str] = Counter()
    for number, pair in enumerate(pairs):
        expected, got = RULES.get(pair["label"]), found.get(number)
        relation = relate(pair["a"], pair["b"], pair.get("subject"))
        wrong = relation.proof and is_wrong_proof(pair, relation.kind)
        tally.update([f"labelled {expected}", f"warned {got}", f"right {got}" * (got == expected)])
        tally.update(["wrong proofs" * wrong, "proofs" * (relation.proof and not wrong)])
        if wrong or (show_misses and got != expected):
            verdict = "WRONG PROOF" if wrong else f"{got or 'missed'} ({relation.kind})"
            print(f"{pair['label']}, {verdict}:\n  {pair['a']}\n  {pair['b']}")
    return tally


def summary(tally: Counter[str]) -> str:
    related = tally["labelled contradiction"] + tally["labelled duplicate"]
    parts = [
        f"{rule}: precision {tally[f'right {rule}']}/{tally[f'warned {rule}']}, "
        f"recall {tally[f'right {rule}']}/{tally[f'labelled {rule}']}"
        for rule in ("contradiction", "duplicate")
    ]
    return "; ".join([*parts, f"proofs {tally['proofs']}/{related}, {tally['wrong proofs']} wrong"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--misses", action="store_true", help="print each pair judged wrongly")
    parser.add_argument("--titles", nargs=2, default=["", ""], help="of the two notes of each pair")
    arguments = parser.parse_args()
    tallies = {
        path.name: score(path, arguments.misses, arguments.titles) for path in arguments.files
    }
    for name, tally in {**tallies, "all": sum(tallies.values(), Counter())}.items():
        print(f"{name}: {summary(tally)}")


if __name__ == "__main__":
    main()
