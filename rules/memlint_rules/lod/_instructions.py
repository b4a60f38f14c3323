"""Instruction files and rules that their host does not read."""

from collections.abc import Iterator

from memlint import Document, Finding, Kind, Memory, Severity
from memlint.hosts import claude, follow_imports, mentioned_names, rule_host, startup_files
from memlint.memory import is_claude_folder
from memlint_rules.lod._letter_case import wrong_case

_NAMES = {name.lower(): name for name in ("CLAUDE.md", "CLAUDE.local.md", "AGENTS.md", "GEMINI.md")}
_RULE_ENDINGS = {
    "claude": ("Claude Code", ".md"),
    "cursor": ("Cursor", ".mdc"),
    "copilot": ("Copilot", ".instructions.md"),
}


def skipped_instructions(memory: Memory) -> Iterator[Finding]:
    for document in memory.checked([Kind.INSTRUCTIONS, Kind.RULE]):
        judge = _skipped_rule if document.kind is Kind.RULE else _skipped_file
        finding = judge(document, memory)
        if finding and document not in memory.shared(_imported):
            yield finding


def _imported(memory: Memory) -> set[Document | None]:
    found = follow_imports(memory.select([Kind.INSTRUCTIONS, Kind.RULE]), memory)
    return {memory.document(imported.path) for imported in found if imported.loads}


def _cited_pages(memory: Memory) -> set[str]:
    citing = memory.select([Kind.INSTRUCTIONS, Kind.RULE])
    loaded = (d for d in citing if d.kind is Kind.INSTRUCTIONS or d.frontmatter.end)
    return {name for document in loaded for name in mentioned_names(document)}


def _skipped_rule(rule: Document, memory: Memory) -> Finding | None:
    host, ending = _RULE_ENDINGS[rule_host(rule)]
    path = rule.path
    holder = next((p.name for p in path.parents if is_claude_folder(p.parent, memory.project)), "")
    if holder != "rules" and holder.lower() in ("rule", "rules") and not rule.aliases:
        message = f"Claude Code looks in `rules/`, not `{holder}/`; rename the folder"
        return rule.finding(None, message, cause=f"`{holder}/` is not read")
    # Cursor has also read a rule as `NAME/RULE.md`.
    if rule.aliases or path.name.endswith(ending) or path.name in ("README.md", "RULE.md"):
        return None
    severity = None
    if (
        host != "Claude Code" and not rule.frontmatter.end
    ):  # a page for people, or for a rule to cite
        is_cited = path.name in memory.shared(_cited_pages)
        severity = Severity.INFO if is_cited or path.stem.isupper() else Severity.WARNING
    return rule.finding(
        None,
        f"{host} reads a rule only if its name ends in `{ending}`; rename it",
        severity=severity,
        cause=f"they do not end in `{ending}`",
    )


def _skipped_file(document: Document, memory: Memory) -> Finding | None:
    path = document.path
    if path.name.startswith("CLAUDE") and len(document.data) > claude.INSTRUCTION_BYTES:
        return document.finding(None, "Claude Code skips a file over 4 MiB; split it up")
    if path.name == "AGENTS.md":
        return _switched_off(document, memory)
    if document.aliases or path.parent.name == ".agents":
        return None
    if path.name == "AGENTS.local.md":
        message = "no host loads `AGENTS.local.md`; use `CLAUDE.local.md` or `AGENTS.override.md`"
        return document.finding(None, message, severity=Severity.WARNING)
    in_claude_folder = is_claude_folder(path.parent, memory.project)
    if path.name == "CLAUDE.local.md" and in_claude_folder:
        message = "`CLAUDE.local.md` loads only from a project's own folder; move it there"
        return document.finding(None, message)
    expected = _NAMES.get(path.name.lower(), path.name)
    # Beside the real thing, or in `.claude/`, an `agents.md` is more likely a page about agents.
    is_page = in_claude_folder or memory.document(path.with_name(expected))
    if is_page and expected != "CLAUDE.md":
        return None
    certain = in_claude_folder or path.parent == memory.project.root
    return wrong_case(document, expected, None if certain else Severity.WARNING)


def _switched_off(agents: Document, memory: Memory) -> Finding | None:
    project = memory.project
    if agents.path.parent != project.root:
        return None
    loaded = [file.document for file in memory.shared(startup_files) if file.document]
    rivals = [d for d in loaded if d.path.name.startswith("CLAUDE") and project.holds(d.path)]
    is_covered = any(b"AGENTS.md" in rival.data or rival.data == agents.data for rival in rivals)
    if not rivals or is_covered or agents in loaded:
        return None
    return agents.finding(
        None,
        f"Claude Code skips this file because there is a {rivals[0].path.name}; "
        "to have it read both, import it there with `@AGENTS.md`",
        severity=Severity.INFO,
    )
