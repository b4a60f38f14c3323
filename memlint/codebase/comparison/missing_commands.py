"""Targets and scripts that a note says to run and no manifest defines."""

from fnmatch import fnmatchcase

from msgspec import Struct

from memlint.codebase.comparison.notes import Note, project_notes, repository
from memlint.codebase.facts.definitions import Removed
from memlint.codebase.manifests.manifest import Manifest
from memlint.codebase.reading.mentions import CommandMention, mentions
from memlint.codebase.reading.stance import Stance
from memlint.codebase.repository import Repository
from memlint.memory.memory import Memory

_PLACEHOLDERS = frozenset(
    {"foo", "bar", "x", "xxx", "script", "scripts", "target", "recipe", "command", "name", "task"}
    | {"script-name", "something", "sure", "it", "the", "a"}
)


class MissingCommand(Struct, frozen=True):
    note: Note
    mention: CommandMention
    manifests: list[Manifest]  # the runner's, nearest to the note first
    removed: Removed | None
    certain: bool


def missing_commands(memory: Memory) -> list[MissingCommand]:
    repo = repository(memory)
    calls = [
        (note, mention)
        for note in memory.shared(project_notes)
        for mention in mentions(note.document).commands
        if mention.stance < Stance.SUPPOSED and _is_about_this_project(mention)
    ]
    undefined = _undefined(repo, {(mention.runner, mention.target) for _, mention in calls})
    if not undefined:
        return []
    dropped = repo.dropped.scripts({target for _, target in undefined})
    found = []
    for note, mention in calls:
        key = (mention.runner, mention.target)
        if key in undefined and (case := _judge(repo, note, mention, dropped.get(key))):
            found.append(case)
    return found


def nearest_first(manifests: list[Manifest], note: Note, folder: str = "") -> list[Manifest]:
    order = [folder.strip("./")] * bool(folder) + note.bases
    return sorted(
        manifests, key=lambda m: order.index(m.folder) if m.folder in order else len(order)
    )


def _is_about_this_project(mention: CommandMention) -> bool:
    elsewhere = mention.folder.startswith(("/", "~", "$", "<", '"'))
    return not elsewhere and mention.target.lower() not in _PLACEHOLDERS


def _undefined(repo: Repository, wanted: set[tuple[str, str]]) -> set[tuple[str, str]]:
    for manifest in repo.manifests.all if wanted else ():
        wanted = wanted - {(manifest.runner, script.name) for script in manifest.scripts}
        for pattern in manifest.patterns:
            if pattern.strip("*"):
                wanted -= {
                    w for w in wanted if w[0] == manifest.runner and fnmatchcase(w[1], pattern)
                }
    return wanted


def _judge(
    repo: Repository, note: Note, mention: CommandMention, removed: Removed | None
) -> MissingCommand | None:
    runner, target = mention.runner, mention.target
    manifests = nearest_first(
        [manifest for manifest in repo.manifests.all if manifest.runner == runner],
        note,
        mention.folder,
    )
    # No program has a colon in its name, and `npm test` runs nothing but a script.
    only_scripts = mention.only_scripts or (
        runner == "node" and (":" in target or target == "test")
    )
    if not only_scripts and (not removed or _may_be_a_program(repo, target)):
        return None
    if runner == "make" and any(repo.exists(f"{m.folder or '.'}/{target}") for m in manifests):
        return None
    stance = max(mention.stance, note.stance)
    unseen = any(_hides_targets(repo, manifest) for manifest in manifests)
    if removed:
        certain = stance is not Stance.RECORDED and not unseen
        if note.portable or stance is Stance.ILLUSTRATED:
            written = repo.writings([(note.path or "", mention.text)]).values()
            certain &= all(min(commits) < removed.commit for commits in written if commits)
        return MissingCommand(note, mention, manifests, removed, certain)
    here = not mention.folder or bool(repo.tree.ending_with(mention.folder.strip("./") or "."))
    if not manifests or unseen or note.portable or stance is not Stance.ASSERTED or not here:
        return None
    return MissingCommand(note, mention, manifests, None, True)


def _hides_targets(repo: Repository, manifest: Manifest) -> bool:
    return manifest.open or any(not pattern.strip("*") for pattern in manifest.patterns)


def _may_be_a_program(repo: Repository, name: str) -> bool:
    packages = (d.name for manifest in repo.manifests.all for d in manifest.dependencies)
    programs = {part for package in packages for part in package.lstrip("@").split("/")}
    return (
        name in programs or name in ("tsc", "changeset") or repo.exists(f"node_modules/.bin/{name}")
    )
