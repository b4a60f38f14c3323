"""What other files need to know of a document: its names, its anchors and its links."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from typing import TypeVar

from msgspec import Struct

from memlint.formats.markdown import Link, Markdown, find_wikilinks, may_link_to_files
from memlint.memory.document import Document
from memlint.memory.extract import per_file
from memlint.model.kinds import ENTRY_KINDS
from memlint.model.span import Span

S = TypeVar("S", bound=Span)

_BLOCK_ID = re.compile(r"\^[A-Za-z0-9-]+$", re.MULTILINE)
_NAMED_ANCHOR = re.compile(r"""(?:\{#|<\w+ (?:id|name)=["'])([^"'}\s]{1,200})""")


class Outline(Struct, frozen=True, array_like=True):
    title: str
    names: list[str]  # `name`, `title` and aliases: what a wikilink may call it
    links: list[Link]  # to files and anchors, in the body and the frontmatter


@per_file(Outline)
def outline(document: Document) -> Outline:
    frontmatter = document.frontmatter
    # A skill's parse is most of its cost, and only a page's title is ever asked for.
    wanted = document.kind in ENTRY_KINDS or may_link_to_files(document.text)
    markdown = document.markdown if wanted else Markdown()
    values = [
        value for key in ("title", "name", "aliases", "alias") if (value := frontmatter.get(key))
    ]
    names = [leaf.text for value in values for leaf in value.leaves()]
    heading = next((block.info for block in markdown.blocks if block.kind == "heading"), "")
    title = frontmatter.text("title") or heading or frontmatter.text("name") or document.path.stem
    links = find_wikilinks(document.text, 0, frontmatter.end)
    links += (link for link in markdown.links if not link.external)
    return Outline(title, names, links)


@per_file(frozenset[str])
def anchors(document: Document) -> frozenset[str]:
    """Headings, block ids and named anchors, each spelt as `anchor_key` gives it."""
    titles = [re.sub(r"\]\([^()]*\)", "", heading.info) for heading in document.markdown.headings]
    named = [*_BLOCK_ID.findall(document.text), *_NAMED_ANCHOR.findall(document.text)]
    return frozenset(map(anchor_key, [*titles, *named]))


def anchor_key(text: str) -> str:
    """Letters and digits alone, since every renderer treats the rest in its own way."""
    return re.sub(r"[\W_]+", "", text.casefold())


def outside_code(document: Document, spans: Iterable[S], comments: bool = False) -> list[S]:
    """The spans that do not start in a code block or code span, nor if asked in a comment."""
    markdown = document.markdown
    hidden = [block for block in markdown.blocks if block.kind == "code"] + markdown.code_spans
    return outside(hidden + markdown.comments if comments else hidden, spans)


def outside(regions: Iterable[Span], spans: Iterable[S]) -> list[S]:
    """The spans that start in none of these regions, which do not overlap."""
    ordered = sorted(regions, key=lambda region: region.start)
    starts = [region.start for region in ordered]
    return [
        span
        for span in spans
        if not (after := bisect_right(starts, span.start)) or ordered[after - 1].end <= span.start
    ]
