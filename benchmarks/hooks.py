"""What each hook costs the agent, as a whole process. skillsaw must be on PATH.

python -m benchmarks.hooks
"""

import json
import os
import random
import shutil
import sys
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks import workloads
from benchmarks.prose import Prose
from benchmarks.timing import Cost, Job, measure, ours, scratch
from memlint.state.sessions import last_run, open_records
from memlint.testing import Workspace

ROUNDS = 15
GUARD = '[hooks]\nguards = true\n[[guards]]\nname = "g"\nreason = "r"\ncommand = "git stash"\n'


def hook(workspace: Workspace, name: str, before: Callable[[], object] = str, **fields) -> Job:
    event = {"hook_event_name": name, "session_id": "s", "cwd": str(workspace.root)} | fields
    return Job(ours("memlint-hook"), before, json.dumps(event).encode())


def tool(workspace: Workspace, name: str, event: str = "PostToolUse", **tool_input: str) -> Job:
    return hook(workspace, event, tool_name=name, tool_input=tool_input)


def edit(workspace: Workspace, file: Path) -> Job:
    """Each round adds a sentence, so that nothing about the file is cached."""
    prose, original = Prose(2), file.read_text()
    return hook(
        workspace,
        "PostToolUse",
        lambda: file.write_text(f"{original}\n{prose.sentence()}\n"),
        tool_name="Edit",
        tool_input={"file_path": str(file)},
        tool_response={"originalFile": original},
    )


def wait_until(condition: Callable[[], object]) -> None:
    while not condition():
        time.sleep(0.05)
    time.sleep(0.1)


def settle(workspace: Workspace) -> None:
    """Wait out the last session's gc, so that it does not compete with what is timed."""

    def is_settled() -> bool:
        with open_records(workspace.environment, workspace.root) as records:
            return not records.unsettled()

    wait_until(is_settled)


def begin(workspace: Workspace) -> None:
    """A first session, whose weekly lint fills the cache."""
    workspace.commit({"README.md": "A shop.\n"})
    measure(workspace, hook(workspace, "SessionStart"), rounds=1)
    wait_until(lambda: last_run(workspace.environment, workspace.root, "lint"))


def store(workspace: Workspace) -> Path:
    """200 notes, written over the past half year. Gives one of them."""
    chance, now = random.Random(1), workspace.environment.now.timestamp()
    files = [workspace.path(name) for name in workloads.notes(workspace, 200)]
    for file in files:
        os.utime(file, (now - chance.uniform(0, 180) * 86_400,) * 2)
    return files[0]


def row(work: str, cost: Cost, remark: str = "") -> None:
    print(f"| {work} | {cost.seconds * 1000:.0f} ms | {remark} |", flush=True)


def idle_events() -> None:
    with scratch() as workspace:
        store(workspace)
        workspace.write({"memlint.toml": GUARD})
        begin(workspace)
        jobs = {
            "Idle: an edit of source code": tool(workspace, "Edit", file_path="src/app.py"),
            "Idle: a read of README.md": tool(workspace, "Read", file_path="README.md"),
            "Idle: after a shell command": tool(workspace, "Bash", command="make test"),
            "Idle: before one, guards on": tool(workspace, "Bash", "PreToolUse", command="ls"),
            "A guard refuses": tool(workspace, "Bash", "PreToolUse", command="git stash"),
        }
        python = Job([sys.executable, "-c", "pass"])
        bare, *costs = measure(workspace, python, *jobs.values(), rounds=2 * ROUNDS)
        row("Bare Python", bare)
        for work, cost in zip(jobs, costs, strict=True):
            row(work, cost, f"{cost.seconds / bare.seconds:.1f} times bare Python")


def skill_edit() -> None:
    """Skills are not compared with each other, so instructions add the search for conflicts."""
    for work, others in {
        "An edit of one skill of ten": {},
        "The same, beside a CLAUDE.md": {"CLAUDE.md": Prose(5).section() + Prose(6).section()},
    }.items():
        with scratch() as workspace:
            skill = workspace.path(workloads.skills(workspace, 10)[0])
            workspace.write(others)
            begin(workspace)
            peer = Job(["skillsaw", "lint", skill])
            own, theirs = measure(workspace, edit(workspace, skill), peer, rounds=ROUNDS)
            ratio = theirs.seconds / own.seconds
            row(
                work, own, f"{ratio:.1f} times as fast as skillsaw ({theirs.seconds * 1000:.0f} ms)"
            )


def whole_session() -> None:
    with scratch() as workspace:
        note = store(workspace)
        begin(workspace)
        end = hook(workspace, "SessionEnd")
        measure(workspace, end, rounds=1)
        start = hook(workspace, "SessionStart", lambda: settle(workspace))
        costs = measure(workspace, start, edit(workspace, note), end, rounds=ROUNDS)
        settle(workspace)
        for work, cost in zip(("start", "an edit of a note", "end"), costs, strict=True):
            row(f"200 notes: {work}", cost)
        row("The three together", Cost(sum(cost.seconds for cost in costs), 0))


def large_graph() -> None:
    with scratch() as workspace:
        prose = Prose(3)
        entities = (
            {"type": "entity", "name": f"e{number}", "entityType": "note"}
            | {"observations": [prose.sentence() for _ in range(10)]}
            for number in range(5000)
        )
        workspace.write({"memory.jsonl": "\n".join(map(json.dumps, entities))})
        [cost] = measure(workspace, hook(workspace, "SessionEnd"), rounds=1)
        started = time.perf_counter()
        wait_until(lambda: last_run(workspace.environment, workspace.root, "gc"))
        job = f"its gc goes on for {time.perf_counter() - started:.0f} s"
        row("End, with 50,000 observations", cost, job)


if __name__ == "__main__":
    if not shutil.which("skillsaw"):
        sys.exit("put skillsaw on PATH")
    print("| Event | Median | |\n|---|---|---|")
    idle_events()
    skill_edit()
    whole_session()
    large_graph()
