"""Paths that a note names and the project does not have, with what history knows of them."""

import os
import posixpath
import re
from collections.abc import Iterator

from msgspec import Struct

from memlint.codebase.comparison.notes import Note, project_notes, repository
from memlint.codebase.comparison.places import places
from memlint.codebase.facts.history import Commit
from memlint.codebase.facts.renames import Departure
from memlint.codebase.facts.tree import is_foreign, parent
from memlint.codebase.reading.mentions import PathMention, mentions
from memlint.codebase.reading.stance import Stance
from memlint.codebase.repository import Repository
from memlint.memory.memory import Memory

_PLACEHOLDER = (
    r"(?i)(?<![a-z])(?:foo|bar|baz|xx+|nnn*|yyyy|[xyn]|my|your|some|new|path/to|example|name|file)"
    r"(?![a-z])|\[|XXX"
)
# Any project has had a file by one of these names, so the name alone points at none of them.
_COMMON_STEMS = (
    "__init__ agents api app changelog claude common config conftest constants docker-compose"
    " dockerfile gemini helper helpers index layout lib main makefile manifest memory mod model"
    " models package package-lock page plan readme requirements route schema server service"
    " settings setup skill spec src test tests todo tsconfig types util utils yarn"
)


class MissingPath(Struct, frozen=True):
    note: Note
    mention: PathMention
    departure: Departure | None  # None if no commit removed it
    certain: bool  # history shows that the note meant this very path, and says that it is there

    @property
    def fixable(self) -> bool:
        """A drawing spreads a path over several lines."""
        return self.certain and self.mention.form != "drawing"

    @property
    def replacement(self) -> str | None:
        """The new path, from the folder that the note starts from."""
        if not self.departure or not (successor := self.departure.successor):
            return None
        written = self.mention.text
        tail = posixpath.normpath(written).lstrip("/")
        old = self.departure.path
        if tail.startswith("../"):
            successor = posixpath.relpath(successor, self.note.bases[0])
        elif tail.endswith(old):  # from the root, or absolute
            successor = written[: written.rfind(old)] + successor
        elif successor.startswith(base := old.removesuffix(tail)):
            successor = "./" * written.startswith("./") + successor.removeprefix(base)
        return successor + "/" * written.endswith("/")


class _Lead(Struct):
    """What is known of a spelling that leads nowhere from one folder."""

    places: list[str]  # where it would be
    removed: list[str]  # the paths that it may have meant
    exact: bool  # `removed` is among `places`, and does not merely end alike
    namesakes: list[str]  # paths of today that end alike


def missing_paths(memory: Memory) -> list[MissingPath]:
    repo = repository(memory)
    leads: dict[tuple[str, str], _Lead | None] = {}
    cases = []
    for note in memory.shared(project_notes):
        for mention in mentions(note.document).paths:
            if mention.stance < Stance.SUPPOSED:
                key = (note.bases[0], mention.text)
                if key not in leads:
                    leads[key] = _lead(repo, note, mention.text)
                lead = leads[key]
                if lead and (lead.removed or _is_surely_a_path(repo, note, mention, lead)):
                    cases.append((note, mention, lead))
    if not cases:
        return []
    hidden = repo.tree.unknowable({p for _, _, lead in cases for p in lead.removed or lead.places})
    cases = [case for case in cases if hidden.isdisjoint(case[2].removed or case[2].places)]
    written = repo.writings(
        (note.path, _as_written(mention))
        for note, mention, lead in cases
        if note.path and lead.removed
    )
    verdicts = [
        (note, mention, *verdict)
        for note, mention, lead in cases
        if (verdict := _judge(repo, note, mention, lead, written))
    ]
    departures = repo.departures({path for _, _, path, _ in verdicts})
    return [
        MissingPath(note, mention, departures.get(path), certain)
        for note, mention, path, certain in verdicts
    ]


def _lead(repo: Repository, note: Note, text: str) -> _Lead | None:
    tree = repo.tree
    candidates = places(repo, note.bases, text)
    if not candidates or any(place in tree for place in candidates):
        return None
    tail = candidates[-1]
    beside = note.document.path.parent
    if is_foreign(tail) or any(map(repo.exists, candidates)) or os.path.lexists(f"{beside}/{text}"):
        return None
    history = repo.history
    namesakes = tree.ending_with(tail)
    exact = [place for place in candidates if history.removal(place)]
    if exact:
        return _Lead(candidates, exact[:1], True, namesakes)
    if namesakes or text.startswith(("/", "~", "../")):
        return None
    alike = [path for path in history.paths.ending_with(tail) if not is_foreign(path)]
    return _Lead(candidates, [path for path in alike if history.removal(path)], False, [])


def _is_surely_a_path(repo: Repository, note: Note, mention: PathMention, lead: _Lead) -> bool:
    """For a spelling that history never knew: a named file in one of the project's folders."""
    folder, _, name = lead.places[-1].rpartition("/")
    return (
        max(mention.stance, note.stance) is Stance.ASSERTED
        and not note.portable
        and mention.form in ("code", "shell")
        and bool(folder)
        and bool(re.search(r"\w\.[a-z]\w{0,5}$", name))
        and not re.search(_PLACEHOLDER, mention.text)
        and any(
            place.removesuffix(lead.places[-1]) + folder.partition("/")[0] in repo.tree.folders
            for place in lead.places
        )
    )


def _as_written(mention: PathMention) -> str:
    """A drawing spreads a path over lines, and only its last name stands on this one."""
    text = mention.text
    return text.rstrip("/").rpartition("/")[2] if mention.form == "drawing" else text


def _judge(
    repo: Repository,
    note: Note,
    mention: PathMention,
    lead: _Lead,
    written: dict[tuple[str, str], list[Commit]],
) -> tuple[str, bool] | None:
    """The path that the note meant, and whether we are certain. None if the mention is fine."""
    if not lead.removed:
        return "", False
    history = repo.history
    commits = written.get((note.path or "", _as_written(mention)), [])
    seen = [path for path in lead.removed if any(history.existed(path, c) for c in commits)]
    path = max(seen or lead.removed, key=lambda path: history.changes(path)[0])
    tail = lead.places[-1]
    if _has_other_reading(repo, note, mention, lead, path):
        return None
    stance = max(mention.stance, note.stance)
    if seen:
        strong = lead.exact or "/" in tail or not _is_common(tail) or len(lead.removed) == 1
        return (path, stance is not Stance.RECORDED) if strong else None
    # Nothing shows that the path was there when the note named it.
    if stance is not Stance.ASSERTED or (lead.namesakes and commits):
        return None
    if lead.exact and "/" in tail:
        return path, not (note.portable and _is_common(tail) and commits)
    if _is_common(tail) and "/" not in tail:
        return None
    return path, (lead.exact or not commits) and not note.portable


def _has_other_reading(
    repo: Repository, note: Note, mention: PathMention, lead: _Lead, path: str
) -> bool:
    tail = lead.places[-1]
    is_folder = not repo.history.knows(path)
    if lead.namesakes:
        # A bare name, or a path from a folder that the note names, is still found.
        homes = (namesake.removesuffix(tail).rstrip("/") for namesake in lead.namesakes)
        if "/" not in tail or any(home in note.document.text for home in homes):
            return True
    if is_folder and not mention.text.endswith("/"):
        # A module without its extension, a route, a branch or a package.
        siblings = _names_in(repo, parent(path))
        if not lead.exact or any(name.startswith(f"{path}.") for name in siblings):
            return True
    if "/" in tail or not tail.endswith(".js"):
        return False
    return any(d.name == tail for manifest in repo.manifests.all for d in manifest.dependencies)


def _names_in(repo: Repository, folder: str) -> Iterator[str]:
    files = repo.history.files_at(folder) if folder else repo.tree.files
    return (path for path in files if path in repo.tree.files)


def _is_common(tail: str) -> bool:
    name = tail.rpartition("/")[2].lower()
    return name.partition(".")[0] in _COMMON_STEMS.split() or name.startswith(".")
