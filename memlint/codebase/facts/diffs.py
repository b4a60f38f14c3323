"""Facts read from commits' diffs. A commit never changes, so each is read once."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from memlint.codebase.facts.checkout import LARGEST_SOURCE, Checkout

_BATCH = 750  # commits a git call, which bounds memory
_RETRIES = 4  # halvings of a batch that git cannot read, as when a partial clone lacks a file
_UNREADABLE = "\0"
PATCH = ("-p", "-U0", "--no-renames", "--full-index")  # to shorten ids, git would search for them


def read_commits(
    checkout: Checkout,
    name: str,
    commits: Iterable[str],
    options: Sequence[str],
    digest: Callable[[bytes], str],
) -> dict[str, str]:
    """What `digest` makes of each commit's diff, kept in the cache under `name`."""
    wanted = list(commits)
    if not wanted:
        return {}
    known = checkout.cache.load(name, dict[str, str]) or {}
    if missing := [commit for commit in dict.fromkeys(wanted) if commit not in known]:
        known |= dict.fromkeys(missing, "")
        for commit, diff in diffs(checkout, missing, options):
            known[commit] = _UNREADABLE if diff is None else digest(diff)
        if not checkout.shallow:
            checkout.cache.save(name, known)
    if any(known[commit] == _UNREADABLE for commit in wanted):
        checkout.weakened("this clone lacks some old files")
    return {commit: known[commit] for commit in wanted if known[commit] not in ("", _UNREADABLE)}


def diffs(
    checkout: Checkout, commits: list[str], options: Sequence[str]
) -> Iterator[tuple[str, bytes | None]]:
    """Each commit with its diff, or None if git cannot read it. Empty diffs are left out."""

    def read(batch: list[str]) -> list[tuple[str, bytes | None]]:
        return list(_read_batch(checkout, batch, options, _RETRIES))

    batches = [commits[start : start + _BATCH] for start in range(0, len(commits), _BATCH)]
    if len(batches) == 1:
        yield from read(commits)
    elif batches:
        from concurrent.futures import ThreadPoolExecutor

        with ThreadPoolExecutor(2) as pool:
            for results in pool.map(read, batches):
                yield from results


def _read_batch(
    checkout: Checkout, commits: list[str], options: Sequence[str], retries: int
) -> Iterator[tuple[str, bytes | None]]:
    output = checkout.git_bytes(
        *("-c", f"core.bigFileThreshold={LARGEST_SOURCE}", "diff-tree", "--stdin", "-r", "--root"),
        *("--format=%x00%x00%x00%H", *options),
        stdin="".join(f"{commit}\n" for commit in commits),
    )
    if output is not None:
        width = len(commits[0])
        for record in output.split(b"\0\0\0")[1:]:
            record = record.lstrip(b"\0")
            yield record[:width].decode(errors="replace"), record[width:]
    elif retries and len(commits) > 1:
        half = len(commits) // 2
        yield from _read_batch(checkout, commits[:half], options, retries - 1)
        yield from _read_batch(checkout, commits[half:], options, retries - 1)
    else:
        yield from ((commit, None) for commit in commits)


def file_patches(patch: bytes) -> Iterator[tuple[str, bytes]]:
    """Each file of a patch without renames, with its hunks."""
    for section in patch.split(b"\ndiff --git a/")[1:]:
        names = section[: section.find(b"\n")]  # "PATH b/PATH"
        if (hunks := section.find(b"\n@@")) >= 0:
            yield names[: (len(names) - 3) // 2].decode(errors="replace"), section[hunks:]


def read_objects(checkout: Checkout, names: list[str]) -> list[bytes]:
    """The content of each `COMMIT:PATH`; none where there is no such file."""
    request = "".join(f"{name}\n" for name in names)
    output = (names and checkout.git_bytes("cat-file", "--batch", stdin=request)) or b""
    contents = []
    position = 0
    for _ in names:
        end = output.find(b"\n", position) + 1
        size = output[position:end].rpartition(b" ")[2].strip()
        contents.append(output[end : end + int(size)] if size.isdigit() else b"")
        position = end + int(size) + 1 if size.isdigit() else end or position
    return contents
