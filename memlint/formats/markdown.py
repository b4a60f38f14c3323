"""Markdown as flat lists of blocks, links, code spans and comments, with exact positions."""

import re
from typing import Any, Literal
from urllib.parse import unquote

from msgspec import Struct

from memlint.formats.text import Offsets
from memlint.model.span import Span

MAX_NESTING = 100
BlockKind = Literal["heading", "paragraph", "item", "header", "row", "code", "html"]

_EXTERNAL = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:|//")
_WIKILINK = re.compile(r"(!?)\[\[([^\[\]\n]+)\]\]")
_LOCAL_LINK = re.compile(r"\](?:\((?!https?:)|\]|:)")
_LINE_OPENINGS = bytes.maketrans(b"\r\xbf \t-*+.)0123456789", b"\n\n" + b">" * 17)  # BF ends a BOM
_LEAVES: dict[str, BlockKind] = {
    "Paragraph": "paragraph",
    "Heading": "heading",
    "TableHead": "header",
    "TableRow": "row",
    "CodeBlock": "code",
    "HtmlBlock": "html",
}
_CONTAINERS = frozenset({"Item", "BlockQuote", "List", "Table"})


class Block(Span, frozen=True):
    """A leaf block. An item is a list item's own first text, without marker or sublists."""

    kind: BlockKind
    level: int = 0  # a heading's level; for the rest, how many lists deep it lies
    quoted: bool = False
    info: str = ""  # a heading's title, or a fence's language


class Link(Span, frozen=True):
    target: str  # decoded, without fragment or display text
    fragment: str = ""
    wikilink: bool = False
    embed: bool = False  # an image, or ![[...]]

    @property
    def external(self) -> bool:
        return not self.wikilink and bool(_EXTERNAL.match(self.target))


class Markdown(Struct):
    blocks: list[Block] = []
    links: list[Link] = []
    code_spans: list[Span] = []  # with their backticks
    comments: list[Span] = []
    too_deep: bool = False

    @property
    def headings(self) -> list[Block]:
        return [block for block in self.blocks if block.kind == "heading"]


def parse_markdown(text: str, start: int = 0) -> Markdown:
    """Parse `text[start:]`; positions count from the start of `text`."""
    return _Parser(text, start).parse()


def may_nest_too_deep(data: bytes) -> bool:
    """False, without a parse, if no line opens with enough markers. A tab can make two levels."""
    return b"\n" + b">" * (MAX_NESTING // 2) in b"\n" + data.translate(_LINE_OPENINGS)


def may_link_to_files(text: str) -> bool:
    """False, without a parse, if the text has no link but to the web."""
    return bool(_LOCAL_LINK.search(text))


def find_wikilinks(text: str, start: int, end: int) -> list[Link]:
    """Wikilinks in a stretch of plain text, such as a frontmatter value."""
    return [
        _wikilink(match.start(), match.end(), match[2], embed=bool(match[1]))
        for match in _WIKILINK.finditer(text, start, end)
    ]


def _wikilink(start: int, end: int, inside: str, embed: bool) -> Link:
    # In a table, the bar before the display text is escaped.
    target, _, fragment = inside.partition("|")[0].removesuffix("\\").partition("#")
    return Link(start, end, target.strip(), fragment.strip(), wikilink=True, embed=embed)


class _Parser:
    def __init__(self, text: str, start: int) -> None:
        self.text, self.start = text, start
        self.to_character = Offsets(text[start:]).to_character
        self.result = Markdown()
        self.lists = self.quotes = 0
        self.item_start: int | None = None  # set until the item's own text is emitted

    def parse(self) -> Markdown:
        import pyromark

        options = pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_WIKILINKS
        events: Any = pyromark.events_with_range(
            self.text[self.start :], options=options, merge_text=True
        )
        # A tight list item has no paragraph, so its text is the run of inline events in it.
        run_start = run_end = -1
        in_leaf = False
        for event, extent in events:
            if event.__class__ is str:
                if event == "Rule" and run_start >= 0:
                    self._add_block("paragraph", run_start, run_end)
                    run_start = -1
                continue
            if "Text" in event:
                if in_leaf:
                    continue
            elif (tag := event.get("Start") or event.get("End")) is not None:
                opening = "Start" in event
                name = tag if tag.__class__ is str else next(iter(tag))
                if name in _LEAVES or name in _CONTAINERS:
                    if run_start >= 0:
                        self._add_block("paragraph", run_start, run_end)
                        run_start = -1
                    in_leaf = opening and name in _LEAVES
                    if in_leaf:
                        self._add_block(_LEAVES[name], extent["start"], extent["end"], tag)
                    elif not self._nest(name, opening, extent["start"]):
                        return Markdown(too_deep=True)
                    continue
                if opening and name in ("Link", "Image"):
                    self._add_link(tag[name], extent, embed=name == "Image")
            elif "Code" in event:
                self.result.code_spans.append(Span(*self._span(extent["start"], extent["end"])))
            elif "InlineHtml" in event:
                self._add_comments(*self._span(extent["start"], extent["end"]))
            if not in_leaf:
                if run_start < 0:
                    run_start = extent["start"]
                run_end = extent["end"]
        return self.result

    def _span(self, start: int, end: int) -> tuple[int, int]:
        return self.start + self.to_character(start), self.start + self.to_character(end)

    def _nest(self, name: str, opening: bool, position: int) -> bool:
        if name == "Item":
            self.lists += 1 if opening else -1
            self.item_start = position if opening else None
        elif name == "BlockQuote":
            self.quotes += 1 if opening else -1
        return self.lists + self.quotes <= MAX_NESTING

    def _add_block(self, kind: BlockKind, start: int, end: int, tag: Any = None) -> None:
        start, end = self._span(start, end)
        source = self.text[start:end].rstrip()
        end = start + len(source)
        level, info = self.lists, ""
        if kind == "paragraph" and self.item_start is not None:
            kind = "item"
        elif kind == "heading":
            level = int(tag["Heading"]["level"][1])
            atx = source.startswith("#")
            info = (_atx_title(source) if atx else source.rpartition("\n")[0]).strip()
        elif kind == "code" and tag["CodeBlock"] != "Indented":
            info = tag["CodeBlock"]["Fenced"]
        elif kind == "html":
            self._add_comments(start, end)
        self.item_start = None
        self.result.blocks.append(Block(start, end, kind, level, self.quotes > 0, info))

    def _add_link(self, link: dict[str, Any], extent: dict[str, int], embed: bool) -> None:
        start, end = self._span(extent["start"], extent["end"])
        if "WikiLink" in link["link_type"]:
            self.result.links.append(_wikilink(start, end, link["dest_url"], embed))
        elif link["link_type"] != "Email":
            target, _, fragment = link["dest_url"].partition("#")
            path = unquote(target, errors="surrogateescape")
            self.result.links.append(Link(start, end, path, unquote(fragment), False, embed))

    def _add_comments(self, position: int, end: int) -> None:
        while (opening := self.text.find("<!--", position, end)) >= 0:
            position = self.text.find("-->", opening + 2, end) + 3
            if position < 3:
                return
            self.result.comments.append(Span(opening, position))


def _atx_title(source: str) -> str:
    title = source.lstrip("#")
    closed = title.rstrip("#")
    return closed if closed.endswith(" ") else title
