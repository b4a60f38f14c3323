import os
import re
from collections.abc import Iterator
from pathlib import Path

from memlint import Document, Finding, Fix, Kind, Memory, Severity, store_rule
from memlint.hosts import Imported, claude, follow_imports, passed_over, rule_host
from memlint.memory import Links

_IMPORTERS = ("CLAUDE.md", "CLAUDE.local.md", "AGENTS.md", "GEMINI.md")
_PLACEHOLDER = r"[<>{}$*…]|\.\.\.|path/to/"
_RUNS_ON = r"\.md[^A-Za-z0-9_./-]"  # `@a.md's`, or text in a script that has no spaces
_DATA_SUFFIXES = (".json", ".toml", ".yaml", ".yml", ".txt")


@store_rule("LOD004", Severity.ERROR, overrides=("stale-path",))
def broken_import(memory: Memory) -> Iterator[Finding]:
    """An `@path` import does not load.

    Claude Code says nothing when the file is missing, is a folder, a PDF or an `.mdc` rule, or lies
    more than four imports deep. It passes over `(@a.md)` and `@"a.md"`, and every import in
    `MEMORY.md`. A path is relative to the importing file. Package names, handles, code and
    git-ignored files are left alone.

    Bad:

    ```markdown CLAUDE.md
    Follow @docs/style.md when you write code.
    ```

    Good:

    ```markdown CLAUDE.md
    Follow @docs/style.md when you write code.
    ```

    ```markdown docs/style.md
    Name tests for the behaviour that they pin.
    ```
    """
    roots = [d for d in memory.select([Kind.INSTRUCTIONS, Kind.RULE]) if _can_import(d)]
    found = [i for i in follow_imports(roots, memory) if i.importer in memory.judged]
    ignored = memory.project.would_ignore(i.path for i in found if not os.path.exists(i.path))
    for imported in found:
        if imported.path not in ignored and (finding := _judge(imported, memory)):
            yield finding
    importers = dict.fromkeys([*roots, *(imported.importer for imported in found)])
    for document in importers:
        yield from _near_misses(document, memory)
    indexes = [index for index in memory.checked([Kind.INDEX]) if index not in importers]
    for imported in follow_imports(indexes, memory):
        if imported.hop == 1 and imported.loads:
            message = "imports do not work in MEMORY.md; use a link, or import this in CLAUDE.md"
            yield imported.importer.finding(imported.written, message, severity=Severity.WARNING)


def _near_misses(document: Document, memory: Memory) -> Iterator[Finding]:
    for link in passed_over(document):
        if os.path.isfile(memory.environment.absolute(link.target, document.path.parent)):
            yield document.finding(
                link,
                "Claude Code does not take this for an import; "
                f"write `@{_escaped(link.target)}` with a space on each side",
                severity=Severity.WARNING,
            )


def _can_import(document: Document) -> bool:
    if document.kind is Kind.RULE:
        return rule_host(document) == "claude" and document.path.suffix == ".md"
    return any(path.name in _IMPORTERS for path in (document.path, *document.aliases))


def _judge(imported: Imported, memory: Memory) -> Finding | None:
    importer, written, path = imported.importer, imported.written, imported.path
    project = memory.project
    in_repository = importer.store.scope == "project" and project.holds(importer.path)
    leaves = in_repository and not project.holds(path)
    if leaves and not project.with_user:
        return None
    severity = Severity.WARNING
    if os.path.isdir(path):
        if not _stands_alone(imported):
            return None
        cause = "is a folder, and only files are imported; name each file"
    elif not os.path.isfile(path):
        return _missing(imported, leaves, memory)
    elif imported.hop > claude.IMPORT_HOPS:
        severity = Severity.ERROR
        cause = f"lies {imported.hop} imports deep, and Claude Code follows {claude.IMPORT_HOPS}"
        cause += "; import it higher up"
    elif not imported.loads:
        cause = f"is never loaded: Claude Code does not import `{path.suffix}` files"
    elif leaves:
        severity, cause = Severity.INFO, "is outside the project, so it loads only once approved"
    else:
        return None
    return importer.finding(written, f"`{written.target}` {cause}", severity=severity)


def _missing(imported: Imported, leaves: bool, memory: Memory) -> Finding | None:
    importer, target = imported.importer, imported.written.target
    if _lacks_its_suffix(imported):
        message = f"`{target}` does not exist, so nothing is imported; write `@{target}.md`"
        fix = _repoint(imported, f"{_escaped(target)}.md", safe=False)
        return importer.finding(imported.written, message, severity=Severity.WARNING, fix=fix)
    if re.search(_RUNS_ON, target):
        return None  # `_near_misses` speaks, if there is such a page
    from_root = memory.environment.absolute(target, memory.project.root)
    at_root = importer.store.scope == "project" and os.path.isfile(from_root)
    if not imported.path.suffix or not (at_root or _names_a_file(imported)):
        return None
    is_page = imported.path.suffix.lower() == ".md"
    is_personal = leaves and not at_root and not target.startswith("/")  # meant to be optional
    matches = [from_root] if at_root else memory.shared(Links).same_name(importer, target)
    remedy, fix = "correct the path or remove it", None
    if len(matches) == 1 and matches[0] != importer.path and not is_personal:
        better = _escaped(Path(os.path.relpath(matches[0], importer.path.parent)).as_posix())
        remedy = f"from this file, did you mean `@{better}`?"
        is_same = at_root or better.casefold() == target.removeprefix("./").casefold()
        fix = _repoint(imported, better, safe=is_page and is_same)
    return importer.finding(
        imported.written,
        f"`{target}` does not exist, so nothing is imported; {remedy}",
        severity=Severity.INFO if is_personal else None if is_page else Severity.WARNING,
        fix=fix,
        cause=memory.shared(Links).absent_folder(imported.path),
    )


def _lacks_its_suffix(imported: Imported) -> bool:
    """`@README` or `@docs/style`, and not `@reviewer`, which may be a handle."""
    target = imported.written.target
    return ("/" in target or target.isupper()) and os.path.isfile(f"{imported.path}.md")


def _names_a_file(imported: Imported) -> bool:
    """And not a package, a handle, a placeholder or an alias such as `@/lib/db.ts`."""
    target = imported.written.target
    first, slash, _ = target.partition("/")
    if re.search(_PLACEHOLDER, target):
        return False
    if target.lower().endswith(".md") or first in (".", "..", "~"):
        return True
    if slash:
        is_listed = _stands_alone(imported) and target.endswith((*_DATA_SUFFIXES, ".py", ".sh"))
        return bool(first) and (is_listed or os.path.isdir(imported.importer.path.parent / first))
    return target.endswith(_DATA_SUFFIXES)


def _repoint(imported: Imported, better: str, safe: bool) -> Fix | None:
    importer, written = imported.importer, imported.written
    replaced = importer[written].replace(_escaped(written.target), better, 1)
    edit = importer.edit(written, replaced)
    return Fix(f"import {better}", (edit,), safe) if replaced != importer[written] else None


def _escaped(path: str) -> str:
    return path.replace(" ", "\\ ")


def _stands_alone(imported: Imported) -> bool:
    importer, written = imported.importer, imported.written
    line = importer.line(importer.line_of(written))
    return written.start - line.start <= len("- ") and line.end == written.end
