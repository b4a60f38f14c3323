"""`@path` imports in instruction files."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from memlint.memory.document import Document
from memlint.memory.extract import per_file
from memlint.memory.outlines import outside, outside_code
from memlint.model.environment import Environment
from memlint.model.span import Span

_IMPORT = re.compile(r"(?<![^\s*\[|>])_?@((?:\\ |[^\s`\"\]|*<\0])+)")


class Import(Span, frozen=True):
    target: str


@per_file(list[Import])
def imports(document: Document) -> list[Import]:
    """Everything that Claude Code would try to import."""
    matches = (
        _IMPORT.finditer(document.text, document.frontmatter.end) if "@" in document.text else ()
    )
    found = [Import(*match.span(), target) for match in matches if (target := _target(match[1]))]
    if not found:
        return []
    html = [block for block in document.markdown.blocks if block.kind == "html"]
    return outside(html, outside_code(document, found, comments=True))


def imported_files(document: Document, environment: Environment) -> Iterator[Path]:
    """The Markdown files that a document imports."""
    for found in imports(document):
        path = environment.absolute(found.target, document.path.parent)
        if path.suffix.lower() == ".md" and os.path.isfile(path):
            yield path


def _target(written: str) -> str:
    return written.partition("#")[0].rstrip(".,;:)!?_").replace("\\ ", " ")
