"""What Claude Code gives the model at the start of a session."""

import os
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from memlint.formats.globs import path_matcher
from memlint.hosts import claude, settings
from memlint.hosts.content import estimate_tokens, loaded_size
from memlint.hosts.definitions import definition
from memlint.hosts.importing import follow_imports
from memlint.hosts.index import index_fit
from memlint.hosts.listing import listing_budget, listing_entries
from memlint.hosts.placement import SESSION_SCOPES, launch_folder, placements, shadowed
from memlint.hosts.scoping import scope_patterns
from memlint.memory.document import Document
from memlint.memory.memory import Memory
from memlint.memory.project import is_within
from memlint.model.kinds import Kind

_CLAUDE_FILES = ("CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md")
_AGENTS_FILES = ("AGENTS.md", ".claude/AGENTS.md")


class Loaded(Struct, frozen=True):
    path: Path
    tokens: int
    document: Document | None  # None for an import that is no memory file, such as package.json
    importer: Document | None = None
    cut: bool = False


def startup_files(memory: Memory) -> list[Loaded]:
    """In the host's order, imports after their importer. Use it through `memory.shared`."""
    project = memory.project
    top = Path(project.root.anchor)  # the patterns are matched against whole paths
    patterns = [
        p.removeprefix(top.as_posix()) for p in settings.merged_setting(project, "claudeMdExcludes")
    ]
    excluded = path_matcher(patterns, top, memory.environment.home)
    found: dict[object, Loaded] = {}
    for path in _instruction_paths(memory):
        document = memory.document(path)
        if not document or excluded(path) or len(document.data) > claude.INSTRUCTION_BYTES:
            continue
        # A scoped rule waits for its files, but what it imports does not.
        if document.kind is not Kind.RULE or not scope_patterns(document):
            found.setdefault(document, _whole(document))
        for loaded in _imported(document, memory):
            if not excluded(loaded.path):
                found.setdefault(loaded.document or loaded.path, loaded)
    if index := session_index(memory):
        fit = index_fit(index, memory.config.limits)
        cut = fit.first_lost is not None
        found.setdefault(
            index, Loaded(index.path, estimate_tokens(fit.loaded_size), index, cut=cut)
        )
    return list(found.values())


def startup_listings(memory: Memory) -> dict[Document, int]:
    """The tokens that each skill, command and subagent takes at start, by its description."""
    session = [p for p in memory.shared(placements).values() if p.scope in SESSION_SCOPES]
    entries = listing_entries(memory, session)
    share = min(1.0, listing_budget(memory) / (sum(size for _, size in entries) or 1))
    sizes = {placement.document: round(size * share) for placement, size in entries}
    for placement in session:
        document = placement.document
        if (
            document.kind is Kind.AGENT
            and placement.loads
            and document not in memory.shared(shadowed)
        ):
            sizes[document] = len(f"- {placement.name}: {definition(document).description}\n")
    return {document: estimate_tokens(size) for document, size in sizes.items()}


def session_index(memory: Memory) -> Document | None:
    """The `MEMORY.md` that the main session loads."""
    folder = settings.session_memory_folder(memory.project)
    is_on = settings.auto_memory_enabled(memory.project)
    return memory.document(folder / "MEMORY.md") if folder and is_on else None


def _instruction_paths(memory: Memory) -> Iterator[Path]:
    user = memory.environment.claude_dir
    rules = sorted(p for d in memory.select([Kind.RULE]) for p in (d.path, *d.aliases))

    def rules_in(home: Path) -> Iterator[Path]:
        return (path for path in rules if path.suffix == ".md" and is_within(path, home / "rules"))

    start = launch_folder(memory.project)
    folders = [*reversed(start.parents), start]
    has_own = any(
        memory.document(folder / name) and folder / name != user / "CLAUDE.md"
        for folder in folders
        for name in _CLAUDE_FILES
    )
    mode = settings.instruction_files_mode(memory.project)
    if mode == "managed-only":
        return
    with_agents = mode == "claude-md-and-agents-md" or (mode != "claude-md" and not has_own)
    yield user / "CLAUDE.md"
    yield from rules_in(user)
    for folder in folders:
        yield from (folder / name for name in _CLAUDE_FILES[:2])
        yield from rules_in(folder / ".claude")
        yield folder / _CLAUDE_FILES[2]
        if with_agents:
            yield from (folder / n for n in _AGENTS_FILES if folder / n != user / "AGENTS.md")


def _imported(root: Document, memory: Memory) -> Iterator[Loaded]:
    by_user = is_within(root.path, memory.environment.claude_dir)
    for imported in follow_imports([root], memory):
        path = imported.path
        if imported.loads and (by_user or is_within(path, launch_folder(memory.project))):
            if document := memory.document(path):
                yield _whole(document, imported.importer)
            else:
                yield Loaded(path, estimate_tokens(os.path.getsize(path)), None, imported.importer)


def _whole(document: Document, importer: Document | None = None) -> Loaded:
    return Loaded(document.path, estimate_tokens(loaded_size(document)), document, importer)


def is_read_whole(index: Document, memory: Memory) -> bool:
    """An index that an instruction file imports has no limit."""
    return any(
        loaded.document is index and loaded.importer for loaded in memory.shared(startup_files)
    )
