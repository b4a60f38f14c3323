import os
import re
from collections.abc import Iterator
from pathlib import Path

from memlint import Document, Finding, Fix, Kind, Memory, Severity, store_rule
from memlint.hosts import Imported, claude, follow_imports, passed_over, rule_host
from memlint.memory import Links

_IMPORTERS = ("CLAUDE.md", "CLAUDE.local.md", "AGENTS.md", "GEMINI.md")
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
    for document in dict.fromkeys([*roots, *(imported.importer for imported in found)]):
        for link in passed_over(document):
            if os.path.isfile(memory.environment.absolute(link.target, document.path.parent)):
                advice = (
                    "put a space before the `@` and after the name, and "
                    "write a space in it as `\\ `"
                )
                message = (
                    f"Claude Code does not take this for an import of `{link.target}`; {advice}"
                )
                yield document.finding(link, message, severity=Severity.WARNING)
    importers = {imported.importer for imported in found}
    indexes = [index for index in memory.checked([Kind.INDEX]) if index not in importers]
    for imported in follow_imports(indexes, memory):
        if imported.hop == 1 and imported.loads:
            message = (
                "imports do not work in MEMORY.md; link to the file, or import it in CLAUDE.md"
            )
            yield imported.importer.finding(imported.written, message, severity=Severity.WARNING)


def _can_import(document: Document) -> bool:
    if document.kind is Kind.RULE:
        return rule_host(document) == "claude" and document.path.suffix == ".md"
    return any(path.name in _IMPORTERS for path in (document.path, *document.aliases))


def _judge(imported: Imported, memory: Memory) -> Finding | None:
    importer, written, path = imported.importer, imported.written, imported.path
    project = memory.project
    leaves = (
        project.holds(importer.path)
        and not project.holds(path)
        and importer.store.scope == "project"
    )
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
    importer, written = imported.importer, imported.written
    target = written.target
    is_page = imported.path.suffix.lower() == ".md"
    explicit = target.startswith(("./", "../", "~/"))
    from_root = memory.environment.absolute(target, memory.project.root)
    at_root = importer.store.scope == "project" and os.path.isfile(from_root)
    in_folder = "/" in target and os.path.isdir(importer.path.parent / target.partition("/")[0])
    is_data = target.endswith(_DATA_SUFFIXES) and "/" not in target
    is_file = imported.path.suffix and (is_page or explicit or at_root or in_folder or is_data)
    if not is_file or re.search(r"[<>{}$*…]|\.\.\.|path/to/", target):
        return None
    if target.startswith("/") and not is_page:
        return None  # `@/lib/db.ts` is an alias for a source folder
    severity = Severity.ERROR if is_page else Severity.WARNING
    # Someone's personal file is meant to be optional.
    if leaves and not target.startswith("/") and not at_root:
        severity = Severity.INFO
    message = f"`{target}` does not exist, so nothing is imported"
    matches = [from_root] if at_root else memory.shared(Links).same_name(importer, target)
    if len(matches) != 1 or matches[0] == importer.path or severity is Severity.INFO:
        return importer.finding(
            written, f"{message}; correct the path or remove it", severity=severity
        )
    better = Path(os.path.relpath(matches[0], importer.path.parent)).as_posix()
    fix = None
    if target in (source := importer[written]):
        edit = importer.edit(written, source.replace(target, better.replace(" ", "\\ "), 1))
        same = at_root or better.casefold() == target.removeprefix("./").casefold()
        fix = Fix(f"import {better}", (edit,), safe=is_page and same)
    hint = "paths are relative to this file, so write" if at_root else "did you mean"
    return importer.finding(
        written, f"{message}; {hint} `@{better}`{'?' * (not at_root)}", severity=severity, fix=fix
    )


def _stands_alone(imported: Imported) -> bool:
    importer, written = imported.importer, imported.written
    line = importer.line(importer.line_of(written))
    return written.start - line.start <= len("- ") and line.end == written.end
