"""How much drift is caught: delete what real notes name, commit, and count the warnings.

usage: python -m benchmarks.drift.recall CHECKOUT...

Mentions are found with plain patterns that share nothing with memlint's reading, so a miss may
also be a sentence that memlint is right to leave alone. Each miss is printed. Only copies change.
"""

import json
import random
import re
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from benchmarks.drift.findings import find
from memlint import MARKDOWN_KINDS, Severity
from memlint.testing import Workspace

PATH = r"`([\w./-]+/[\w.-]+\.\w+)(?::\d+)?`"
COMMAND = (
    r"(?:`|^)(?:npm run|pnpm run|pnpm|yarn|bun run|make|just) (?!install\b|run\b)([a-z][\w:-]+)"
)


def mentions(workspace: Workspace, pattern: str) -> Iterator[tuple[Path, int, str, str]]:
    for document in workspace.memory().checked(MARKDOWN_KINDS):
        for number, line in enumerate(document.text.split("\n"), 1):
            for name in dict.fromkeys(re.findall(pattern, line)):
                yield document.path, number, name, line


def delete_files(workspace: Workspace, names: set[str]) -> set[str]:
    tracked = set(workspace.git("ls-files", "-z").split("\0"))
    tracked -= set(workspace.git("ls-files", "-z", "-ci", "--exclude-standard").split("\0"))
    doomed = {name for name in names & tracked if not name.endswith((".md", ".mdc"))}
    for name in doomed:
        workspace.path(name).unlink(missing_ok=True)
    return doomed


def delete_scripts(workspace: Workspace, names: set[str]) -> set[str]:
    deleted: set[str] = set()
    listing = workspace.git("ls-files", "-z", "*package.json", "*Makefile", "*justfile")
    for path in filter(Path.is_file, map(workspace.path, listing.split("\0"))):
        text = path.read_text("utf-8")
        if path.suffix == ".json":
            try:
                package = json.loads(text)
            except ValueError:  # a template, or a fixture that is broken on purpose
                continue
            deleted |= {name for name in names if package.get("scripts", {}).pop(name, None)}
            text = json.dumps(package, indent=2)
        else:
            for name in names:
                text, number = re.subn(rf"(?m)^{name}\b(?![\w-]).*:.*\n(?:[\t ].*\n)*", "", text)
                deleted |= {name} if number else set()
        path.write_text(text, "utf-8")
    return deleted


def measure(checkout: Path, totals: Counter[tuple[str, str]]) -> None:
    rules = {"stale-path": (PATH, delete_files), "stale-command": (COMMAND, delete_scripts)}
    for rule, (pattern, delete) in rules.items():
        with tempfile.TemporaryDirectory() as folder:
            workspace = Workspace(Path(folder))
            shutil.copytree(checkout, workspace.root, symlinks=True, dirs_exist_ok=True)
            named = list(mentions(workspace, pattern))
            names = sorted({name for _, _, name, _ in named})
            deleted = delete(workspace, set(random.Random(0).sample(names, len(names) // 2)))
            workspace.commit(date="2030-01-01")
            found = {(f.path, f.line): f.level for f in find(workspace.root, (rule,))}
            for path, number, name, line in named:
                if name in deleted:
                    totals[rule, outcome := found.get((path, number), "quiet")] += 1
                    if outcome != Severity.WARNING:
                        place = f"{checkout.name}/{path.relative_to(workspace.root)}:{number}"
                        print(rule, outcome, place, name, line.strip()[:240], sep="\t")


if __name__ == "__main__":
    outcomes: Counter[tuple[str, str]] = Counter()
    for argument in sys.argv[1:]:
        measure(Path(argument).resolve(), outcomes)
    for (rule_name, level), total in sorted(outcomes.items()):
        print(f"{total:6} {rule_name} {level}", file=sys.stderr)
