"""Whole stores that no session is given."""

from collections.abc import Iterator

from memlint import Document, Finding, Kind, Memory, Severity, Span, Store, Tier, count
from memlint.hosts import (
    auto_memory_enabled,
    definition,
    empty_stores,
    has_relative_memory_folder,
    is_pointed_to,
    placements,
    session_memory_folder,
)
from memlint.memory import index_of
from memlint_rules.lod._components import wrong_case


def skipped_stores(memory: Memory) -> Iterator[Finding]:
    for store in memory.stores:
        if store.tier in (Tier.WIKI, Tier.AUTO_MEMORY) and store.scope != "other":
            pages = memory.select(store=store)
            first = index_of(store, memory) or next(iter(pages), None)
            judge = _unannounced if store.tier is Tier.WIKI else _skipped_notes
            if first and first in memory.judged and (finding := judge(store, first, memory)):
                yield finding
    for settings in memory.checked([Kind.HOOKS]):
        if has_relative_memory_folder(settings.path):
            start = settings.text.find('"autoMemoryDirectory"')
            yield settings.finding(
                Span(start, start + len('"autoMemoryDirectory"')),
                "Claude Code ignores a relative `autoMemoryDirectory`; start it with `~/` or `/`",
            )


def _unannounced(wiki: Store, first: Document, memory: Memory) -> Finding | None:
    # A folder that is a wiki only by being named, or that holds the project, needs no signpost.
    by_name = any(wiki.root.is_relative_to(path) for path in memory.project.named)
    if by_name and not (wiki.configured or wiki.root.stem == "wiki"):
        return None
    if memory.project.root.is_relative_to(wiki.root) or not (
        wiki.scope == "user" or memory.project.holds(wiki.root)
    ):
        return None
    if is_pointed_to(wiki, memory) or wiki in empty_stores(memory):
        return None
    instructed = any(d.store.scope == wiki.scope for d in memory.select([Kind.INSTRUCTIONS]))
    remedy = (
        "`memlint init --import-wiki` adds an import"
        if wiki.scope == "project"
        else "import its index in CLAUDE.md"
    )
    return first.finding(
        None,
        f"no instruction file, skill or hook mentions `{wiki.root.name}`, "
        f"so the agent never learns of its {count(len(wiki.files), 'page')}; {remedy}",
        severity=Severity.WARNING
        if instructed and wiki.root.name != "memory-bank"
        else Severity.INFO,
    )


def _skipped_notes(store: Store, first: Document, memory: Memory) -> Finding | None:
    project = memory.project
    is_main = store.root == session_memory_folder(project)
    if (
        (is_main or store.agent)
        and first.path.name.lower() == "memory.md"
        and first.kind is not Kind.INDEX
    ):
        return wrong_case(first, "MEMORY.md")
    if is_main and not auto_memory_enabled(project):
        message = "auto-memory is switched off in the settings, so nothing in this folder loads"
        return first.finding(None, message, severity=Severity.INFO)
    return _without_owner(store, first, memory) if store.agent else None


def _without_owner(store: Store, first: Document, memory: Memory) -> Finding | None:
    """A subagent's memory that the subagent is not given. One from a plugin cannot be seen."""
    home = store.root.parent.parent
    scope = "local" if store.root.parent.name.endswith("-local") else store.scope
    owners = [
        placement
        for document, placement in memory.shared(placements).items()
        if document.kind is Kind.AGENT and placement.name == store.agent and placement.loads
    ]
    main = memory.project.root / ".claude" / store.root.parent.name / store.agent
    if (
        store.scope == "project"
        and main != store.root
        and any(s.root == main for s in memory.stores)
    ):
        cause = f"this is a second memory of `{store.agent}`, which loads only in sessions started in `{memory.project.relative(home.parent)}/`"
        return first.finding(
            None, f"{cause}; merge it into the one at the top", severity=Severity.WARNING
        )
    if not owners or any(definition(owner.document).memory == scope for owner in owners):
        return None
    owner = owners[0].document
    return first.finding(
        None,
        f"the subagent `{store.agent}` does not set `memory: {scope}`, so it is never given this",
        severity=Severity.INFO if b"agent-memory" in owner.data else Severity.WARNING,
        related=[owner.related(owner.line(1), "its definition")],
    )
