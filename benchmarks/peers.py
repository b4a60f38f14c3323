"""`memlint check` beside agnix, skillsaw and sleepsweet, which must be on PATH.

python -m benchmarks.peers [FOLDER OF REAL SKILLS]
"""

import shutil
import sys
from dataclasses import replace
from pathlib import Path

from benchmarks import workloads
from benchmarks.timing import Cost, Job, forget, measure, ours, scratch
from memlint.testing import Workspace

CHECK = ours("memlint", "check")
SIZE = 2000


def report(work: str, own: Cost, peer: str, theirs: Cost) -> None:
    speed, memory = theirs.seconds / own.seconds, own.megabytes / theirs.megabytes
    print(f"| {work} | {own} | {peer}: {theirs} | {speed:.1f} | {memory:.2f} |", flush=True)


def cold(workspace: Workspace) -> Job:
    return Job(CHECK, lambda: forget(workspace))


def after_an_edit(file: Path) -> Job:
    def edit() -> None:
        with file.open("a") as opened:
            opened.write("\nOne more line.\n")

    return Job(CHECK, edit)


def lay_out_skills(workspace: Workspace, source: Path | None, number: int) -> list[Path]:
    if not source:
        return [workspace.path(name) for name in workloads.skills(workspace, number)]
    found = sorted(source.rglob("SKILL.md"))[:number]
    files = {f".claude/skills/{path.parent.name}/SKILL.md": path.read_bytes() for path in found}
    workspace.write(files)
    return [workspace.path(name) for name in files]


def skills(source: Path | None) -> None:
    with scratch() as workspace:
        lay_out_skills(workspace, source, 1)
        skillsaw = Job(["skillsaw", "lint", "."])
        own, theirs = measure(workspace, cold(workspace), skillsaw, rounds=15)
        report("One skill, cold", own, "skillsaw", theirs)
    with scratch() as workspace:
        files = lay_out_skills(workspace, source, SIZE)
        work = f"{len(files):,} skills, {sum(f.stat().st_size for f in files) / 1e6:.0f} MB"
        own, theirs = measure(workspace, cold(workspace), skillsaw, rounds=3)
        report(f"{work}, cold", own, "skillsaw", theirs)
        # skillsaw skips nested projects, and agnix is at its best with few skills to a folder.
        for number, file in enumerate(files):
            folder = workspace.path(f"packages/p{number % 100}/.claude/skills")
            folder.mkdir(parents=True, exist_ok=True)
            last = file.parent.rename(folder / file.parent.name) / file.name
        jobs = cold(workspace), after_an_edit(last), Job(["agnix", "."])
        own, warm, theirs = measure(workspace, *jobs)
        report("The same in 100 folders, cold", own, "agnix", theirs)
        report("The same, warm, one file changed", warm, "agnix", theirs)


def notes() -> None:
    with scratch() as workspace:
        note = workspace.path(workloads.notes(workspace, SIZE)[0])
        database = workspace.home / "sleepsweet.db"
        peer = Job(
            ["sleepsweet", "run", "--db", database], lambda: database.unlink(missing_ok=True)
        )
        own, warm, theirs = measure(workspace, cold(workspace), after_an_edit(note), peer, rounds=3)
        report(f"{SIZE:,} notes, cold", own, "sleepsweet", theirs)
        report("The same, warm, one file changed", warm, "sleepsweet", theirs)
        fewer = [*CHECK, "--ignore", "CLM,COD,AGE"]
        jobs = (replace(job, command=fewer) for job in (cold(workspace), after_an_edit(note)))
        own, warm = measure(workspace, *jobs)
        print(f"\nThe notes without CLM, COD and AGE: {own} cold, {warm} warm")


if __name__ == "__main__":
    if missing := [peer for peer in ("agnix", "skillsaw", "sleepsweet") if not shutil.which(peer)]:
        sys.exit(f"put {', '.join(missing)} on PATH")
    print("| Work | memlint | Peer | Times as fast | Share of its memory |\n|---|---|---|---|---|")
    skills(Path(sys.argv[1]) if sys.argv[1:] else None)
    notes()
