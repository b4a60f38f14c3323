"""When a note came to name something. A line written while it existed cannot be about its end."""

from collections.abc import Callable, Iterable
from enum import IntEnum

from memlint.codebase.comparison.notes import Note
from memlint.codebase.facts.authorship import writings
from memlint.codebase.facts.history import Commit
from memlint.codebase.reading.stance import Stance
from memlint.codebase.repository import Repository
from memlint.model.span import Span


class Timing(IntEnum):
    APART = 0  # the note has only ever named it while it did not exist
    IMPORTED = 1  # so too, but the line came with the note, which may be older than git knows
    UNKNOWN = 2
    EARLIER = 3  # the note named it while it existed, but this line was written since
    WITNESSED = 4  # this very line was written while it existed


class Timeline:
    """For a batch of mentions, so that git is asked once."""

    def __init__(self, repo: Repository, mentions: Iterable[tuple[Note, Span]]) -> None:
        self._history = repo.history
        texts = (
            (note.path, text)
            for note, span in mentions
            if note.path
            for text in (note.document[span], note.line_at(span))
        )
        self._commits = writings(repo, repo.history, texts)

    def timing(self, note: Note, span: Span, existed: Callable[[Commit], bool]) -> Timing:
        """`existed` tells whether the thing was there once a commit was made."""
        line = self._commits.get((note.path or "", note.line_at(span)))
        if not line:  # not in git, so the file's own time means something
            commit = self._history.standing_at(note.saved)
            return Timing.WITNESSED if commit and existed(commit) else Timing.UNKNOWN
        if existed(line[0]):
            return Timing.WITNESSED
        named = self._commits[note.path or "", note.document[span]]
        if any(map(existed, named)):
            return Timing.EARLIER
        came_with_note = line[0] == self._history.changes(note.path or "")[-1]
        return Timing.IMPORTED if came_with_note and not note.portable else Timing.APART

    def records(self, note: Note, span: Span, removal: Commit | None) -> bool:
        """Whoever reworded this line in the very commit that removed the thing knew of it."""
        line = self._commits.get((note.path or "", note.line_at(span)), [])
        return line[:1] == [removal] and removal != self._history.changes(note.path or "")[-1]


def is_certain(stance: Stance, timing: Timing) -> bool | None:
    """Whether a note that names something which is gone misleads; None if it need not be told."""
    if stance is Stance.ASSERTED:
        return True
    if stance is Stance.DENIED or timing <= Timing.IMPORTED:
        return None
    if timing is Timing.WITNESSED:
        return stance is not Stance.RECORDED
    return None if stance is Stance.RECORDED and timing is Timing.EARLIER else False
