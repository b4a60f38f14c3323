"""Skills, commands, subagents and hooks that Claude Code does not find."""

import os
from collections.abc import Iterator
from pathlib import Path

from memlint import Document, Finding, Kind, Memory, Severity, Span, count
from memlint.hosts import (
    Placement,
    claude,
    declared_hooks,
    definition,
    placements,
    plugin_declares,
)
from memlint.memory import is_claude_folder
from memlint_rules.lod._letter_case import wrong_case

_PARTS = ("skills", "commands", "agents")


def skipped_components(memory: Memory) -> Iterator[Finding]:
    for_codex = []
    for document, placement in memory.shared(placements).items():
        if document.kind is Kind.AGENT and placement.scope == "plugin":
            yield from _ignored_keys(document)
        if (placement.in_place and placement.scope != "library") or document not in memory.judged:
            continue
        if placement.home.name == ".agents" and placement.in_place:
            for_codex.append(placement)
        elif finding := _misplaced(placement, memory):
            yield finding
    yield from _only_for_codex(for_codex, memory)
    yield from filter(None, (_stray_hooks(d, memory) for d in memory.checked([Kind.HOOKS])))


def _ignored_keys(agent: Document) -> Iterator[Finding]:
    for key in claude.IGNORED_IN_PLUGINS:
        if key in definition(agent).keys and (field := agent.frontmatter.root.get(key)):
            yield agent.finding(
                Span(field.key_start, field.key_start + len(key)),
                f"Claude Code ignores `{key}` in a plugin's subagent",
                severity=Severity.INFO,
                cause=f"they set `{key}`",
            )


def _misplaced(placement: Placement, memory: Memory) -> Finding | None:
    document, (*folders, file) = placement.document, placement.inside
    holder = document.path.parents[len(folders)].name
    if placement.home.name == ".claude-plugin":
        return _inside_manifest_folder(document, placement.home.parent, holder)
    part = f"{holder.lower().removesuffix('s')}s"
    if holder != part and part in _PARTS and is_claude_folder(placement.home, memory.project):
        message = f"Claude Code looks in `{part}/`, not `{holder}/`; rename the folder"
        return document.finding(None, message, cause=f"`{holder}/` is not read")
    if document.kind is not Kind.SKILL:
        return wrong_case(document, f"{Path(file).stem}.md")
    return (
        wrong_case(document, "SKILL.md") if len(folders) == 1 else _wrong_depth(placement, memory)
    )


def _inside_manifest_folder(document: Document, plugin: Path, part: str) -> Finding | None:
    if plugin_declares(plugin, part):
        return None
    message = f"a plugin's `{part}/` never loads from `.claude-plugin/`; move it beside that folder"
    return document.finding(None, message, cause="they are in `.claude-plugin/`")


def _wrong_depth(skill: Placement, memory: Memory) -> Finding | None:
    folders = skill.inside[:-1]
    if skill.is_parked or (skill.scope == "plugin" and plugin_declares(skill.home, "skills")):
        return None
    severity = None if definition(skill.document).has_frontmatter else Severity.WARNING
    if os.fsencode("/".join(skill.inside)) in memory.shared(_instructions):
        severity = Severity.INFO  # the agent is sent to read it by hand
    name = "NAME" if skill.inside == ("SKILL.md",) else skill.name
    return skill.document.finding(
        None,
        f"Claude Code finds a skill only at `skills/{name}/SKILL.md`; move it there",
        severity=severity,
        cause="they lie too deep" if folders else "they have no folder of their own",
    )


def _instructions(memory: Memory) -> bytes:
    return b"\n".join(document.data for document in memory.select([Kind.INSTRUCTIONS, Kind.RULE]))


def _only_for_codex(skills: list[Placement], memory: Memory) -> Iterator[Finding]:
    root = memory.project.root
    if skills and any(os.path.exists(root / name) for name in (".claude", "CLAUDE.md")):
        known = {p.name for p in memory.shared(placements).values() if p.loads}
        if unseen := [skill for skill in skills if skill.name not in known]:
            missed = count(len(unseen), "skill")
            yield unseen[0].document.finding(
                None,
                f"Claude Code does not look in `.agents/skills/`, and misses {missed} there; "
                "to share one, link it into `.claude/skills/`",
                severity=Severity.INFO,
            )


def _stray_hooks(document: Document, memory: Memory) -> Finding | None:
    if document.path.name != "hooks.json" or not declared_hooks(document).hooks:
        return None
    for folder in document.path.parents[:2]:
        if folder.name == ".claude-plugin":
            return _inside_manifest_folder(document, folder.parent, "hooks")
        if is_claude_folder(folder, memory.project) and not plugin_declares(folder.parent, "hooks"):
            message = "only a plugin has a `hooks.json`; move these hooks into `settings.json`"
            return document.finding(None, message, severity=Severity.WARNING)
    return None
