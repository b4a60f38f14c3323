import os
import re
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from memlint import Document, Finding, Fix, Memory, Severity, Span, count, store_rule
from memlint.hosts import DeadPointer, claude, surveys

_ONE_CAUSE_FROM = 11
_OUTSIDE_LINKS = r"[\s%#?()<>]"


@store_rule("LOD002", Severity.ERROR, overrides=("broken-link", "stale-path"))
def dangling_index_entry(memory: Memory) -> Iterator[Finding]:
    """`MEMORY.md` points to a note that does not exist.

    The line costs room in every session, and promises a memory that is gone. If one note has that
    name in another case or folder, the fix repairs the link. Otherwise it moves the line to the
    archive, and is unsafe if the line holds more than a pointer, or if over ten notes are gone.

    Bad:

    ```markdown ~memory/MEMORY.md
    - [Money](money.md) — amounts are integer cents
    ```

    Good:

    ```markdown ~memory/MEMORY.md
    - [Money](money.md) — amounts are integer cents
    ```

    ```markdown ~memory/money.md
    Amounts are integer cents.
    ```
    """
    project = memory.project
    for survey in memory.shared(surveys):
        index = survey.index
        # In a clone, a tracked index may point to notes that git ignores.
        paths = [memory.environment.absolute(p.link.target, index.path.parent) for p in survey.dead]
        ignored = set() if project.ignores(index.path) else project.would_ignore(paths)
        dead = [p for p, path in zip(survey.dead, paths, strict=True) if path not in ignored]
        yield from (_dangling(pointer, index) for pointer in dead if pointer.successor)
        gone = [_dangling(pointer, index) for pointer in dead if not pointer.successor]
        yield from gone if len(gone) < _ONE_CAUSE_FROM else _as_one(gone)


def _as_one(findings: list[Finding]) -> Iterator[Finding]:
    """So many notes rarely go one by one: more likely, the folder was copied in part."""
    fixes = [finding.fix for finding in findings if finding.fix]
    edits = tuple(edit for fix in fixes for edit in fix.edits)
    removed = tuple(removal for fix in fixes for removal in fix.removed)
    fix = Fix(f"move {count(len(fixes), 'line')} to the archive", edits, False, removed)
    yield replace(findings[0], fix=fix if fixes else None)
    cause = f"their notes are missing from {findings[0].path.parent}"
    yield from (replace(finding, fix=None, cause=cause) for finding in findings[1:])


def _dangling(pointer: DeadPointer, index: Document) -> Finding:
    link = pointer.link
    message = f"the index points to `{link.target}`, which does not exist"
    severity = None if pointer.is_link and not link.wikilink else Severity.WARNING
    if pointer.successor:
        better = Path(os.path.relpath(pointer.successor, index.path.parent)).as_posix()
        message, fix = f"{message}; did you mean `{better}`?", _relink(pointer, better, index)
    else:
        message, fix = f"{message}; restore the note or drop the line", _drop(pointer, index)
    return index.finding(link, message, severity=severity, fix=fix)


def _relink(pointer: DeadPointer, better: str, index: Document) -> Fix | None:
    link = pointer.link
    opening = "[[" if link.wikilink else "](" if pointer.is_link else ""
    start = index.text.rfind(opening + link.target, link.start, link.end)
    if start < 0:
        return None
    written = better.removesuffix(".md") if link.wikilink else better
    if opening == "](":
        written = re.sub(_OUTSIDE_LINKS, lambda found: f"%{ord(found[0]):02X}", written)
    span = Span(start + len(opening), start + len(opening) + len(link.target))
    return Fix(f"point to {better}", (index.edit(span, written),), pointer.certain)


def _drop(pointer: DeadPointer, index: Document) -> Fix | None:
    line = index.whole_lines(pointer.link)
    before, after = (
        index.text[line.start : pointer.link.start],
        index.text[pointer.link.end : line.end],
    )
    following = index.text[line.end : line.end + len(before) + 1]
    has_children = len(following) - len(following.lstrip(" \t")) > len(before) - len(
        before.lstrip()
    )
    opens_item = re.fullmatch(r"\s*(?:[-*+|]|\d+\.)?\s*[*`]*", before[:100])
    if not opens_item or has_children or re.search(r"\]\(|\[\[|\.md\b", after):
        return None
    edit, removal = index.cut(line)
    only_a_pointer = pointer.is_link and line.end - line.start <= claude.INDEX_LINE_LENGTH
    return Fix("move the line to the archive", (edit,), only_a_pointer, (removal,))
