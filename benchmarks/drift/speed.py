"""What the COD and AGE rules add to a run, on 20,000 files and 10,000 commits.

usage: python benchmarks/drift/speed.py FOLDER    (the repository is built there once)
"""

import os
import random
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from memlint.testing import Workspace

FILES, COMMITS, NOTES, RUNS = 20_000, 10_000, 50, 3


def path(number: int) -> str:
    return f"src/area{number % 40}/part{number % 400}/module{number}.py"


def source(number: int, revision: int) -> str:
    body = "    total = sum(item.price for item in order.items)\n    return total\n\n\n"
    names = (f"handle_{number}_{n}_{revision * (n == 0)}" for n in range(12))
    return f"LIMIT_{number} = 5\n" + "".join(f"def {name}(order):\n{body}" for name in names)


def history(chance: random.Random) -> Iterator[str]:
    """A stream for `git fast-import`. Each commit renames two functions; one in ten deletes."""
    for commit in range(COMMITS):
        moment = 1_700_000_000 + commit * 3600
        yield f"commit refs/heads/main\ncommitter T <t@example.com> {moment} +0000\ndata 4\nWork\n"
        for number in chance.sample(range(FILES), 2) if commit else range(FILES + COMMITS // 10):
            text = source(number, commit)
            yield f"M 100644 inline {path(number)}\ndata {len(text)}\n{text}\n"
        if commit % 10 == 9:
            yield f"D {path(FILES + commit // 10)}\n"


def note(chance: random.Random) -> str:
    named = chance.sample(range(FILES + COMMITS // 10), 10)
    lines = [f"- `handle_{n}_0_0` in `{path(n)}` rounds down. `LIMIT_{n}` is 5.\n" for n in named]
    return "".join([*lines, "- Run `make check` and mind `SomeLibraryClass`.\n"])


def build(workspace: Workspace) -> None:
    chance = random.Random(0)
    workspace.git("init", "--quiet", "--initial-branch=main")
    stream = "".join(history(chance)).encode()
    subprocess.run(["git", "fast-import", "--quiet"], cwd=workspace.root, input=stream, check=True)
    workspace.git("repack", "-adfq")
    workspace.git("reset", "--quiet", "--hard")
    workspace.write({f"~memory/note{number}.md": note(chance) for number in range(NOTES)})
    workspace.commit(
        {"CLAUDE.md": note(chance), "Makefile": "check:\n\tpytest\n"}, date="2026-01-01"
    )


def run(workspace: Workspace, state: str, *options: str) -> tuple[float, float]:
    """Wall and CPU seconds."""
    if state == "cold":
        shutil.rmtree(workspace.environment.cache_dir, ignore_errors=True)
    elif state == "after a commit":
        workspace.commit({path(0): source(0, time.time_ns())}, date="2026-01-02")
    started, used = time.perf_counter(), sum(os.times()[2:4])
    command = [sys.executable, "-m", "memlint", "check", *options]
    done = subprocess.run(command, cwd=workspace.root, env=workspace.variables, capture_output=True)
    assert done.returncode in (0, 1), done.stderr
    return time.perf_counter() - started, sum(os.times()[2:4]) - used


def main(folder: Path) -> None:
    workspace = Workspace(folder)
    if not (workspace.root / ".git").exists():
        build(workspace)
    for state in ("cold", "warm", "after a commit"):
        without = min(run(workspace, state, "--ignore", "COD,AGE") for _ in range(RUNS))
        full = min(run(workspace, state) for _ in range(RUNS))
        wall, cpu = full[0] - without[0], full[1] - without[1]
        print(f"{state}: {wall:.2f} s more wall time, {cpu:.2f} s more CPU")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
