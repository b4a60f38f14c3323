"""Names that a note uses, which the code once defined and no longer holds."""

import re
from collections.abc import Iterator

from msgspec import Struct

from memlint.codebase.comparison.notes import Mentioning, Note, mentions_by_repository
from memlint.codebase.comparison.timing import Timeline, Timing, is_certain
from memlint.codebase.facts.definitions import Removed
from memlint.codebase.reading.mentions import Mention
from memlint.codebase.reading.stance import Stance
from memlint.codebase.repository import Repository
from memlint.memory.memory import Memory
from memlint.model.kinds import Kind

# Tools and client libraries read these variables, whether or not the project's code does.
_READ_BY_OTHERS = (
    r"(?:GITHUB|GH|GIT|CI|NODE|NPM|PYTHON|UV|RUST|CARGO|JAVA|XDG|LD|DOCKER|VERCEL|OTEL|AWS|GOOGLE"
    r"|OPENAI|ANTHROPIC|CLAUDE|HF)_\w+|(?:HTTPS?|NO)_PROXY|(?:NO|FORCE)_COLOR"
)
_ONE_WORD = r"[A-Z]?[a-z]+|[A-Z]+"


class MissingSymbol(Struct, frozen=True):
    note: Note
    mention: Mention
    removed: Removed
    certain: bool


def missing_symbols(memory: Memory) -> Iterator[MissingSymbol]:
    for repo, notes in mentions_by_repository(memory):
        yield from _missing_from(repo, notes)


def _missing_from(repo: Repository, notes: list[Mentioning]) -> Iterator[MissingSymbol]:
    named = [(note, mention) for note, found in notes for mention in found.symbols]
    vanished = repo.vanished({mention.text for _, mention in named})
    if not vanished:
        return
    cases = [(note, mention) for note, mention in named if mention.text in vanished]
    ends = {(note, mention.end) for note, mention in cases}
    # `Theme.Colors.red` went with its class, which is one fault.
    cases = [(note, mention) for note, mention in cases if (note, mention.start - 1) not in ends]
    timeline = Timeline(repo, cases)
    for note, mention in cases:
        removed = vanished[mention.text]
        timing = timeline.timing(note, mention, removed.is_after)
        stance = note.stance_of(mention)
        certain = is_certain(stance, timing)
        # A skill that names it after it went may mean another thing of that name.
        if certain is not None and not (note.portable and timing is Timing.APART):
            is_ours = stance is not Stance.ILLUSTRATED and _is_ours(note, mention.text, timing)
            yield MissingSymbol(note, mention, removed, certain and is_ours)


def _is_ours(note: Note, name: str, timing: Timing) -> bool:
    """Names are shared far more than paths are, so the note must date from the definition's day."""
    if note.document.kind is Kind.RESOURCE:  # often a library's manual
        return False
    is_shared = note.portable or re.fullmatch(_ONE_WORD, name)
    least = Timing.UNKNOWN if is_shared else Timing.IMPORTED
    return timing >= least and not re.fullmatch(_READ_BY_OTHERS, name)
