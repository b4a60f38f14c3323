import re
from collections.abc import Iterator
from pathlib import Path

from memlint import (
    MARKDOWN_KINDS,
    Document,
    Finding,
    Fix,
    Memory,
    Severity,
    Store,
    Tier,
    count,
    store_rule,
)
from memlint.memory import Links, entries, index_line, index_of, is_furniture, outline

_FILE_NAME = re.compile(r"[^\s/`*\"'(\[|]+")


@store_rule("WIK008")
def orphan_page(memory: Memory) -> Iterator[Finding]:
    """Nothing links to a wiki page, so an agent that starts from the index never finds it.

    A link from any other memory file counts, and so does the page's file name or folder in the
    index. A wiki with no index is browsed in other ways, so there, and in a vault, this is `info`,
    and only when most pages are linked. The fix adds a line to the index.

    Bad:

    ```markdown wiki/index.md
    # Wiki
    ```

    ```markdown wiki/cache.md
    Keys carry the tenant id.
    ```

    Good:

    ```markdown wiki/index.md
    - [Cache keys](cache.md)
    ```

    ```markdown wiki/cache.md
    Keys carry the tenant id.
    ```
    """
    for store in memory.stores:
        # A memory bank is read whole at the start of each task.
        paged = store.tier in (Tier.WIKI, Tier.VAULT) and store.root.name != "memory-bank"
        if paged and len(store.files) > 1 and memory.checked(store=store):
            yield from _orphans(store, memory)


def _orphans(store: Store, memory: Memory) -> Iterator[Finding]:
    index = index_of(store, memory)
    if index and index.fault:
        return  # unreadable is not empty
    pages = [
        d
        for d in memory.select(store=store)
        if not is_furniture(d.path) and any(not e.retired for e in entries(d))
    ]
    linked = _linked([index] if index else [], memory)
    named = {name.rstrip(".,:;)") for name in _FILE_NAME.findall(index.text)} if index else set()

    def is_reached(page: Document) -> bool:
        folder = page.path.parent
        return (
            page.path in linked
            or page.path.name in named
            or (folder != store.root and folder in linked)
        )

    if orphans := [page for page in pages if not is_reached(page)]:
        linked |= _linked(memory.select(MARKDOWN_KINDS), memory)
        orphans = [page for page in orphans if not is_reached(page)]
    most = 2 * len(orphans) > len(pages)
    if not index or store.tier is Tier.VAULT:
        for page in () if most else orphans:
            yield page.finding(None, "no other page links to this one", severity=Severity.INFO)
    elif most and len(orphans) > 10:
        yield index.finding(
            None,
            f"this index leaves out {count(len(orphans), 'page')} of {len(pages)}, "
            f"such as {orphans[0].path.name}; an agent that starts here will not find them",
        )
    else:
        for page in orphans:
            yield page.finding(
                None,
                f"nothing links to this page; list it in {index.path.name}",
                fix=_add_pointer(page, index, memory),
            )


def _linked(sources: list[Document], memory: Memory) -> set[Path]:
    links = memory.shared(Links)
    targets = (
        (source, target) for source in sources for _, target in links.targets(source) if target
    )
    found = ((source, memory.document(target) or target) for source, target in targets)
    return {
        page if isinstance(page, Path) else page.path
        for source, page in found
        if page is not source
    }


def _add_pointer(page: Document, index: Document, memory: Memory) -> Fix | None:
    if memory.project.would_publish(page.path, index.path):
        return None
    line = index_line(index.path, page.path, outline(page).title)
    return Fix(f"add it to {index.path.name}", (index.append(line),))
