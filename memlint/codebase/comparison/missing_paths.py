"""Paths that a note names and the project does not have, with what history knows of them."""

import posixpath
import re
from collections.abc import Iterator
from functools import partial

from msgspec import Struct

from memlint.codebase.comparison.leads import Lead, find_lead
from memlint.codebase.comparison.notes import Mentioning, Note, mentions_by_repository
from memlint.codebase.comparison.timing import Timeline, Timing, is_certain
from memlint.codebase.facts.renames import Departure, departures
from memlint.codebase.facts.tree import ancestors, parent
from memlint.codebase.reading.mentions import PathMention
from memlint.codebase.reading.stance import Stance
from memlint.codebase.repository import Repository
from memlint.memory.memory import Memory
from memlint.model.kinds import ENTRY_KINDS, Kind
from memlint.model.span import Span

_PLACEHOLDER = (
    r"(?<![A-Za-z])(?i:foo|bar|baz|xx+|xyz|nnn*|yyyy|[xyn]|my|your|some|new|path/to|example"
    r"|name|file|filename)(?![a-z])|[\[ $]|XXX"
)
_WRITES_TO = (
    r"(?i)\b(?:(?:sav|writ|generat|creat|produc)(?:e|es|ed|ten)|outputs?|exports?|emits?)\b"
    r"(?:[*:]*|(?: [\w*-]+){0,6} (?:to|into|in|under|at|as)[*:]*) `?$"
)
# A program's data, or the mark that keeps an empty folder in git.
_MADE_ON_DEMAND = (".db", ".sqlite", ".sqlite3", ".log", ".pid", ".gitkeep", ".keep")


class MissingPath(Struct, frozen=True):
    note: Note
    mention: PathMention
    departure: Departure | None  # None if no commit removed it
    certain: bool  # history shows that the note meant this very path, and says that it is there

    @property
    def fixable(self) -> bool:
        """A drawing spreads a path over several lines, and a space would end a word."""
        fits = self.mention.form == "code" or " " not in (self.replacement or "")
        return self.certain and fits and self.mention.form != "drawing"

    @property
    def spellings(self) -> list[Span]:
        """The mention, and the label of a link that repeats it."""
        mention = self.mention
        before = self.note.document.text[
            max(mention.start - len(mention.text) - 12, 0) : mention.start
        ]
        label = re.search(rf"\[`?({re.escape(mention.text)})`?\]\((?:mdc:)?$", before)
        offset = mention.start - len(before)
        return (
            [Span(offset + label.start(1), offset + label.end(1)), mention] if label else [mention]
        )

    @property
    def replacement(self) -> str | None:
        """The new path, from the folder that the note starts from."""
        if not self.departure or not (successor := self.departure.successor):
            return None
        written, old, folder = self.mention.text, self.departure.path, self.note.bases[0]
        tail = posixpath.normpath(written).lstrip("/")
        from_note = self.mention.form == "link" and old == f"{folder}/{tail}"
        if tail.startswith("../") or from_note:
            successor = posixpath.relpath(f"/{successor}", f"/{folder}")
        elif tail.endswith(old) and old in written:  # from the root, or absolute
            successor = written[: written.rfind(old)] + successor
        elif successor.startswith(base := old.removesuffix(tail)):
            successor = "./" * written.startswith("./") + successor.removeprefix(base)
        return successor + "/" * written.endswith("/")


def missing_paths(memory: Memory) -> Iterator[MissingPath]:
    for repo, notes in mentions_by_repository(memory):
        yield from _missing_from(repo, notes)


def _missing_from(repo: Repository, notes: list[Mentioning]) -> list[MissingPath]:
    cases = list(_unresolved(repo, notes))
    if not cases:
        return []
    hidden = repo.tree.unknowable({p for *_, lead in cases for p in lead.removed or lead.places})
    cases = [case for case in cases if hidden.isdisjoint(case[2].removed or case[2].places)]
    timeline = Timeline(repo, ((note, mention) for note, mention, lead in cases if lead.removed))
    verdicts = [
        (
            note,
            mention,
            *(_judge(repo, timeline, note, mention, lead) if lead.removed else ("", False)),
        )
        for note, mention, lead in cases
    ]
    paths = {path for *_, path, certain in verdicts if certain is not None}
    went = departures(repo, repo.history, repo.tree, paths)
    # What is drawn inside a folder went with it, which is one fault.
    folders = {
        (n, m.text.rstrip("/")) for n, m, _, sure in verdicts if sure and m.form == "drawing"
    }
    return [
        MissingPath(note, mention, gone, certain and not _is_meant(note, mention, gone))
        for note, mention, path, certain in verdicts
        if certain is not None
        and not (mention.form == "drawing" and _lies_in(folders, note, mention))
        for gone in [went.get(path)]
    ]


def _lies_in(folders: set[tuple[Note, str]], note: Note, mention: PathMention) -> bool:
    return any((note, above) in folders for above in ancestors(parent(mention.text.rstrip("/"))))


def _is_meant(note: Note, mention: PathMention, departure: Departure | None) -> bool:
    """The note may be right to name it: beside its new name, or as a place that is made anew."""
    if not departure:
        return False
    if new := departure.successor:
        return "." in new and new in re.findall(r"[\w./-]*\w", note.line_at(mention))
    before = note.document.text[max(mention.start - 100, 0) : mention.start]
    history, path = note.repo.history, departure.path
    return (
        bool(re.search(_WRITES_TO, before))
        or all(file.endswith(_MADE_ON_DEMAND) for file in history.files_at(path))
        or history.comes_and_goes(path)
    )


def _unresolved(
    repo: Repository, notes: list[Mentioning]
) -> Iterator[tuple[Note, PathMention, Lead]]:
    leads: dict[tuple[object, str], Lead | None] = {}
    for note, found in notes:
        folder = str(note.document.path.parent)
        for mention in found.paths:
            if _links_to_a_page(note, mention) or (
                note.portable and not repo.once_had(mention.text)
            ):
                continue
            text = _without_top(repo, mention)
            if (key := (folder, text)) not in leads:
                leads[key] = find_lead(repo, note, text)
            if (lead := leads[key]) and (
                lead.removed or _is_surely_a_path(repo, note, mention, lead)
            ):
                yield note, mention, lead


def _without_top(repo: Repository, mention: PathMention) -> str:
    """A drawing often starts from the project's own name, which is no folder in it."""
    top, _, rest = mention.text.partition("/")
    is_root = mention.form == "drawing" and rest and top == repo.project.main.name
    return rest if is_root and not repo.tree.ending_with(top) else mention.text


def _links_to_a_page(note: Note, mention: PathMention) -> bool:
    """Links within a store have rules of their own."""
    in_store = note.document.kind in ENTRY_KINDS or note.document.kind is Kind.INDEX
    return in_store and mention.form == "link" and mention.text.endswith(".md")


def _is_surely_a_path(repo: Repository, note: Note, mention: PathMention, lead: Lead) -> bool:
    """For a spelling that history never knew: a named file in one of the project's folders."""
    # A command's argument is more often made up than a path that stands alone.
    anchor = lead.tail.partition("/")[0] if mention.form == "code" else parent(lead.tail)
    return (
        not note.portable
        and not lead.is_bare
        and mention.form in ("code", "shell")
        and bool(re.search(r"\w\.[a-z]\w{0,3}$", lead.tail))
        and not re.search(_PLACEHOLDER, lead.tail)
        and any(p.removesuffix(lead.tail) + anchor in repo.tree.folders for p in lead.places)
        and note.stance_of(mention) is Stance.ASSERTED
    )


def _judge(
    repo: Repository, timeline: Timeline, note: Note, mention: PathMention, lead: Lead
) -> tuple[str, bool | None]:
    """The path that the note meant, and whether we are certain; None if the mention is fine."""
    history = repo.history
    timing, _, path = max(
        (
            timeline.timing(note, mention, partial(history.existed, path)),
            history.removal(path),
            path,
        )
        for path in lead.removed
    )
    certain = is_certain(note.stance_of(mention), timing)
    if certain is None or _has_other_reading(repo, note, mention, lead, path):
        return path, None
    certain = certain and not timeline.records(note, mention, history.removal(path))
    is_folder = not history.knows(path)
    is_vague = lead.is_bare and (is_folder or lead.is_common or timing is not Timing.WITNESSED)
    if note.portable and (is_vague or _is_the_users(note, path)):
        beside = parent(path) == note.bases[0] and lead.exact
        return path, None if timing < Timing.EARLIER and not beside else certain and beside
    # A skill is held only to whole paths. In prose, `NOTES.md` is as often a kind of file.
    if note.portable and (lead.is_bare or not lead.exact):
        certain = certain and lead.exact and parent(path) == note.bases[0]
    if lead.is_bare and mention.form == "prose" and path.endswith(".md"):
        certain = False
    if timing >= Timing.EARLIER:
        if lead.is_bare and lead.is_common and not lead.exact and len(lead.removed) > 1:
            return path, None
        # A folder's name alone more often describes a layout than a place.
        return path, certain and (lead.exact or not (is_folder and lead.is_bare))
    # Nothing shows that the path was there when the note named it.
    apart, late = timing is Timing.APART, timing <= Timing.IMPORTED
    if (apart and lead.namesakes) or (lead.is_bare and (lead.is_common or (late and is_folder))):
        return path, None
    if note.portable:
        return path, certain and not apart
    is_loose = apart or (late and (is_folder or lead.is_one_word))
    return path, certain and (lead.exact or not is_loose)


def _is_the_users(note: Note, path: str) -> bool:
    """A skill that a repository ships, and does not load, speaks of its user's project."""
    folders = (note.path or "").split("/")[:-1]
    is_shipped = not any(folder.startswith(".") for folder in folders)
    return is_shipped and folders[:1] != path.split("/")[:1]


def _is_unmarked(lead: Lead) -> bool:
    """Nothing but its slash makes `origin/main` look like the end of a file's path."""
    return not lead.exact and not lead.is_bare and "." not in lead.tail and lead.tail.islower()


def _has_other_reading(
    repo: Repository, note: Note, mention: PathMention, lead: Lead, path: str
) -> bool:
    if lead.namesakes and mention.form != "link":
        # A bare name, or a path from a folder that the note names, is still found.
        homes = (namesake.removesuffix(lead.tail).rstrip("/") for namesake in lead.namesakes)
        if lead.is_bare or any(home in note.document.text for home in homes):
            return True
    if not mention.text.endswith("/") and (not repo.history.knows(path) or _is_unmarked(lead)):
        # A module without its extension, a route, a branch or a package.
        siblings = repo.history.files_at(parent(path)) or repo.tree.files
        if not lead.exact or any(s.startswith(f"{path}.") and s in repo.tree for s in siblings):
            return True
    packages = (d.name for manifest in repo.manifests.all for d in manifest.dependencies)
    is_a_package = lead.tail.endswith(".js") and lead.tail in packages
    return lead.is_bare and (is_a_package or lead.tail.lower() == repo.project.main.name.lower())
