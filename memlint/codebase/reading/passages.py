"""A note's text in pieces, each with the stance that its place in the note gives it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property

from memlint.codebase.reading.stance import Stance, section_stance, sentence_stance
from memlint.formats.markdown import Block
from memlint.memory.document import Document
from memlint.memory.entry import entries
from memlint.memory.outlines import outside
from memlint.model.span import Span

_SENTENCE_END = r"(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)[.!?][*_)]{0,3}\s+(?=[^a-z])|[。！？]"
_LONGEST_SENTENCE = 1_200  # characters; the stance of a longer one is read around the mention


class Passage:
    """A block, under the headings and lead-ins that govern it."""

    def __init__(
        self, text: str, block: Block, code: list[Span], governors: tuple["Passage", ...]
    ) -> None:
        self.text, self.block, self.code, self.governors = text, block, code, governors
        self._stances: dict[tuple[int, int], Stance] = {}

    @cached_property
    def source(self) -> str:
        return self.text[self.block.start : self.block.end]

    @cached_property
    def prose(self) -> str:
        """`source` with each code span blanked to `§§§`, so that offsets still hold."""
        pieces, position = [], self.block.start
        for span in self.code:
            pieces += (self.text[position : span.start], "§" * (span.end - span.start))
            position = span.end
        return "".join([*pieces, self.text[position : self.block.end]])

    @cached_property
    def inherited(self) -> Stance:
        return max((above.imposed for above in self.governors), default=Stance.ASSERTED)

    @cached_property
    def imposed(self) -> Stance:
        """The stance that it sets for what stands under it."""
        title = _worded(self.prose[-_LONGEST_SENTENCE:])
        if self.block.kind in ("heading", "header") or len(title.split()) <= 6:
            return section_stance(title)
        return self.stance_at(self.block.end - 1)

    def stance_at(self, offset: int) -> Stance:
        start, end = self.sentence_at(offset - self.block.start)
        if (start, end) not in self._stances:
            own = sentence_stance(_worded(self.prose[start:end]))
            self._stances[start, end] = max(own, self.inherited, self._checkbox)
        return self._stances[start, end]

    def sentence_at(self, offset: int) -> tuple[int, int]:
        """The sentence around an offset into `source`. In code, the line and the one before it."""
        if self.block.kind == "code":
            floor = max(offset - _LONGEST_SENTENCE, 0)
            start = max(self.source.rfind("\n", floor, offset), floor)
            above = max(self.source.rfind("\n", floor, start), floor)
            commented = self.source[above:start].lstrip().startswith("#")
            end = self.source.find("\n", offset, offset + _LONGEST_SENTENCE)
            return above if commented else start, end if end >= 0 else offset + _LONGEST_SENTENCE
        index = bisect_right(self.breaks, offset, hi=len(self.breaks) - 1)
        start, end = self.breaks[index - 1], self.breaks[index]
        if end - start > _LONGEST_SENTENCE:
            return max(start, offset - 200), min(end, offset + 200)
        return start, end

    @cached_property
    def breaks(self) -> list[int]:
        """Where each sentence starts in `source`, and then its end. A table row is one."""
        ends = () if self.block.kind == "row" else re.finditer(_SENTENCE_END, self.prose)
        return [0, *(end.end() for end in ends), len(self.prose)]

    @property
    def _checkbox(self) -> Stance:
        box = self.source[:3].lower()
        return {"[ ]": Stance.SUPPOSED, "[x]": Stance.RECORDED}.get(box, Stance.ASSERTED)


def passages(document: Document) -> Iterator[Passage]:
    """The blocks of a note, less those of its retired entries."""
    text, markdown = document.text, document.markdown
    blocks = outside((entry for entry in entries(document) if entry.retired), markdown.blocks)
    starts = [span.start for span in markdown.code_spans]
    headings: list[Passage] = []
    leads: list[Passage] = []  # a paragraph that ends in a colon, enclosing items, a table's head
    for block in blocks:
        if block.kind == "html":
            continue
        if block.kind == "heading":
            headings = [above for above in headings if above.block.level < block.level]
            leads = []
        elif block.kind == "item":
            leads = [above for above in leads if above.block.level < block.level]
        elif block.kind == "paragraph":
            leads = [a for a in leads if a.block.kind == "item" and a.block.level <= block.level]
        if block.kind != "row":
            leads = [above for above in leads if above.block.kind != "header"]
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


def _worded(prose: str) -> str:
    """With one `§` for each code span and each path, whose words say nothing about the stance."""
    words = re.sub("§+", "§", prose).split()
    return " ".join("§" if _is_path(word) else word for word in words)


def _is_path(word: str) -> bool:
    return "§" not in word and "." in word.strip(".(),") and "e.g" not in word
