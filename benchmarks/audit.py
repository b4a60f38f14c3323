"""`memlint audit` beside ccusage, on the same generated transcripts. The counts are checked too.

python -m benchmarks.audit CCUSAGE [MEGABYTES]
"""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path

from benchmarks.transcripts import Workload, generate
from memlint.testing import Workspace

ROUNDS = 7
AUDIT = [str(Path(sys.executable).with_name("memlint")), "audit", "--output-format", "json"]


def measure(command: list[str], workload: Workload, variables: dict[str, str]) -> tuple[float, ...]:
    """Wall seconds, CPU seconds, and the megabytes of the largest process."""
    start = time.perf_counter()
    process = subprocess.Popen(
        command, cwd=workload.project, env=variables, stdout=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{command[0]} failed")
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def check_counts(workload: Workload, variables: dict[str, str]) -> None:
    report = json.loads(subprocess.check_output(AUDIT, cwd=workload.project, env=variables))
    for key in ("reads", "upkeep_reads"):
        found = Counter({Path(file["path"]).name: file[key] for file in report["files"]})
        if found != getattr(workload, key) or report["window"]["sessions"] != workload.sessions:
            raise SystemExit(f"the audit's {key} or sessions are not those that were generated")


def compare(ccusage: str, workload: Workload, folder: Path) -> None:
    own = folder / "own"
    variables = Workspace(folder).variables | {
        "CLAUDE_CONFIG_DIR": str(workload.claude_dir),
        "XDG_STATE_HOME": str(own / "state"),
        "XDG_CACHE_HOME": str(own / "cache"),
    }
    check_counts(workload, variables)
    commands = {
        "ccusage": [ccusage, "claude", "session", "--offline"],
        "memlint, first run": AUDIT,
        "memlint, nothing new": AUDIT,
    }
    runs = defaultdict(list)
    for _ in range(ROUNDS):
        shutil.rmtree(own)
        for name, command in commands.items():
            runs[name].append(measure(command, workload, variables))
    print(f"{workload.size / 1e6:,.0f} MB of transcripts, medians of {ROUNDS}")
    peer = statistics.median(run[0] for run in runs["ccusage"])
    for name, measured in runs.items():
        wall, cpu, memory = map(statistics.median, zip(*measured, strict=True))
        print(f"{name:21} {wall:5.2f} s  {cpu:5.2f} s CPU  {memory:4.0f} MB  {peer / wall:4.1f}x")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        megabytes = float(sys.argv[2]) if sys.argv[2:] else 2000
        compare(os.path.abspath(sys.argv[1]), generate(Path(scratch), megabytes), Path(scratch))
