import os
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from memlint import (
    MARKDOWN_KINDS,
    Document,
    Finding,
    Fix,
    Kind,
    Link,
    Memory,
    Severity,
    Span,
    Tier,
    store_rule,
)
from memlint.memory import Links, anchor_key, anchors, is_template, outline

_PLACEHOLDER = re.compile(
    r"[<>{}$*…|]|\.\.\.|^[A-Z_]+$|^[\W\d]*$|(?i:^(?:url|link|path|target|href|file|page|name|wikilinks?)(?:\.md)?$"
    r"|path/to/|your[-_]|xxx|yyyy|^www\.|^[\w-]+\.(?:com|org|io|dev|net)(?:/|$))"
)
_LINE_ANCHOR = re.compile(r"L\d+|\w+=|top$|:~:")


@store_rule("DOC004", Severity.WARNING)
def broken_link(memory: Memory) -> Iterator[Finding]:
    """A link, wikilink or embed leads nowhere.

    An agent that follows it finds nothing, and goes on without what it was meant to read.
    Wikilinks resolve as in Obsidian, and also by alias, title or `name`. In auto-memory and in a
    vault, a wikilink may name a note that is not yet written, so there it is `info`. Links in code,
    to placeholders and to git-ignored files are left alone. A link with one obvious match is fixed.

    Bad:

    ```markdown wiki/index.md
    See [the cache](cache.md).
    ```

    Good:

    ```markdown wiki/index.md
    See [the cache](cache.md).
    ```

    ```markdown wiki/cache.md
    Keys carry the tenant id.
    ```
    """
    links = memory.shared(Links)
    broken: list[tuple[Document, Link]] = []
    documents = memory.checked(MARKDOWN_KINDS)
    outline.prepare(documents)
    for document in documents:
        for link, target in links.targets(document):
            if target is None:
                if not _PLACEHOLDER.search(link.target) and not is_template(document.path):
                    broken.append((document, link))
            elif link.fragment and (page := memory.document(target)):
                yield from _missing_anchor(document, link, page)
    literal = [
        memory.environment.absolute(link.target, document.path.parent) for document, link in broken
    ]
    ignored = memory.project.would_ignore(literal)
    for (document, link), path in zip(broken, literal, strict=True):
        if link.wikilink or path not in ignored:
            yield _missing_target(document, link, path, links, memory)


def _missing_anchor(document: Document, link: Link, page: Document) -> Iterator[Finding]:
    wanted = link.fragment.rpartition("#")[2]
    if page.fault or page.kind not in MARKDOWN_KINDS or _LINE_ANCHOR.match(wanted):
        return
    # GitHub tells repeated headings apart by a number.
    if not {anchor_key(wanted), anchor_key(re.sub(r"-\d+$", "", wanted))} & anchors(page):
        where = "this file" if page is document else page.path.name
        what = "block" if wanted.startswith("^") else "heading"
        severity = (
            Severity.INFO if page is document or document.store.tier is Tier.AUTO_MEMORY else None
        )
        yield document.finding(link, f"{where} has no {what} `{wanted}`", severity=severity)


def _missing_target(
    document: Document, link: Link, path: Path, links: Links, memory: Memory
) -> Finding:
    if link.wikilink:
        lenient = document.kind is not Kind.WIKI and not link.embed
        guess = links.similar_page(document, link.target)
        hint = f"did you mean `[[{guess}]]`?" if guess else "write that page, or remove the link"
        message = f"`[[{link.target}]]` matches no page; {hint}"
        return document.finding(link, message, severity=Severity.INFO if lenient else None)
    namesakes = links.same_name(document, link.target)
    # Only a lone match is offered, so two are enough to know.
    matches = list(islice((m for m in namesakes if not (path.suffix and m.is_dir())), 2))
    message = f"`{link.target}` does not exist"
    severity = None if _is_ours_to_judge(document, link, path, memory) else Severity.INFO
    if len(matches) != 1 or matches[0] == document.path or severity:
        message += "; correct the link or remove it"
        return document.finding(link, message, severity=severity, cause=links.absent_folder(path))
    better = Path(os.path.relpath(matches[0], document.path.parent)).as_posix()
    start = document.text.rfind(f"]({link.target}", link.start, link.end) + 2
    fix = None
    if start > 1:
        edit = document.edit(Span(start, start + len(link.target)), better.replace(" ", "%20"))
        # A file of the same name elsewhere may be another file; a neighbour is not.
        home = links.home(document)
        safe = home != memory.project.root and matches[0].is_relative_to(home)
        fix = Fix(f"link to {better}", (edit,), safe or better.casefold() == link.target.casefold())
    cause = f"their files are in `{memory.environment.display(matches[0].parent)}/`"
    return document.finding(link, f"{message}; did you mean `{better}`?", fix=fix, cause=cause)


def _is_ours_to_judge(document: Document, link: Link, path: Path, memory: Memory) -> bool:
    """False for a site's route, and for a file of some project that we cannot see."""
    if link.target.startswith("/") or (not path.suffix and not link.target.endswith("/")):
        return False
    root = memory.project.root if document.store.scope == "project" else document.store.root
    return path.is_relative_to(document.store.root) or (
        memory.project.in_git and path.is_relative_to(root)
    )
