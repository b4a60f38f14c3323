"""A note, rewritten as a path-scoped rule."""

import re

from memlint.formats.markdown import Link
from memlint.memory.links import Links
from memlint.memory.memory import Memory
from memlint.memory.pages import render_page
from memlint.usage.filing.homes import Filing


def rule_text(filing: Filing, memory: Memory) -> bytes:
    """Its links to other notes become plain text: whoever gets the rule may not have them."""
    note = filing.document
    pieces: list[str] = []
    position = note.frontmatter.end
    for link, target in memory.shared(Links).targets(note):
        if link.start >= position and target and target != note.path and memory.document(target):
            pieces += (note.text[position : link.start], _label(link, note[link]))
            position = link.end
    body = "".join([*pieces, note.text[position:]]).strip("\n")
    title = " ".join(note.frontmatter.text("description").split())
    if title and not re.match("#+ ", body):
        body = f"# {title}\n\n{body}"
    return render_page({"paths": list(filing.globs)}, body)


def _label(link: Link, source: str) -> str:
    if link.wikilink:
        return source.strip("![]").rpartition("|")[2]
    return re.split(r"\](?:[(\[]|$)", source.removeprefix("!").removeprefix("["))[0]
