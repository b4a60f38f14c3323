"""Names that a note uses, which the code once defined and no longer holds."""

from msgspec import Struct

from memlint.codebase.comparison.notes import Note, project_notes, repository
from memlint.codebase.facts.definitions import Removed
from memlint.codebase.reading.mentions import SymbolMention, mentions
from memlint.codebase.reading.stance import Stance
from memlint.memory.memory import Memory


class MissingSymbol(Struct, frozen=True):
    note: Note
    mention: SymbolMention
    removed: Removed
    certain: bool


def missing_symbols(memory: Memory) -> list[MissingSymbol]:
    repo = repository(memory)
    named = [
        (note, mention)
        for note in memory.shared(project_notes)
        for mention in mentions(note.document).symbols
        if mention.stance < Stance.SUPPOSED
    ]
    vanished = repo.vanished({mention.text for _, mention in named})
    cases = [(note, mention) for note, mention in named if mention.text in vanished]
    written = repo.writings((note.path, mention.text) for note, mention in cases if note.path)
    found = []
    for note, mention in cases:
        removed = vanished[mention.text]
        commits = written.get((note.path or "", mention.text))
        # Someone who names it after it went may mean another thing of that name.
        afterwards = bool(commits and min(commits) >= removed.commit)
        stance = max(mention.stance, note.stance)
        if afterwards and (note.portable or stance is not Stance.ASSERTED):
            continue
        found.append(MissingSymbol(note, mention, removed, stance is not Stance.RECORDED))
    return found
