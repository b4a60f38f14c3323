"""Timing whole processes, each in a scratch home."""

import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from memlint.testing import Workspace


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float  # the peak of the largest process

    def __str__(self) -> str:
        return f"{self.seconds:.3f} s, {self.megabytes:.0f} MB"


@dataclass(frozen=True)
class Job:
    command: Sequence[str | Path]
    before: Callable[[], object] = lambda: None  # runs untimed, ahead of each round
    stdin: bytes = b""


@contextmanager
def scratch() -> Iterator[Workspace]:
    with tempfile.TemporaryDirectory() as folder:
        yield Workspace(Path(folder))


def ours(program: str, *arguments: str | Path) -> list[str | Path]:
    return [Path(sys.executable).with_name(program), *arguments]


def forget(workspace: Workspace) -> None:
    """Make the next run a cold one."""
    for folder in (workspace.environment.cache_dir, workspace.environment.state_dir):
        shutil.rmtree(folder, ignore_errors=True)


def measure(workspace: Workspace, *jobs: Job, rounds: int = 5) -> list[Cost]:
    """Each job's median cost. The jobs take turns, so that a busy moment hits them alike."""
    runs = [[_run(workspace, job) for job in jobs] for _ in range(rounds)]
    return [
        Cost(statistics.median(c.seconds for c in costs), max(c.megabytes for c in costs))
        for costs in zip(*runs, strict=True)
    ]


def _run(workspace: Workspace, job: Job) -> Cost:
    job.before()
    with tempfile.TemporaryFile() as stdin, tempfile.TemporaryFile() as errors:
        stdin.write(job.stdin)
        stdin.seek(0)
        peak = workspace.home / "peak"
        # A child inherits its parent's peak, so a small process has to stand between.
        command = ["/usr/bin/time", "--quiet", "--format=%M", f"--output={peak}", *job.command]
        streams = {"stdin": stdin, "stdout": subprocess.DEVNULL, "stderr": errors}
        start = time.perf_counter()
        status = subprocess.call(command, cwd=workspace.root, env=workspace.variables, **streams)
        seconds = time.perf_counter() - start
        if status not in (0, 1):
            errors.seek(0)
            sys.exit(f"{job.command} exited {status}: {errors.read().decode()}")
    return Cost(seconds, int(peak.read_text()) / 1024)
