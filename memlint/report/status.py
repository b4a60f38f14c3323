"""The state of each tier of a project's memory."""

import os
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from msgspec import Struct

from memlint.changes.journal import journal_path, open_journal
from memlint.freshness import Verdict, freshness, spread
from memlint.hosts import (
    Loaded,
    Origin,
    codex_files,
    empty_stores,
    estimate_tokens,
    launch_folder,
    live_notes,
    pending_checkpoints,
    session_memory_folder,
    startup_files,
    startup_listings,
    store_origins,
)
from memlint.memory.discovery import other_stores
from memlint.memory.entry import entries
from memlint.memory.memory import Memory
from memlint.memory.project import Project
from memlint.memory.store import Store
from memlint.model.kinds import Kind, Tier
from memlint.state.sessions import last_run
from memlint.usage import last_reads


class StoreStatus(Struct, frozen=True):
    tier: Tier
    path: Path
    scope: str
    entries: int
    startup_tokens: int
    last_written: datetime | None
    last_read: datetime | None
    last_audited: datetime | None
    has_transcripts: bool
    empty: bool

    @property
    def silent(self) -> bool:
        """It holds something, sessions ran, and none of them took any of it in."""
        return self.has_transcripts and not self.last_read and not self.empty


class Status(Struct, frozen=True):
    project: Project
    stores: list[StoreStatus]
    claude_files: list[Loaded]
    listed: int  # skills, commands and subagents
    listing_tokens: int
    codex_files: list[Loaded]
    freshness: dict[Verdict, int]
    checkpoints: list[Path]
    stranded: list[Origin]

    @property
    def claude_tokens(self) -> int:
        return sum(file.tokens for file in self.claude_files) + self.listing_tokens

    @property
    def absent_tiers(self) -> list[Tier]:
        return [tier for tier in Tier if all(store.tier is not tier for store in self.stores)]


def gather_status(memory: Memory) -> Status:
    project = memory.project
    listings = startup_listings(memory)
    tokens = dict.fromkeys(memory.stores, 0)
    for file in memory.shared(startup_files):
        if document := file.document or file.importer:
            tokens[document.store] += file.tokens
    for document, size in listings.items():
        tokens[document.store] += size
    origins = store_origins(project, other_stores(project, memory.stores))
    return Status(
        project,
        _store_statuses(memory, tokens),
        memory.shared(startup_files),
        len(listings),
        sum(listings.values()),
        [
            Loaded(file.document.path, estimate_tokens(file.kept), file.document, cut=file.cut)
            for file in codex_files(memory, launch_folder(project))
        ],
        spread(memory.shared(freshness)),
        pending_checkpoints(project),
        [origin for origin in origins if origin.stranded],
    )


def _store_statuses(memory: Memory, tokens: dict[Store, int]) -> list[StoreStatus]:
    project = memory.project
    reads, empty = last_reads(memory), empty_stores(memory)
    linted = run.time if (run := last_run(project.environment, project.main, "lint")) else None
    collected = _last_collected(project)
    stores = list(memory.stores)
    # Say where auto-memory will go, even before its first note.
    if (folder := session_memory_folder(project)) and all(s.root != folder for s in stores):
        stores.append(Store(Tier.AUTO_MEMORY, folder))
    return [
        StoreStatus(
            store.tier,
            store.root,
            store.scope,
            _count_entries(store, memory),
            tokens.get(store, 0),
            _last_written(store, project),
            reads.get(store),
            collected if store.tier is Tier.GRAPH else linted,
            has_transcripts=store in reads,
            empty=store in empty or not store.files,
        )
        for tier in Tier
        for store in stores
        if store.tier is tier
    ]


def _count_entries(store: Store, memory: Memory) -> int:
    documents = memory.select(store=store)
    if store.tier is Tier.GRAPH:
        return sum(len(document.graph.entities) for document in documents)
    if store.tier is Tier.AUTO_MEMORY:
        return len(live_notes(store, memory)) or len(documents)  # an index may hold the facts
    if store.tier in (Tier.WIKI, Tier.VAULT):
        entries.prepare(documents)
        return sum(len(entries(document)) for document in documents)
    return sum(document.kind is not Kind.RESOURCE for document in documents)


def _last_written(store: Store, project: Project) -> datetime | None:
    latest = 0.0
    for path in store.files:
        with suppress(OSError):
            latest = max(latest, os.path.getmtime(path))
    return datetime.fromtimestamp(latest, project.environment.now.tzinfo) if latest else None


def _last_collected(project: Project) -> datetime | None:
    """By a session's hook, or by hand."""
    environment = project.environment
    times = [run.time] if (run := last_run(environment, project.main, "gc")) else []
    if journal_path(environment).exists():
        with open_journal(environment) as journal:
            runs = journal.runs(project.main)
        times += (datetime.fromisoformat(r.time) for r in runs if r.command.startswith("gc"))
    return max(times, default=None)
