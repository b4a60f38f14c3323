"""When a tracked note came to say something."""

from collections.abc import Iterable
from hashlib import sha256

from memlint.codebase.facts.checkout import Checkout
from memlint.codebase.facts.diffs import PATCH, diffs, file_patches
from memlint.codebase.facts.history import Commit, History

_MOST_PATHSPECS = 100  # past this, asking for whole folders is quicker and fits a command line


def writings(
    checkout: Checkout, history: History, mentions: Iterable[tuple[str, str]]
) -> dict[tuple[str, str], list[Commit]]:
    """For each note and text, the commits that added a line with that text to the note."""
    commits = {(note, text): history.changes(note) for note, text in mentions}
    keys = {mention: _key(*mention, changes) for mention, changes in commits.items() if changes}
    known = checkout.cache.load("authorship", dict[str, list[str]]) or {}
    if missing := [mention for mention, key in keys.items() if key not in known]:
        added = _added_lines(checkout, history, {note for note, _ in missing})
        for note, text in missing:
            known[keys[note, text]] = [
                commit for commit, lines in added.get(note, ()) if text in lines
            ]
        checkout.cache.save("authorship", dict(list(known.items())[-20_000:]))
    return {
        mention: [commit for commit in commits[mention] if commit.id in known[key] and commit.size]
        for mention, key in keys.items()
    }


def _key(note: str, text: str, changes: list[Commit]) -> str:
    return sha256(ascii((note, text, changes[0].id, len(changes))).encode()).hexdigest()[:20]


def _added_lines(
    checkout: Checkout, history: History, notes: set[str]
) -> dict[str, list[tuple[str, str]]]:
    asked = notes
    depth = max(note.count("/") for note in notes)
    while len(asked) > _MOST_PATHSPECS and depth:
        asked = {"/".join(note.split("/")[:depth]) for note in notes}
        depth -= 1
    options = (*PATCH, "--", *(f":(literal){path}" for path in sorted(asked)))
    added: dict[str, list[tuple[str, str]]] = {}
    for commit, patch in diffs(checkout, [c.id for c in history.commits_to(notes)], options):
        for path, hunks in file_patches(patch or b""):
            if path in notes:
                lines = b"\n".join(line for line in hunks.split(b"\n") if line[:1] == b"+")
                added.setdefault(path, []).append((commit, lines.decode(errors="replace")))
    return added
