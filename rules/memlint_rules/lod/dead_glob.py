import re
from collections.abc import Iterator

from memlint import Document, Finding, Fix, Kind, Memory, Severity, store_rule
from memlint.hosts import (
    Pattern,
    definition,
    path_pattern,
    paths_match,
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
    if rule_host(rule) == "claude":
        yield from (_dotted(p, rule) for p in patterns if p.text.startswith("./"))
        patterns = [p for p in patterns if not p.text.startswith("./")]
    if (base := _base(rule, memory)) is None:
        return
    dead = [pattern for pattern in patterns if not _is_live(pattern, base, rule, memory)]
    # A pattern for a type of file is also meant for those to come.
    places = [p for p in dead if not p.text.removeprefix("**/").startswith("*")]
    if dead and dead == patterns:
        names = ", ".join(f"`{pattern.text}`" for pattern in dead[:3]) + ", …" * (len(dead) > 3)
        if _has_exceptions(rule):
            names += " and escapes the `!` patterns"
        yield rule.finding(
            dead[0],
            f"no file matches {names}, so this never loads; {_remedy(dead[0])}",
            severity=None if places else Severity.INFO,
            cause="no file matches their patterns",
        )
        return
    for pattern in places:
        message = f"no file matches `{pattern.text}`; {_remedy(pattern)}"
        yield rule.finding(pattern, message, severity=Severity.INFO, cause="they match no file")


def _dotted(pattern: Pattern, rule: Document) -> Finding:
    rest = pattern.text.removeprefix("./")
    # A leading slash keeps a bare name at the root, and a star from being a YAML alias.
    better = rest if "/" in rest.removesuffix("/**") and rest[0] not in "*{[" else f"/{rest}"
    fix = Fix(f"write {better}", (rule.edit(pattern, better),))
    return rule.finding(
        pattern,
        f"`{pattern.text}` matches nothing, as Claude Code does not understand `./`; "
        f"write `{better}`",
        severity=Severity.ERROR,
        fix=fix if rule[pattern] == pattern.text else None,
    )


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
    texts = [other.text for other in scope_patterns(rule)]
    has_exceptions = _has_exceptions(rule)
    # A plain stretch of the pattern rules most paths out at a tenth of the cost.
    plain = re.split(r"[{\[\\]", pattern.text.lower())[0]
    needle = max(re.split(r"[*?/]", plain), key=len).strip(".")
    paths = (path for path, lower in memory.shared(project_paths) if needle in lower)
    for name in (spelling for path in paths for spelling in {path, path.removeprefix(base)}):
        if matches(name) and (not has_exceptions or paths_match(texts, name)):
            return True
    # What is built or installed may not be there yet.
    folder = re.split(r"[*?{\[]", pattern.text.removeprefix("**/"))[0].strip("/")
    path = memory.environment.absolute(base + folder, memory.project.root)
    return bool(folder and memory.project.would_ignore([path]))


def _has_exceptions(rule: Document) -> bool:
    return rule_host(rule) == "claude" and any(p.text[0] == "!" for p in scope_patterns(rule))


def _remedy(pattern: Pattern) -> str:
    if "[" in pattern.text:
        return "`[` opens a set of characters, so write `\\[` for the bracket itself"
    return "correct the pattern or remove it"
