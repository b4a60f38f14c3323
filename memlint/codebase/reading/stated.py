"""The passages of a note that state something which the repository could confirm."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from msgspec.structs import replace

from memlint.codebase.reading.passages import Passage, Passages
from memlint.codebase.reading.sentences import INSTALL, read_sentence
from memlint.codebase.reading.stance import Stance
from memlint.codebase.reading.statement import Claim, Statement
from memlint.codebase.reading.tree_drawings import drawn_paths
from memlint.memory.document import Document
from memlint.memory.entry import Entry, entries
from memlint.memory.extract import per_file
from memlint.memory.fields import Field
from memlint.model.span import Span

_STACK_HEADING = (
    r"(?i)\b(?:stack|dependencies|technolog(?:y|ies)|frameworks?|libraries|languages?|runtime"
    r"|prerequisites|tooling|versions)\b"
)
_ADVICE_HEADING = (
    r"(?i)gotcha|pitfall|warning|caution|decision|rule|convention|prefer|lesson|important|critical"
    r"|constraint|before|after|workflow|checklist|why|always|never|must|step"
)
_REASON = (
    r"(?i)[\W_]{0,6}(?:why|because|reason|rationale|warning|note|caution|this|that|it|otherwise"
    r"|do not|don't|never|so|but)\b"
)
_WORTH_READING = (
    r"[`\d:]|[A-Z]_[A-Z]|\b(?:[Uu]s(?:e[sd]?|ing)|[Bb]uilt|[Dd]epend\w+|[Ww]ritten|defined|lives"
    r"|contains|runs?|is)\b"
)
_LONGEST_LABEL = 32
_INSTALL = rf"(?m)^[ \t]*(?:\$ )?{INSTALL}[ \t]*(?:#|$)"


class Stated(Span, frozen=True):
    """A block, with the claims of all its sentences. A bare one could go without loss."""

    claims: list[Claim]
    bare: bool

    @property
    def is_listing(self) -> bool:
        return self.claims[0].kind == "lists"


@per_file(list[Stated])
def stated(document: Document) -> list[Stated]:
    found = []
    passages = Passages(document).all
    upkeep = {field.start for entry in entries(document) for field in upkeep_fields(entry)}
    for passage, following in zip(passages, [*passages[1:], None], strict=False):
        if block := _read_passage(passage, upkeep):
            found.append(replace(block, bare=block.bare and _stands_alone(passage, following)))
    return found


def upkeep_fields(entry: Entry) -> list[Field]:
    """Those that are about the entry, such as its confidence, and say nothing of the project."""
    return [field for field in entry.fields if field.name not in ("observation", "reason")]


def _read_passage(passage: Passage, upkeep: set[int]) -> Stated | None:
    block = passage.block
    if block.kind in ("heading", "header"):
        return None
    statements = list(
        _read_fence(passage) if block.kind == "code" else _read_prose(passage, upkeep)
    )
    claims = [claim for statement in statements if statement for claim in statement.claims]
    bare = all(statement and statement.bare for statement in statements)
    asserted = claims and passage.inherited is Stance.ASSERTED
    return Stated(block.start, block.end, claims, bare) if asserted else None


def _read_prose(passage: Passage, upkeep: set[int]) -> Iterator[Statement | None]:
    about_stack = any(_is_stack_title(above.source[:80]) for above in passage.governors[-3:])
    if not about_stack and not re.search(_WORTH_READING, passage.source):
        return
    for start, end in pairwise(passage.breaks):
        offset = passage.block.start + start
        if not upkeep.isdisjoint(range(offset, offset + min(end - start, _LONGEST_LABEL))):
            continue
        statement = read_sentence(passage.source[start:end], about_stack)
        claims = statement.claims if statement else []
        moved = [replace(c, start=c.start + offset, end=c.end + offset) for c in claims]
        if statement and passage.stance_of(moved[0]) is Stance.ASSERTED:
            yield Statement(moved, statement.bare)
        else:
            yield None


@lru_cache(maxsize=16)
def _is_stack_title(title: str) -> bool:
    return len(title) < 80 and bool(re.search(_STACK_HEADING, title))


def _read_fence(passage: Passage) -> Iterator[Statement | None]:
    source, offset = passage.source, passage.block.start
    if drawn := list(drawn_paths(source)):
        rows = [line for line in source.split("\n")[1:-1] if line.strip("│| ")]
        # Remarks beside the names are not in the repository.
        plain = all(not source[end : end + 80].partition("\n")[0].strip() for _, end, _ in drawn)
        if plain and len(rows) <= len(drawn) + 1:
            claims = [
                Claim(offset + start, offset + end, "lists", path) for start, end, path in drawn
            ]
            yield Statement(claims, True)
        return
    for install in re.finditer(_INSTALL, source):
        start, end = offset + install.start(1), offset + install.end(1)
        yield Statement([Claim(start, end, "uses", install[1])], False)


def _stands_alone(passage: Passage, following: Passage | None) -> bool:
    """Nothing around it makes it advice, and nothing after it leans on it."""
    if any(re.search(_ADVICE_HEADING, above.source[-200:]) for above in passage.governors):
        return False
    if passage.block.quoted or passage.source[:1].isdigit() or _is_a_step(passage):
        return False
    if following is None or following.block.kind == "heading":
        return True
    return passage not in following.governors and not re.match(_REASON, following.source)


def _is_a_step(passage: Passage) -> bool:
    before = passage.text[max(passage.block.start - 6, 0) : passage.block.start]
    return bool(re.search(r"\d[.)] +$", before))
