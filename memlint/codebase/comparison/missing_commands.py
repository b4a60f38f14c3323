"""Targets and scripts that a note says to run and no manifest defines."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase

from msgspec import Struct

from memlint.codebase.comparison.notes import Mentioning, Note, mentions_by_repository
from memlint.codebase.comparison.timing import Timeline, Timing, is_certain
from memlint.codebase.facts.definitions import Removed
from memlint.codebase.manifests.manifest import Manifest
from memlint.codebase.reading.invocations import Invocation
from memlint.codebase.reading.stance import Stance
from memlint.codebase.repository import Repository
from memlint.memory.memory import Memory

_PLACEHOLDERS = frozenset(
    "foo bar x xx xxx script scripts target recipe command cmd name task script-name something"
    " sure it the a".split()
)
_PROGRAMS_UNDER_OTHER_NAMES = ("tsc", "changeset")
_OTHER_TOOLS = r"`(?:cargo|go|mvn|gradle|dotnet|pytest|mix|rspec)\b"


class MissingCommand(Struct, frozen=True):
    note: Note
    call: Invocation
    manifests: list[Manifest]  # the runner's, nearest to the note first
    removed: Removed | None
    certain: bool


def missing_commands(memory: Memory) -> Iterator[MissingCommand]:
    for repo, notes in mentions_by_repository(memory):
        yield from _missing_from(repo, notes)


def _missing_from(repo: Repository, notes: list[Mentioning]) -> Iterator[MissingCommand]:
    calls = [
        (note, call)
        for note, found in notes
        for call in found.commands
        if call.target.lower() not in _PLACEHOLDERS
    ]
    undefined = _undefined(repo, {call.key for _, call in calls})
    cases = [
        (note, call)
        for note, call in calls
        if call.key in undefined and _runs_here(repo, call) and not _is_for_any_project(note, call)
    ]
    if not cases:
        return
    dropped = repo.dropped.scripts({call.target for _, call in cases})
    timeline = Timeline(repo, ((note, call) for note, call in cases if call.key in dropped))
    for note, call in cases:
        manifests = _manifests(repo, note, call)
        if removed := dropped.get(call.key):
            timing = timeline.timing(note, call, removed.is_after)
            certain = _judge_removed(repo, note, call, timing)
        else:
            certain = _judge_unknown(repo, note, call, manifests)
        near = [m for m in manifests if m.folder in note.bases and not call.folder] or manifests
        hidden = any(map(repo.manifests.hides_targets, near))
        if certain is not None and (removed or not hidden):
            yield MissingCommand(note, call, manifests, removed, certain and not hidden)


def _undefined(repo: Repository, wanted: set[tuple[str, str]]) -> set[tuple[str, str]]:
    for manifest in repo.manifests.all if wanted else ():
        wanted = wanted - {(manifest.runner, script.name) for script in manifest.scripts}
        for pattern in manifest.patterns:
            if pattern.strip("*"):
                wanted -= {
                    w for w in wanted if w[0] == manifest.runner and fnmatchcase(w[1], pattern)
                }
    return wanted


def _runs_here(repo: Repository, call: Invocation) -> bool:
    """Not after a `cd` to some other project, nor in a submodule."""
    if call.folder.startswith(("/", "~", "$", "<", '"')):
        return False
    folder = call.folder.strip("./")
    return folder in ("", repo.project.main.name) or any(
        path in repo.tree.folders for path in repo.tree.ending_with(folder)
    )


def _is_for_any_project(note: Note, call: Invocation) -> bool:
    """As in "run `npm test`, `pytest` or `go test`"."""
    is_usual = call.target in ("test", "build", "lint")
    return is_usual and bool(re.search(_OTHER_TOOLS, note.line_at(call)))


def _manifests(repo: Repository, note: Note, call: Invocation) -> list[Manifest]:
    order = [call.folder.strip("./")] * bool(call.folder) + note.bases
    own = [manifest for manifest in repo.manifests.all if manifest.runner == call.runner]
    return sorted(own, key=lambda m: order.index(m.folder) if m.folder in order else len(order))


def _judge_removed(repo: Repository, note: Note, call: Invocation, timing: Timing) -> bool | None:
    if not call.only_scripts and _may_be_a_program(repo, call.target):
        return None
    if note.portable and timing is Timing.APART:
        return None
    return is_certain(note.stance_of(call), timing)


def _judge_unknown(
    repo: Repository, note: Note, call: Invocation, manifests: list[Manifest]
) -> bool | None:
    """With no history to go by, only a plain order to run a script of this project counts."""
    plain = call.only_scripts and manifests and not note.portable
    if not plain or any("*" in manifest.patterns for manifest in manifests):
        return None
    if call.runner == "make" and any(repo.exists(m.beside(call.target)) for m in manifests):
        return None
    return note.stance_of(call) is Stance.ASSERTED or None


def _may_be_a_program(repo: Repository, name: str) -> bool:
    packages = (d.name for manifest in repo.manifests.all for d in manifest.dependencies)
    return (
        name in _PROGRAMS_UNDER_OTHER_NAMES
        or any(
            re.match(rf"@?{re.escape(name)}(?:js)?(?:$|/|-cli$)", package) for package in packages
        )
        or repo.exists(f"node_modules/.bin/{name}")
    )
