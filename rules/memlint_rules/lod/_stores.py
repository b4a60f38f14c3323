"""Whole stores that no session is given."""

from collections.abc import Iterator

from memlint import Document, Finding, Kind, Memory, Related, Severity, Span, Store, Tier, count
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
from memlint_rules.lod._letter_case import wrong_case

_WIKI_NAMES = ("wiki", "llm-wiki", "memory")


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
    is_wiki = wiki.configured or wiki.root.stem in _WIKI_NAMES  # and not any folder that was named
    if not is_wiki or memory.project.root.is_relative_to(wiki.root):
        return None
    if is_pointed_to(wiki, memory) or wiki in empty_stores(memory):
        return None
    # With no instructions at all, or under `docs/`, it may be a wiki for people.
    instructed = any(d.store.scope == wiki.scope for d in memory.select([Kind.INSTRUCTIONS]))
    for_agents = instructed and wiki.root.parent.name != "docs"
    by_init = "`memlint init --import-wiki` adds an import"
    return Finding(
        first.path if first is index_of(wiki, memory) else wiki.root,  # no one page is at fault
        f"no instruction file, skill or hook mentions `{wiki.root.name}`, "
        f"so the agent never learns of its {count(len(wiki.files), 'page')}; "
        + (by_init if wiki.scope == "project" else "import its index in your CLAUDE.md"),
        severity=Severity.WARNING if for_agents else Severity.INFO,
    )


def _skipped_notes(store: Store, first: Document, memory: Memory) -> Finding | None:
    is_main = store.root == session_memory_folder(memory.project)
    is_miscased = first.path.name.lower() == "memory.md" and first.kind is not Kind.INDEX
    if is_miscased and (is_main or store.agent):
        return wrong_case(first, "MEMORY.md")
    if is_main and not auto_memory_enabled(memory.project):
        message = "auto-memory is switched off in the settings, so nothing in this folder loads"
        return first.finding(None, message, severity=Severity.INFO)
    if not store.agent:
        return None
    return _second_memory(store, first, memory) or _unclaimed(store, first, memory)


def _second_memory(store: Store, first: Document, memory: Memory) -> Finding | None:
    """What a subagent wrote while the session was in a subfolder."""
    project = memory.project
    main = project.root.joinpath(*store.root.parts[-3:])
    if store.scope != "project" or main == store.root or not main.is_dir():
        return None
    return first.finding(
        None,
        f"this second memory of `{store.agent}` loads only in sessions started in "
        f"`{project.relative(store.root.parents[2])}/`; merge it into the one at the top",
        severity=Severity.WARNING,
    )


def _unclaimed(store: Store, first: Document, memory: Memory) -> Finding | None:
    """A memory that its subagent is not given. An installed plugin's subagent cannot be seen."""
    scope = "local" if store.root.parent.name.endswith("-local") else store.scope
    owners = [
        document
        for document, placement in memory.shared(placements).items()
        if document.kind is Kind.AGENT and placement.name == store.agent and placement.loads
    ]
    if not owners or any(definition(owner).memory == scope for owner in owners):
        return None
    return first.finding(
        None,
        f"the subagent `{store.agent}` does not set `memory: {scope}`, so it is never given this",
        severity=Severity.INFO if b"agent-memory" in owners[0].data else Severity.WARNING,
        related=[Related(owners[0].path, message="its definition")],
        cause="their subagents do not set `memory`",
    )
