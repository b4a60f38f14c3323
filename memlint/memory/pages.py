"""New wiki pages and their index lines."""

import os
import re
import unicodedata
from collections.abc import Collection, Mapping
from itertools import count
from pathlib import Path
from urllib.parse import quote

from memlint.memory.document import Document
from memlint.memory.entry import INDEX_STEMS, is_furniture
from memlint.memory.memory import Memory
from memlint.memory.store import Store

_MAX_STEM_BYTES = 80
_NOT_IN_LINKS = re.compile(r"[\s%#?()<>:\\\udc80-\udcff]")
_RESERVED = re.compile(r"con|prn|aux|nul|com\d|lpt\d|claude|agents|gemini|skill|memory")


def render_page(fields: Mapping[str, object], body: str) -> bytes:
    """A new page. Existing ones are only ever edited in place."""
    import frontmatter

    post = frontmatter.Post(body)
    post.metadata.update(fields)
    page: str = frontmatter.dumps(post, sort_keys=False, width=10_000)
    return f"{page}\n".encode(errors="backslashreplace")


def free_page_path(folder: Path, title: str, taken: Collection[Path] = ()) -> Path:
    """A name for a new page that no file has, in any letter case or Unicode form."""
    words = re.findall(r"[^\W_]+", _folded(title))
    stem = "-".join(words).encode()[:_MAX_STEM_BYTES].decode(errors="ignore").strip("-") or "entry"
    if _RESERVED.fullmatch(stem) or is_furniture(Path("wiki", f"{stem}.md")):
        stem += "-entry"
    names = {_folded(name) for name in (os.listdir(folder) if folder.is_dir() else ())}
    names |= {_folded(path.name) for path in taken if path.parent == folder}
    candidates = (f"{stem}-{number}.md" if number > 1 else f"{stem}.md" for number in count(1))
    return folder / next(name for name in candidates if name not in names)


def index_of(store: Store, memory: Memory) -> Document | None:
    """The page that lists a store's other pages, readable or not."""
    tops = {
        path.stem.lower(): path
        for path in store.files
        if path.parent in (store.root, store.root.parent)
    }
    stems = ("memory", *INDEX_STEMS)
    return next((memory.document(tops[stem]) for stem in stems if stem in tops), None)


def index_line(index: Path, page: Path, title: str, hook: str = "") -> str:
    """`- [Title](page.md) — hook`, with the title kept as text."""
    label = re.sub(r"([\[\]\\<`])", r"\\\1", " ".join(title.split()))
    target = link_target(index, page)
    return f"- [{label}]({target})" + (f" — {' '.join(hook.split())}" if hook else "") + "\n"


def link_target(source: Path, page: Path) -> str:
    """How a Markdown link in `source` spells `page`."""
    relative = Path(os.path.relpath(page, source.parent)).as_posix()
    return _NOT_IN_LINKS.sub(lambda found: quote(os.fsencode(found[0]), safe=""), relative)


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()
