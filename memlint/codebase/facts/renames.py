"""Where a removed file or folder went."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from memlint.codebase.facts.checkout import Checkout
from memlint.codebase.facts.diffs import read_commits
from memlint.codebase.facts.history import Commit, History
from memlint.codebase.facts.tree import Tree

_MOST_HOPS = 5
_OPTIONS = ("-M", "-l2000", "--diff-filter=R", "--name-status", "-z")
# Git pairs files that are half alike, and any two that are empty. Under another name, a file
# must be this alike for us to call it the same one.
_SURE_SIMILARITY = 75


class Departure(Struct, frozen=True):
    path: str
    commit: Commit
    successor: str | None = None  # where it is now, if git saw it renamed
    sure: bool = True


def departures(
    checkout: Checkout, history: History, tree: Tree, paths: Iterable[str]
) -> dict[str, Departure]:
    """What became of each of the paths that a commit removed, through any later renames."""
    found = {path: Departure(path, commit) for path in paths if (commit := history.removal(path))}
    trails = {path: (path, True) for path in found}
    for _ in range(_MOST_HOPS):
        removals = {at: commit for at, _ in trails.values() if (commit := history.removal(at))}
        ids = {commit.id for commit in removals.values()}
        listings = read_commits(checkout, "renames", sorted(ids), _OPTIONS, _listing)
        renames = {commit: _parse(listing) for commit, listing in listings.items()}
        onward = {}
        for path, (at, sure) in trails.items():
            commit = removals.get(at)
            step = commit and _successor(at, renames.get(commit.id, {}), commit, history)
            if step and step[0] in tree:
                found[path] = Departure(path, found[path].commit, step[0], sure and step[1])
            elif step:
                onward[path] = (step[0], sure and step[1])
        trails = onward
    return found


def _listing(diff: bytes) -> str:
    return diff.decode(errors="replace").strip("\0\n")


def _parse(listing: str) -> dict[str, tuple[str, int]]:
    fields = listing.split("\0")
    rows = zip(fields[::3], fields[1::3], fields[2::3], strict=False)
    return {old: (new, int(status[1:])) for status, old, new in rows}


def _successor(
    path: str, renames: dict[str, tuple[str, int]], commit: Commit, history: History
) -> tuple[str, bool] | None:
    if path in renames:
        new, similarity = renames[path]
        same_name = new.rpartition("/")[2] == path.rpartition("/")[2]
        return new, same_name or similarity >= _SURE_SIMILARITY
    # A folder went where most of its files went, each keeping its place within it.
    files = [file for file in history.files_at(path) if history.removal(file) == commit]
    homes = Counter(
        renames[file][0].removesuffix(inner)
        for file in files
        if file in renames and renames[file][0].endswith(inner := file[len(path) :])
    )
    for home, moved in homes.most_common(1):
        if moved * 2 > len(files):
            earlier = any(
                change < commit for change in history.changes(home)
            )  # so it was merged, not renamed
            return home, moved == len(files) and not earlier
    return None
