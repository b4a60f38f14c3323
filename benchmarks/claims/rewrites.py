"""Mine real rewrites: bullets of memory files in which a commit changed one literal.

    python benchmarks/claims/rewrites.py GIT_DIR... > rewrites.jsonl

The output is a pair set for accuracy.py. Every pair is labelled a conflict unread, so recall on
it is a floor: some rewrites mend a typo or bump a running count.
"""

import json
import re
import subprocess
import sys
from collections.abc import Iterator

MEMORY_FILES = ["*CLAUDE.md", "*AGENTS.md", "*memory*/*.md", "*memories/*.md", "*.claude/rules/*"]
LITERAL = re.compile(r"[\d`/_]|\w\.\w")
MOST_PER_REPOSITORY = 40


def hunks(git_dir: str) -> Iterator[tuple[list[str], list[str]]]:
    log = subprocess.run(
        [
            "git",
            "-C",
            git_dir,
            "log",
            "-p",
            "-U0",
            "--no-renames",
            "--format=",
            "--",
            *MEMORY_FILES,
        ],
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=True,
    )
    for hunk in log.stdout.split("\n@@"):
        old, new = (re.findall(rf"^{sign} *[-*] (.+)", hunk, re.M) for sign in ("-", r"\+"))
        if len(old) == len(new):
            yield old, new


def changes_one_literal(old: str, new: str) -> bool:
    a, b = old.split(), new.split()
    changed = [pair for pair in zip(a, b, strict=False) if pair[0] != pair[1]]
    if len(a) != len(b) or len(a) < 4 or len(changed) != 1:
        return False
    first, second = (word.strip("`*.,;:()。") for word in changed[0])
    return first != second and all(LITERAL.search(word) for word in changed[0])


def main() -> None:
    for git_dir in sys.argv[1:]:
        found = {
            old[:30]: (old.strip(), new.strip())  # one of each bullet, however often it changed
            for olds, news in hunks(git_dir)
            for old, new in zip(olds, news, strict=True)
            if changes_one_literal(old, new)
        }
        for a, b in list(found.values())[:MOST_PER_REPOSITORY]:
            print(json.dumps({"a": a, "b": b, "label": "conflict", "subject": None}))


if __name__ == "__main__":
    main()
