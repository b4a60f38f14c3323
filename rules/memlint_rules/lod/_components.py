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
    hook_home,
    placements,
    plugin_declares,
)

_PARKED = ("_", ".", "archive", "disabled", "deprecated", "draft", "example", "old", "template")
_SINGULAR = ("skill", "command", "agent")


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
    for document in memory.checked([Kind.HOOKS]):
        yield from _stray_hooks(document, memory)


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
    holder = document.path.parents[len(folders)]
    if placement.home.name == ".claude-plugin":
        if plugin_declares(placement.home.parent, holder.name):
            return None
        message = f"a plugin's `{holder.name}/` belongs beside `.claude-plugin/`, not in it"
        return document.finding(None, f"{message}, so this never loads", cause="the same folder")
    if (
        placement.scope == "library"
        and holder.name in _SINGULAR
        and _is_host_folder(placement.home, memory)
    ):
        message = f"Claude Code looks in `{holder.name}s/`, not `{holder.name}/`; rename the folder"
        return document.finding(None, message, cause=f"`{holder.name}/` is not read")
    if document.kind is not Kind.SKILL or len(folders) == 1:
        return wrong_case(
            document, "SKILL.md" if document.kind is Kind.SKILL else f"{file[:-3]}.md"
        )
    if placement.scope == "library" or any(
        name.lower().startswith(_PARKED) for name in folders[:-1]
    ):
        return None
    if placement.scope == "plugin" and plugin_declares(placement.home, "skills"):
        return None
    name = folders[-1] if folders else "NAME" if file == "SKILL.md" else file.removesuffix(".md")
    message = f"Claude Code finds a skill only at `skills/{name}/SKILL.md`; move it there"
    severity = None
    if any(
        os.fsencode("/".join(placement.inside)) in d.data for d in memory.shared(_instruction_files)
    ):
        severity = Severity.INFO  # the agent is sent to read it by hand
    elif not definition(document).has_frontmatter:
        severity = Severity.WARNING
    cause = "they lie too deep" if folders else "they have no folder of their own"
    return document.finding(None, message, severity=severity, cause=cause)


def wrong_case(document: Document, expected: str) -> Finding | None:
    name = document.path.name
    if name == expected:
        return None
    right = document.path.with_name(expected)
    if os.path.exists(right) and os.path.samefile(right, document.path):
        if expected in os.listdir(right.parent):
            return None  # one is a link to the other
        message = f"`{name}` loads on this file system, but not on Linux; rename it `{expected}`"
        return document.finding(None, message, severity=Severity.WARNING)
    message = f"`{name}` is never loaded; rename it `{expected}`"
    return document.finding(None, message, cause=f"they are named `{name}`")


def _instruction_files(memory: Memory) -> list[Document]:
    return memory.select([Kind.INSTRUCTIONS, Kind.RULE])


def _is_host_folder(folder: Path, memory: Memory) -> bool:
    return folder.name == ".claude" or folder == memory.environment.claude_dir


def _only_for_codex(skills: list[Placement], memory: Memory) -> Iterator[Finding]:
    root = memory.project.root
    if skills and any(os.path.exists(root / name) for name in (".claude", "CLAUDE.md")):
        known = {p.name for p in memory.shared(placements).values() if p.loads}
        if unseen := [skill for skill in skills if skill.name not in known]:
            yield unseen[0].document.finding(
                None,
                f"Claude Code does not look in `.agents/skills/`, and misses "
                f"{count(len(unseen), 'skill')} there; to share one, link "
                "it into `.claude/skills/`",
                severity=Severity.INFO,
            )


def _stray_hooks(document: Document, memory: Memory) -> Iterator[Finding]:
    if document.path.name != "hooks.json" or not declared_hooks(document).hooks:
        return
    holders = document.path.parents[:2]
    if plugin := next((f.parent for f in holders if f.name == ".claude-plugin"), None):
        if not plugin_declares(plugin, "hooks"):
            yield document.finding(
                None, "a plugin's `hooks/` belongs beside `.claude-plugin/`, not in it"
            )
    elif (
        any(_is_host_folder(folder, memory) for folder in holders)
        and hook_home(document, memory)[0] != "plugin"
    ):
        message = (
            "only a plugin has a `hooks.json`, so these hooks never run; "
            "move them into `settings.json`"
        )
        yield document.finding(None, message, severity=Severity.WARNING)
