"""`@path` imports in instruction files."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from memlint.memory.document import Document
from memlint.memory.extract import per_file
from memlint.memory.outlines import outside_code
from memlint.model.environment import Environment
from memlint.model.span import Span

_IMPORT = re.compile(r"(?<![^\s*\[|])@((?:\\ |[^\s`\"\]|*])+)")


class Import(Span, frozen=True):
    target: str


@per_file(list[Import])
def imports(document: Document) -> list[Import]:
    """Everything that Claude Code would try to import."""
    found = [
        Import(match.start(), match.end(), _target(match[1]))
        for match in _IMPORT.finditer(document.text, document.frontmatter.end)
    ]
    return outside_code(document, found, comments=True) if found else []


def imported_files(document: Document, environment: Environment) -> Iterator[Path]:
    """The Markdown files that a document imports."""
    for found in imports(document):
        path = environment.absolute(found.target, document.path.parent)
        if path.suffix.lower() == ".md" and os.path.isfile(path):
            yield path


def _target(written: str) -> str:
    return written.partition("#")[0].rstrip(".,;:)!?").replace("\\ ", " ")
