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
    UNKNOWN = 1
    EARLIER = 2  # the note named it while it existed, but this line was written since
    WITNESSED = 3  # this very line was written while it existed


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
        return Timing.EARLIER if any(map(existed, named)) else Timing.APART


def is_certain(stance: Stance, timing: Timing) -> bool | None:
    """Whether a note that names something which is gone misleads; None if it need not be told."""
    if stance is Stance.ASSERTED:
        return True
    if stance is Stance.DENIED or timing is Timing.APART:
        return None
    if timing is Timing.WITNESSED:
        return stance is not Stance.RECORDED
    return None if stance is Stance.RECORDED and timing is Timing.EARLIER else False
