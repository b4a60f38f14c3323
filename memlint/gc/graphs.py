"""The graph that a command works on."""

from pathlib import Path

from memlint.gc.editing import require_whole
from memlint.memory.document import Document
from memlint.memory.draft import Draft, unsaved
from memlint.memory.memory import Memory
from memlint.memory.store import Store
from memlint.model.errors import MemlintError
from memlint.model.kinds import Kind, Tier


def graph_to_extend(memory: Memory, named: Path | None, draft: Draft) -> Document:
    """The named graph, or else the project's. One that does not exist yet is an empty document."""
    path = named or _default_path(memory)
    if memory.document(path) or path.suffix.lower() not in (".jsonl", ".json"):
        graph = named_graph(memory, path)
        require_whole(graph)
        return graph
    if memory.exists(path):
        raise MemlintError(f"will not change {path}: the settings exclude it")
    is_users = path.is_relative_to(memory.environment.claude_dir)
    graph = unsaved(
        path, Kind.GRAPH, Store(Tier.GRAPH, path, scope="user" if is_users else "project")
    )
    draft.create(graph)
    return graph


def named_graph(memory: Memory, path: Path) -> Document:
    graph = memory.document(path)
    if graph is None or graph.kind is not Kind.GRAPH:
        raise MemlintError(f"{path} is not a graph: name a .jsonl or .json file")
    records = [] if graph.graph.damage else graph.graph.records
    if records and not any(r.kind != "other" or "type" in r.fields for r in records):
        raise MemlintError(f"{path} is not a graph: it holds JSON of another kind")
    return graph


def _default_path(memory: Memory) -> Path:
    project = memory.project
    # A home folder is no project, and what is said there is the user's own.
    scope = "user" if project.is_everything else "project"
    stores = [s for s in memory.stores if s.tier is Tier.GRAPH and s.scope == scope]
    stores = [store for store in stores if store.configured] or stores
    if len(stores) > 1:
        names = ", ".join(memory.environment.display(store.root) for store in stores)
        raise MemlintError(f"there is more than one graph ({names}); name the one that you mean")
    folder = memory.environment.claude_dir if project.is_everything else project.root
    return stores[0].root if stores else folder / "memory.jsonl"
