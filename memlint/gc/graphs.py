"""The graph that a command adds to."""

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
    graph = memory.document(path)
    is_graph = graph.kind is Kind.GRAPH if graph else path.suffix.lower() in (".jsonl", ".json")
    if not is_graph:
        raise MemlintError(f"{path} is not a graph: name a .jsonl or .json file")
    if graph is None:
        if memory.exists(path):
            raise MemlintError(f"will not change {path}: the settings exclude it")
        is_users = path.is_relative_to(memory.environment.claude_dir)
        store = Store(Tier.GRAPH, path, scope="user" if is_users else "project")
        graph = unsaved(path, Kind.GRAPH, store)
        draft.create(graph)
    require_whole(graph)
    records = graph.graph.records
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
