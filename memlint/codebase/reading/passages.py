"""A note's text in pieces, each with the stance that its place in the note gives it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property

from memlint.codebase.reading.stance import Stance, sentence_stance, title_stance
from memlint.formats.markdown import Block
from memlint.memory.document import Document
from memlint.memory.entry import entries
from memlint.memory.outlines import outside
from memlint.model.span import Span

_SENTENCE_END = (
    r"[.!?](?<!\be\.g\.)(?<!\bi\.e\.)(?<!\bvs\.)[*_)]{0,3}\s+(?=[^a-z])|[。！？]"
    r"|\n(?=[*_]{0,2}[A-Z][\w -]{1,24}[*_]{0,2}:)"  # a labelled line
)
_REACH = 300  # characters on each side of a mention that can bear on its stance
_LONGEST_TITLE = 6  # words
_MAKES_A_FILE = r"(?:>|-o|--out\S*|tee|\[ -[efd]|test -[efd])[ =\"']*$|\b(?:mkdir|touch|rm|mv) "


class Passage:
    """A block, under the headings and lead-ins that govern it."""

    def __init__(
        self, text: str, block: Block, code: list[Span], governors: tuple["Passage", ...] = ()
    ) -> None:
        self.text, self.block, self.code, self.governors = text, block, code, governors

    @cached_property
    def source(self) -> str:
        return self.text[self.block.start : self.block.end]

    @cached_property
    def prose(self) -> str:
        """`source` with each code span blanked to `¤¤¤`, so that offsets still hold."""
        pieces: list[str] = []
        position = self.block.start
        for span in self.code:
            pieces += (self.text[position : span.start], "¤" * (span.end - span.start))
            position = span.end
        return "".join([*pieces, self.text[position : self.block.end]])

    @cached_property
    def inherited(self) -> Stance:
        return max((above.imposed for above in self.governors), default=Stance.ASSERTED)

    @cached_property
    def imposed(self) -> Stance:
        """The stance that it sets for what stands under it."""
        title = self.prose[-_REACH:]
        if self.block.kind in ("heading", "header"):
            return title_stance(title)
        if len(title.split()) <= _LONGEST_TITLE:
            return title_stance(title)
        stance = self._own_stance(len(self.prose), len(self.prose))
        # An item that does not lead into its sublist says little of it.
        return stance if title.rstrip("*").endswith(":") else min(stance, Stance.HEDGED)

    def stance_of(self, span: Span) -> Stance:
        start, end = span.start - self.block.start, span.end - self.block.start
        box = {"[ ]": Stance.HEDGED, "[x]": Stance.RECORDED}.get(self.source[:3].lower())
        return max(self._own_stance(start, end), self.inherited, box or Stance.ASSERTED)

    def sentence_at(self, offset: int) -> tuple[int, int]:
        """The sentence around an offset into `source`. In code, the line and a comment above it."""
        if self.block.kind == "code":
            floor = max(offset - _REACH, 0)
            start = max(self.source.rfind("\n", floor, offset), floor)
            above = max(self.source.rfind("\n", floor, start), floor)
            commented = self.source[above:start].lstrip().startswith("#")
            end = self.source.find("\n", offset, offset + _REACH)
            return above if commented else start, end if end >= 0 else offset + _REACH
        index = bisect_right(self.breaks, offset, hi=len(self.breaks) - 1)
        return max(self.breaks[index - 1], offset - _REACH), min(
            self.breaks[index], offset + _REACH
        )

    @cached_property
    def breaks(self) -> list[int]:
        """Where each sentence starts in `source`, and then its end. A table row is one."""
        ends = () if self.block.kind == "row" else re.finditer(_SENTENCE_END, self.prose)
        return [0, *(end.end() for end in ends), len(self.prose)]

    def _own_stance(self, start: int, end: int) -> Stance:
        left, right = self.sentence_at(start)
        before, after = self.prose[left:start].rstrip("¤"), self.prose[end:right].lstrip("¤")
        stance = sentence_stance(f"{before}{' ' * before.endswith(':')}§{after}")
        if self.block.kind != "code":
            return stance
        command = (
            self.prose[max(start - _REACH, 0) : start].replace("\\\n", " ").rpartition("\n")[2]
        )
        return Stance.DENIED if re.search(_MAKES_A_FILE, command) else stance


class Passages:
    """A note's observation field and blocks in order, less those of its retired entries."""

    def __init__(self, document: Document) -> None:
        self.all = [*_observations(document), *_blocks(document)]

    def stance_of(self, span: Span) -> Stance:
        index = bisect_right(self.all, span.start, key=lambda passage: passage.block.start)
        if index and (passage := self.all[index - 1]).block.covers(span):
            return passage.stance_of(span)
        return Stance.DENIED


def _observations(document: Document) -> Iterator[Passage]:
    for entry in entries(document)[:1]:
        field = entry.field("observation")
        if field and field.place == "frontmatter" and not entry.retired:
            quoted = document[field].startswith(("'", '"'))
            block = Block(field.start + quoted, field.end - quoted, "paragraph")
            code = re.compile("`[^`]+`").finditer(document.text, block.start, block.end)
            yield Passage(document.text, block, [Span(*span.span()) for span in code])


def _blocks(document: Document) -> Iterator[Passage]:
    text, markdown = document.text.replace("\xa0", " "), document.markdown
    blocks = outside((entry for entry in entries(document) if entry.retired), markdown.blocks)
    starts = [span.start for span in markdown.code_spans]
    headings: list[Passage] = []
    leads: list[Passage] = []  # a paragraph that ends in a colon, enclosing items, a table's head
    for block in blocks:
        if block.kind == "html":
            continue
        if block.kind == "heading":
            headings = [above for above in headings if above.block.level < block.level]
        leads = [above for above in leads if _still_leads(above.block, block)]
        code = markdown.code_spans[
            bisect_left(starts, block.start) : bisect_left(starts, block.end)
        ]
        passage = Passage(text, block, code, (*headings, *leads))
        yield passage
        if block.kind == "heading":
            headings.append(passage)
        elif block.kind in ("item", "header") or (
            block.kind == "paragraph" and text.endswith((":", "**", "："), 0, block.end)
        ):
            leads.append(passage)


def _still_leads(lead: Block, block: Block) -> bool:
    if lead.kind == "header" or block.kind == "heading":
        return block.kind == "row"
    if block.kind == "item":
        return lead.level < block.level
    return lead.level <= block.level and (lead.kind == "item" or block.kind != "paragraph")
