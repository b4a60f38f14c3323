"""Which commits changed each path. Read once, then extended by the commits that are new."""

from bisect import bisect_right
from collections.abc import Iterable
from datetime import date
from functools import cached_property
from heapq import nlargest

from msgspec import Struct

from memlint.codebase.facts.checkout import Checkout
from memlint.codebase.facts.tree import PathIndex, ancestors, parent
from memlint.codebase.git import LOG
from memlint.formats.secrets import quote

MOST_COMMITS = 50_000
_RECENT_REMOVALS = 30
_LONGEST_SUBJECT = 300  # enough to hold any secret that starts in the part that is shown


class Commit(Struct, frozen=True, array_like=True, gc=False, order=True):
    """Later commits compare greater."""

    time: int
    number: int  # its place in the log, which orders commits made in the same second
    id: str
    subject: str
    size: int  # files changed; 0 for the commit at which a shallow clone is cut off

    @property
    def day(self) -> date:
        return date.fromtimestamp(min(max(self.time, 86_400), 1 << 34))

    def __str__(self) -> str:
        return f"{self.id[:7]} ({self.day}, {quote(self.subject, 60)})"


class _Log(Struct):
    head: str = ""
    commits: list[Commit] = []
    # Twice the number of each commit that changed the path, plus one if it deleted the path.
    changes: dict[str, list[int]] = {}


class History:
    def __init__(self, checkout: Checkout) -> None:
        log = _current_log(checkout)
        self.commits = log.commits
        self._changes = log.changes
        self._last_changes: dict[str, Commit | None] = {}

    @cached_property
    def paths(self) -> PathIndex:
        """Every path that a commit has held."""
        return PathIndex(self._changes)

    @cached_property
    def removed_names(self) -> set[str]:
        """The names of deleted files, and of the folders that held them."""
        deleted = (path for path, marks in self._changes.items() if any(m & 1 for m in marks))
        return {name for path in deleted for name in path.split("/")}

    def standing_at(self, moment: float) -> Commit | None:
        """The last commit made by then."""
        later = bisect_right(self.by_time, moment, key=lambda commit: commit.time)
        return self.by_time[later - 1] if later else None

    def knows(self, path: str) -> bool:
        return path in self._changes

    def changes(self, path: str) -> list[Commit]:
        """The commits that changed a file, or any file in a folder, newest first."""
        return self.commits_to(self.files_at(path))

    def last_change(self, path: str) -> Commit | None:
        if path not in self._last_changes:
            marks = (mark for file in self.files_at(path) for mark in self._changes[file])
            self._last_changes[path] = max((self.commits[m >> 1] for m in marks), default=None)
        return self._last_changes[path]

    def removal(self, path: str) -> Commit | None:
        """The last commit that deleted the file, or the last of a folder's files."""
        marks = (mark for file in self.files_at(path) for mark in self._changes[file])
        return max((self.commits[mark >> 1] for mark in marks if mark & 1), default=None)

    def existed(self, path: str, commit: Commit) -> bool:
        """Whether the path was there once that commit was made."""
        for file in self.files_at(path):
            events = [(self.commits[mark >> 1], mark & 1) for mark in self._changes[file]]
            if not max((event for event in events if event[0] <= commit), default=(commit, 1))[1]:
                return True
        return False

    def comes_and_goes(self, path: str) -> bool:
        """Whether it has lately vanished again and again, as a folder of drafts does."""
        marks = (mark for file in self.files_at(path) for mark in self._changes[file])
        removals = nlargest(_RECENT_REMOVALS, {self.commits[m >> 1] for m in marks if m & 1})
        return sum(not self.existed(path, commit) for commit in removals) > 2

    def files_at(self, path: str) -> list[str]:
        return [path] if path in self._changes else self._files_by_folder.get(path, [])

    def commits_to(self, files: Iterable[str]) -> list[Commit]:
        numbers = {mark >> 1 for file in files for mark in self._changes.get(file, ())}
        return sorted((self.commits[number] for number in numbers), reverse=True)

    @cached_property
    def by_time(self) -> list[Commit]:
        return sorted(self.commits, key=lambda commit: commit.time)

    @cached_property
    def _files_by_folder(self) -> dict[str, list[str]]:
        direct: dict[str, list[str]] = {}
        for path in self._changes:
            direct.setdefault(parent(path), []).append(path)
        files: dict[str, list[str]] = {}
        for folder, paths in direct.items():
            for holder in ancestors(folder)[:-1]:
                files.setdefault(holder, []).extend(paths)
        return files


def _current_log(checkout: Checkout) -> _Log:
    if not checkout.project.in_git:
        checkout.weakened("the project is not a git repository")
    elif not checkout.has_git:
        checkout.weakened("git is missing or cannot read this repository")
    if not checkout.head:
        return _Log()
    if checkout.shallow:
        checkout.weakened("this is a shallow clone (`git fetch --unshallow` mends that)")
        # It can be deepened while its head stays, so nothing is kept.
        return _extended(checkout, _Log(), checkout.head) or _Log()
    known = checkout.cache.load("history", _Log)
    if known and known.head == checkout.head:
        return known
    log = (known and _updated(checkout, known)) or _extended(checkout, _Log(), checkout.head)
    if log is None:
        checkout.weakened("git could not read the history")
        return _Log()
    checkout.cache.save("history", log)
    return log


def _updated(checkout: Checkout, log: _Log) -> _Log | None:
    abandoned = checkout.git("rev-list", f"{checkout.head}..{log.head}", "--")
    if abandoned is None:
        return None
    if abandoned:  # by an amend, a rebase or a switch of branch
        log = _without(log, set(abandoned.split()))
    return _extended(checkout, log, f"{log.head}..{checkout.head}")


def _without(log: _Log, abandoned: set[str]) -> _Log:
    kept = [commit for commit in log.commits if commit.id not in abandoned]
    numbers = {commit.number: number for number, commit in enumerate(kept)}
    changes = {
        path: left
        for path, marks in log.changes.items()
        if (left := [numbers[m >> 1] * 2 + (m & 1) for m in marks if m >> 1 in numbers])
    }
    commits = [Commit(c.time, numbers[c.number], c.id, c.subject, c.size) for c in kept]
    return _Log(log.head, commits, changes)


def _extended(checkout: Checkout, log: _Log, revisions: str) -> _Log | None:
    output = checkout.git(
        *LOG,
        *("--no-merges", "--date-order", f"--max-count={MOST_COMMITS}", "--no-renames"),
        *("--name-status", "-z", "--format=%x00%x00%H %ct %P%n%s", revisions, "--"),
    )
    if output is None:
        return None
    for record in reversed(output.split("\0\0")):
        header, *fields = record.strip("\0").split("\0")
        if not fields:
            continue
        facts, _, subject = header.partition("\n")
        commit_id, time, *parents = facts.split()
        number = len(log.commits)
        size = 0 if checkout.shallow and not parents else len(fields) // 2
        log.commits.append(
            Commit(int(time or 0), number, commit_id, subject[:_LONGEST_SUBJECT], size)
        )
        for status, path in zip(fields[::2], fields[1::2], strict=False):
            log.changes.setdefault(path, []).append(number * 2 + status.endswith("D"))
    return _Log(checkout.head, log.commits, log.changes)
