"""What the COD and AGE rules add to a run, on 20,000 files and 10,000 commits.

usage: python -m benchmarks.drift.speed
"""

import random
import subprocess
from collections.abc import Callable, Iterator
from itertools import count

from benchmarks.timing import Job, forget, measure, ours, scratch
from memlint.testing import Workspace

FILES, COMMITS, NOTES = 20_000, 10_000, 50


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
    subprocess.run(
        ["git", "fast-import", "--quiet"],
        cwd=workspace.root,
        input=stream,
        env=workspace.variables,
        check=True,
    )
    workspace.git("repack", "-adfq")
    workspace.git("reset", "--quiet", "--hard")
    workspace.write({f"~memory/note{number}.md": note(chance) for number in range(NOTES)})
    workspace.commit(
        {"CLAUDE.md": note(chance), "Makefile": "check:\n\tpytest\n"}, date="2026-01-01"
    )


def main() -> None:
    with scratch() as workspace:
        build(workspace)
        revisions = count(COMMITS)
        states: dict[str, Callable[[], object]] = {
            "cold": lambda: forget(workspace),
            "warm": lambda: None,
            "after a commit": lambda: workspace.commit({path(0): source(0, next(revisions))}),
        }
        for state, before in states.items():
            without, full = measure(
                workspace,
                Job(ours("memlint", "check", "--ignore", "COD,AGE"), before),
                Job(ours("memlint", "check"), before),
            )
            print(f"{state}: {full.seconds - without.seconds:.2f} s more ({full})")


if __name__ == "__main__":
    main()
