"""How often the two rules speak on real stores. Read each alarm to tell the false ones.

python benchmarks/claims/alarms.py [--show SEVERITY:RULE] PROJECT...
"""

import argparse
import tempfile
from collections import Counter
from pathlib import Path

from memlint import Memory, Plugins, Project, Selection, check
from memlint.claims import STATING_KINDS, statements
from memlint.testing import Workspace


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("projects", nargs="+", type=Path)
    parser.add_argument("--show", action="append", default=[], help="as in warning:duplicate")
    arguments = parser.parse_args()
    tally: Counter[str] = Counter()
    total = 0
    for root in map(Path.resolve, arguments.projects):
        with tempfile.TemporaryDirectory() as home:
            project = Project(root, Workspace(Path(home)).environment, with_user=False)
            memory = Memory(project, Plugins(), use_cache=False)
            result = check(memory, Selection(("CLM",)))
        assert not result.failures, result.failures
        total += sum(len(statements(document)) for document in memory.select(STATING_KINDS))
        for finding in result.findings:
            tally[kind := f"{finding.level}:{finding.name}"] += 1
            if kind in arguments.show:
                other = finding.related[0]
                print(f"{finding.path}:{finding.line}\n  {finding.message}\n  {other.message}")
    print(f"{total:,} statements")
    for kind, number in sorted(tally.items()):
        print(f"{kind}: {number} ({1000 * number / total:.2f} per 1,000)")


if __name__ == "__main__":
    main()
