"""Following `@path` imports as Claude Code does."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from memlint.formats.markdown import Link
from memlint.hosts import claude
from memlint.memory.document import Document
from memlint.memory.extract import per_file
from memlint.memory.imports import Import, imports
from memlint.memory.memory import Memory
from memlint.memory.outlines import outside_code

_MENTION = r'(?<![\w@/.-])@(?:"([^"\n\0]{1,200}\.md)"|([\w./~-]{1,200}\.md)(?![A-Za-z0-9]))'


class Imported(Struct, frozen=True):
    importer: Document
    written: Import
    path: Path
    hop: int  # 1 for an import in the file that the host itself loads

    @property
    def loads(self) -> bool:
        is_text = self.path.suffix.lower() not in claude.NOT_IMPORTED
        return self.hop <= claude.IMPORT_HOPS and is_text and os.path.isfile(self.path)


def follow_imports(roots: list[Document], memory: Memory) -> Iterator[Imported]:
    """Every import that the host meets from these files on, each at its fewest hops."""
    queue = [(root, 1) for root in roots]
    seen = set(roots)
    for importer, hop in queue:
        for written in imports(importer):
            path = memory.environment.absolute(written.target, importer.path.parent)
            document = memory.document(path)
            if document in seen and hop > claude.IMPORT_HOPS:
                continue  # a shorter way has loaded it
            yield (imported := Imported(importer, written, path, hop))
            if document and document not in seen and imported.loads:
                seen.add(document)
                queue.append((document, hop + 1))


@per_file(list[Link])
def passed_over(document: Document) -> list[Link]:
    """What reads as an import of a page, and is none."""
    if b"@" not in document.data:
        return []
    real = {written.target for written in imports(document)}
    found = [Link(*m.span(), m[1] or m[2]) for m in re.finditer(_MENTION, document.text)]
    found = [
        link for link in found if link.target not in real and link.start >= document.frontmatter.end
    ]
    return outside_code(document, found, comments=True) if found else []
