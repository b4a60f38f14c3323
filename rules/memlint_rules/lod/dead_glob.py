import re
from collections.abc import Iterator

from memlint import Document, Finding, Fix, Kind, Memory, Severity, store_rule
from memlint.hosts import (
    Pattern,
    definition,
    path_pattern,
    project_paths,
    rule_host,
    scope_patterns,
)

_HOST_FOLDERS = (".claude", ".cursor", ".github")


@store_rule("LOD006")
def dead_glob(memory: Memory) -> Iterator[Finding]:
    """A scoped rule's pattern matches no file, so the rule never loads.

    Claude Code matches `paths:` as gitignore does: `*.py` matches at any depth, `src/*.py` only
    directly in `src`, and `./src/**` nowhere. Cursor's `globs` and Copilot's `applyTo` are checked
    too. A dead pattern beside a live one is `info`, and so is a rule for a type of file that the
    project does not have yet. The user's own rules serve many projects, so only `./` is reported.

    Bad:

    ```markdown .claude/rules/api.md
    ---
    paths: src/api/**
    ---
    ```

    ```python server/api/orders.py
    ORDERS = []
    ```

    Good:

    ```markdown .claude/rules/api.md
    ---
    paths: server/api/**
    ---
    ```

    ```python server/api/orders.py
    ORDERS = []
    ```
    """
    for document in memory.checked([Kind.RULE, Kind.SKILL]):
        if document.kind is Kind.RULE or "paths" in definition(document).keys:
            yield from _dead_patterns(document, memory)


def _dead_patterns(rule: Document, memory: Memory) -> Iterator[Finding]:
    patterns = [p for p in scope_patterns(rule) if not p.text.startswith("!")]
    dotted = [p for p in patterns if p.text.startswith("./") and rule_host(rule) == "claude"]
    for pattern in dotted:
        # Without the dot, the slash keeps it at the project's root.
        better = (
            pattern.text[1:]
            if "/" not in pattern.text[2:].removesuffix("/**")
            else pattern.text[2:]
        )
        edit = rule.edit(pattern, better)
        yield rule.finding(
            pattern,
            f"`{pattern.text}` matches nothing, since Claude Code does not understand `./`",
            severity=Severity.ERROR,
            fix=Fix(f"write {better}", (edit,)) if rule[pattern] == pattern.text else None,
        )
    base = _base(rule, memory)
    if base is None:
        return
    dead = [p for p in patterns if p not in dotted and not _is_live(p, base, rule, memory)]
    if dead and len(dead) + len(dotted) == len(patterns):
        located = any(not p.text.removeprefix("**/").startswith("*") for p in dead)
        names = ", ".join(f"`{pattern.text}`" for pattern in dead[:3]) + ", …" * (len(dead) > 3)
        yield rule.finding(
            dead[0],
            f"no file matches {names}, so this never loads; {_remedy(dead[0])}",
            severity=None if located else Severity.INFO,
            cause="no file matches their patterns",
        )
    else:
        # A list of file types is meant to cover those to come.
        for pattern in (p for p in dead if not p.text.removeprefix("**/").startswith("*")):
            message = f"no file matches `{pattern.text}`; {_remedy(pattern)}"
            yield rule.finding(pattern, message, severity=Severity.INFO)


def _base(rule: Document, memory: Memory) -> str | None:
    """The folder that its patterns start from; None if it serves other projects than this."""
    project = memory.project
    if rule.store.scope != "project" or project.is_everything:
        return None
    for path in (rule.path, *rule.aliases):
        home = next((folder for folder in path.parents if folder.name in _HOST_FOLDERS), None)
        if home and project.holds(home.parent):
            return f"{project.relative(home.parent)}/".lstrip("/")
    return None


def _is_live(pattern: Pattern, base: str, rule: Document, memory: Memory) -> bool:
    matches = path_pattern(pattern.text, rule_host(rule))
    # A plain stretch of the pattern rules most paths out at a tenth of the cost.
    plain = re.split(r"[{\[\\]", pattern.text.lower())[0]
    needle = max(re.split(r"[*?/]", plain), key=len).strip(".")
    if any(
        needle in lower and (matches(path) or matches(path.removeprefix(base)))
        for path, lower in memory.shared(project_paths)
    ):
        return True
    # What is built or installed may not be there yet.
    folder = re.split(r"[*?{\[]", pattern.text)[0].strip("/")
    return bool(
        folder
        and memory.project.would_ignore(
            [memory.environment.absolute(base + folder, memory.project.root)]
        )
    )


def _remedy(pattern: Pattern) -> str:
    if "[" in pattern.text:
        return "`[` opens a set of characters, so write `\\[` for the bracket itself"
    return "correct the pattern or remove it"
