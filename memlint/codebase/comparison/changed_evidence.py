"""Cited files and lines that commits have changed since their entry was validated."""

from collections.abc import Iterator
from datetime import date

from msgspec import Struct

from memlint.codebase.comparison.notes import Note, notes_by_repository
from memlint.codebase.comparison.places import locate
from memlint.codebase.facts.checkout import as_text
from memlint.codebase.facts.diffs import read_objects
from memlint.codebase.facts.history import Commit
from memlint.codebase.repository import Repository
from memlint.memory.entry import Entry, entries
from memlint.memory.evidence import citations
from memlint.memory.memory import Memory
from memlint.memory.outlines import outline
from memlint.model.span import Span

_MERGE_DAYS = 7  # how long after its validation an entry may land, along with the code it cites
_MOST_VERSIONS = 20  # of a file, searched for the commits that touched the cited lines


class Cited(Span, frozen=True):
    path: str
    first_line: int = 0
    last_line: int = 0


class ChangedEvidence(Struct, frozen=True):
    note: Note
    cited: Cited
    validated: date
    commits: list[Commit]  # newest first
    moved_to: int = 0  # where the cited lines start now, if they only moved


class _Suspect(ChangedEvidence, frozen=True, kw_only=True):
    baseline: Commit  # made the version that was validated

    @property
    def versions(self) -> list[Commit]:
        """Those worth reading, oldest first."""
        later = self.commits[::-1][:_MOST_VERSIONS] if self.cited.first_line else []
        return [self.baseline, *later]


def changed_evidence(memory: Memory) -> Iterator[ChangedEvidence]:
    for repo, notes in memory.shared(notes_by_repository).items():
        yield from _changed_in(repo, notes, memory)


def _changed_in(repo: Repository, notes: list[Note], memory: Memory) -> Iterator[ChangedEvidence]:
    entries.prepare([note.document for note in notes])
    suspects = [
        suspect
        for note in notes
        for entry in entries(note.document)
        if (validated := entry.date("last-validated")) and not entry.retired
        for cited in _cited(repo, note, entry)
        # Another page changes whenever it is revalidated, and has findings of its own.
        if not memory.document(repo.root / cited.path)
        and (suspect := _suspect(repo, note, cited, validated))
    ]
    names = sorted({f"{c.id}:{s.cited.path}" for s in suspects for c in s.versions})
    texts = dict(zip(names, map(as_text, read_objects(repo, names)), strict=True))
    for suspect in suspects:
        versions = [texts[f"{commit.id}:{suspect.cited.path}"] for commit in suspect.versions]
        if changed := _compare(suspect, versions, repo.read_text(suspect.cited.path)):
            yield changed


def _cited(repo: Repository, note: Note, entry: Entry) -> Iterator[Cited]:
    named: list[tuple[Span, str, int, int]] = [
        (c, c.target, c.first_line, c.last_line)
        for c in citations(note.document)
        if c.kind == "path"
    ]
    for link in outline(note.document).links:
        numbers = [
            int(part) for part in link.fragment.replace("L", "").split("-") if _is_line(part)
        ]
        named.append((link, link.target, min(numbers, default=0), max(numbers, default=0)))
    for span, text, first, last in named:
        if text and any(field.covers(span) for field in entry.evidence):
            path = locate(repo, note.bases, text)
            if path and path in repo.tree.files:
                yield Cited(span.start, span.end, path, first, max(first, last))


def _is_line(text: str) -> bool:
    return text.isdecimal() and len(text) < 10


def _suspect(repo: Repository, note: Note, cited: Cited, validated: date) -> _Suspect | None:
    commits = repo.history.changes(cited.path)
    own = set(repo.history.changes(note.path)) if note.path else set()

    def is_later(commit: Commit) -> bool:
        days = (commit.day - validated).days
        return days > (_MERGE_DAYS if commit in own else 0)

    # The commit that added the file, or at which a shallow clone is cut off, changed nothing.
    number = next((n for n, commit in enumerate(commits[:-1]) if not is_later(commit)), -1)
    later = commits[:number]
    return _Suspect(note, cited, validated, later, baseline=commits[number]) if later else None


def _compare(suspect: _Suspect, versions: list[str], now: str) -> ChangedEvidence | None:
    note, cited, validated = suspect.note, suspect.cited, suspect.validated
    if now and now.split() == versions[0].split():
        return None
    old_lines, lines = _lines(versions[0]), _lines(now)
    block = old_lines[cited.first_line - 1 : cited.last_line] if cited.first_line else []
    if not any(block):
        return ChangedEvidence(
            note, Cited(cited.start, cited.end, cited.path), validated, suspect.commits
        )
    if lines[cited.first_line - 1 : cited.last_line] == block:
        return None
    if len(starts := _starts(block, lines)) == 1 and len(_starts(block, old_lines)) == 1:
        return ChangedEvidence(note, cited, validated, suspect.commits, starts[0])
    # The commits before the one that first broke the lines up changed other parts of the file.
    copies = len(_starts(block, old_lines))
    intact = next(
        (n for n, text in enumerate(versions[1:]) if len(_starts(block, _lines(text))) < copies), 0
    )
    return ChangedEvidence(note, cited, validated, suspect.commits[: len(suspect.commits) - intact])


def _lines(text: str) -> list[str]:
    return [" ".join(line.split()) for line in text.split("\n")]


def _starts(block: list[str], lines: list[str]) -> list[int]:
    """The numbers of the lines at which the block starts."""
    return [
        index + 1
        for index, line in enumerate(lines)
        if line == block[0] and lines[index : index + len(block)] == block
    ]
