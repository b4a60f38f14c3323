"""Bringing the history up to date with the transcripts on disk."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from memlint.model.environment import Environment
from memlint.model.errors import MemlintError
from memlint.usage.history import History, open_history

if TYPE_CHECKING:
    from memlint.usage.intake import Intake, Task, Unreadable
    from memlint.usage.transcript import TranscriptReader

# Called with the bytes read so far, and the bytes to read in all.
OnProgress = Callable[[int, int], None]
Found = tuple[str, int, int, str | None]  # path, size, mtime, and the host whose folder holds it

_SUFFIXES = (".jsonl", ".jsonl.zst", ".json")
_NOT_TRANSCRIPTS = ("journal.jsonl", ".meta.json", "sessions-index.json")
_NOT_SEARCHED = ("tool-results", "memory", ".git", "node_modules")
_BATCH_BYTES = 16 << 20
_BATCHES_A_COMMIT = 32  # a session that ends during a long scan waits for no more than these
_MOST_WORKERS = 4


def scan(
    environment: Environment,
    readers: "list[TranscriptReader]",
    folders: Sequence[Path] = (),
    on_progress: OnProgress | None = None,
    guests: bool = False,
) -> list[str]:
    """Read what is new under `folders`, or in the hosts' own. Says what could not be read."""
    problems: list[str] = []
    for folder in folders:
        if not os.path.exists(folder):
            raise MemlintError(f"{folder} does not exist")
    places: dict[Path, str | None] = dict.fromkeys(folders) or {
        folder: reader.name for reader in readers for folder in reader.folders(environment)
    }
    found = [file for folder, host in places.items() for file in _find(str(folder), host, problems)]
    with open_history(environment, guests) as history:
        stamps = history.stamps()
        changed = [file for file in found if stamps.get(file[0]) != file[1:3]]
        if changed:
            problems += _read(history, changed, readers, environment, on_progress)
    return problems


def shell_variables(environment: Environment) -> dict[str, str]:
    return {
        "HOME": str(environment.home),
        "CLAUDE_CONFIG_DIR": str(environment.claude_dir),
        "CODEX_HOME": str(environment.codex_dir),
    }


def transcripts_under(place: Path) -> list[Path]:
    return [Path(file[0]) for file in _find(str(place), None, [])]


def _find(place: str, host: str | None, problems: list[str]) -> Iterator[Found]:
    if os.path.isfile(place):
        status = os.stat(place)
        yield place, status.st_size, status.st_mtime_ns, host
        return
    pending, seen = [place], set()
    while pending:
        folder = pending.pop()
        try:
            with os.scandir(folder) as listing:
                entries = {entry.name: entry for entry in listing}
        except OSError as error:
            if not isinstance(error, FileNotFoundError):
                problems.append(f"cannot list {folder}: {error.strerror}")
            continue
        for name, entry in entries.items():
            with suppress(OSError):
                if entry.is_dir():
                    real = os.path.realpath(entry.path) if entry.is_symlink() else entry.path
                    if name not in _NOT_SEARCHED and real not in seen:
                        seen.add(real)
                        pending.append(entry.path)
                elif name.endswith(_SUFFIXES) and not name.endswith(_NOT_TRANSCRIPTS):
                    has_plain_twin = name.endswith(".zst") and name[:-4] in entries
                    if entry.is_file() and not has_plain_twin:
                        status = entry.stat()
                        yield entry.path, status.st_size, status.st_mtime_ns, host


def _read(
    history: History,
    files: list[Found],
    readers: "list[TranscriptReader]",
    environment: Environment,
    on_progress: OnProgress | None,
) -> list[str]:
    from memlint.usage.intake import Intake, Task

    earlier = history.progress({file[0] for file in files})
    tasks = [Task(*file, earlier.get(file[0])) for file in files]
    batches = _batches(tasks)
    total, done = sum(task.unread for task in tasks), 0
    problems = []
    results = _run(batches, readers, shell_variables(environment))
    for number, (batch, intakes) in enumerate(zip(batches, results, strict=True), 1):
        for intake in intakes:
            if isinstance(intake, Intake):
                history.add(intake)
            elif intake:
                problems.append(f"cannot read {intake.path}: {intake.reason}")
        if number % _BATCHES_A_COMMIT == 0:
            history.commit()
        done += sum(task.unread for task in batch)
        if on_progress:
            on_progress(done, total)
    history.commit()
    return problems


def _batches(tasks: "list[Task]") -> "list[list[Task]]":
    """The largest first, so that the workers finish together."""
    batches: list[list[Task]] = []
    room = 0
    for task in sorted(tasks, key=lambda task: -task.unread):
        if room <= 0:
            batches.append([])
            room = _BATCH_BYTES
        batches[-1].append(task)
        room -= task.unread + 50_000  # opening a file costs about as much as reading this
    return batches


def _run(
    batches: "list[list[Task]]", readers: "list[TranscriptReader]", variables: dict[str, str]
) -> "Iterable[list[Intake | Unreadable | None]]":
    from functools import partial

    work = partial(_take_in_batch, readers=readers, variables=variables)
    workers = min(os.cpu_count() or 1, _MOST_WORKERS, len(batches) // 2)
    finished = 0
    if workers > 1:
        import signal
        from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

        # Some sandboxes allow no worker processes; what is left is then read here.
        with suppress(OSError, NotImplementedError, BrokenExecutor):
            ignore_interrupt = (signal.SIGINT, signal.SIG_IGN)
            pool = ProcessPoolExecutor(workers, None, signal.signal, ignore_interrupt)
            try:
                for result in pool.map(work, batches):
                    finished += 1
                    yield result
            finally:
                pool.shutdown(cancel_futures=True)
    yield from map(work, batches[finished:])


def _take_in_batch(
    batch: "list[Task]", readers: "list[TranscriptReader]", variables: dict[str, str]
) -> "list[Intake | Unreadable | None]":
    from memlint.usage.intake import take_in

    return [take_in(task, readers, variables) for task in batch]
