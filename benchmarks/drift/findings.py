"""List the COD and AGE findings in real checkouts, each with its line, to be read and judged.

usage: python -m benchmarks.drift.findings CHECKOUT...
"""

import sys
import tempfile
from collections import Counter
from datetime import datetime
from pathlib import Path

from memlint import Environment, Finding, Memory, Plugins, Project, Selection, check
from memlint.testing import Workspace


def find(root: Path, select: tuple[str, ...]) -> list[Finding]:
    """With an empty home, so that nobody's own notes or settings take part."""
    with tempfile.TemporaryDirectory() as folder:
        scratch = Workspace(Path(folder))
        environment = Environment(
            root, scratch.home, datetime.now().astimezone(), scratch.variables
        )
        result = check(Memory(Project(root, environment), Plugins(environment)), Selection(select))
    assert not result.failures, result.failures
    return result.findings


def main(roots: list[Path]) -> None:
    totals: Counter[str] = Counter()
    for root in roots:
        for finding in find(root, ("COD", "AGE")):
            line = finding.path.read_text("utf-8").split("\n")[finding.line - 1]
            around = line[max(finding.column - 90, 0) : finding.column + 110].strip()
            place = f"{finding.path.relative_to(root.parent)}:{finding.line}"
            print(finding.name, finding.level, place, finding.message, around, sep="\t")
            totals[f"{finding.name} {finding.level}"] += 1
    for name, number in sorted(totals.items()):
        print(f"{number:6} {name}", file=sys.stderr)


if __name__ == "__main__":
    main([Path(argument).resolve() for argument in sys.argv[1:]])
