"""A graph's agents, skills, commands, hooks, rules and MCP servers, against those on disk."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from msgspec import Struct

from memlint.formats.graph import Record
from memlint.formats.text import MEBIBYTE, read_bytes
from memlint.gc.inventory import PLACE, describe, listable, noted
from memlint.hosts import Component, components_on_disk
from memlint.memory.document import Document
from memlint.memory.memory import Memory
from memlint.model.kinds import Kind

USES = "uses"
_USING = frozenset({USES, "invokes", "calls", "loads", "preloads"})
_TYPES = {
    "agent": "agent", "subagent": "agent", "skill": "skill", "command": "command",
    "slashcommand": "command", "hook": "hook", "rule": "rule", "mcpserver": "mcp-server",
    "mcp": "mcp-server",
}  # fmt: skip
# React has hooks, a business has rules, and a shell has commands.
_EVERYDAY = frozenset({"command", "hook", "rule"})
_AFFIX = r"(?:sub)?agent|skill|(?:slash-)?command|hook|rule|mcp(?:-server)?"

State = Literal["current", "missing", "changed", "stale", "unknown", "broken-relation", "unrelated"]


class Drift(Struct, frozen=True):
    """`unknown` may be no component at all. `unrelated` is a use that the graph lacks."""

    state: State
    graph: Document
    name: str
    message: str
    record: Record | None = None
    component: Component | None = None
    target: Component | None = None  # of a use

    @property
    def path(self) -> Path | None:
        return self.component.path if self.component else None


def graph_drift(memory: Memory) -> list[Drift]:
    """What is wrong in the graphs that track components."""
    drifts = []
    for graph in memory.select([Kind.GRAPH]):
        if not graph.graph.damage and any(map(kind_of, graph.graph.entities)):
            drifts += _worth_telling(compare(memory, graph))
    return drifts


def kind_of(entity: Record) -> str | None:
    declared = re.sub(r"[\W_]+", "", entity.type)
    return _TYPES.get(declared.removeprefix("claude").removeprefix("code"))


def compare(memory: Memory, graph: Document) -> list[Drift]:
    """A graph may name any component that loads, and should name those of its own scope."""
    components = memory.shared(components_on_disk)
    own_last = sorted(components, key=lambda component: component.scope == graph.store.scope)
    known: dict[tuple[str, str], Component] = {(c.kind, _plain(c.name)): c for c in own_last}
    expected = listable(memory, graph, components)
    entities = [
        _judge(memory, graph, entity, _find(known, kind, entity), expected)
        for entity in graph.graph.entities
        if (kind := kind_of(entity))
    ]
    tracked = {drift.component for drift in entities}
    for component in (component for component in expected if component not in tracked):
        message = f"the {component.kind} `{component.name}` is on disk and not in the graph"
        entities.append(Drift("missing", graph, component.name, message, None, component))
    return [*entities, *_relations(memory, graph, entities)]


def _find(known: dict[tuple[str, str], Component], kind: str, entity: Record) -> Component | None:
    name = _plain(entity.name)
    # The host runs skills and commands alike, and people call either by both names.
    kinds = (kind, "skill", "command") if kind in ("skill", "command") else (kind,)
    names = (name, re.sub(f"^(?:{_AFFIX})-", "", name), re.sub(f"-(?:{_AFFIX})$", "", name))
    return next((known[k, n] for k in kinds for n in names if (k, n) in known), None)


def _plain(name: str) -> str:
    bare = re.sub(r"\.(?:mdc?|sh|py|[jt]s)$", "", name.casefold())
    return re.sub(r"[\W_]+", "-", bare).strip("-")


def _judge(
    memory: Memory,
    graph: Document,
    entity: Record,
    component: Component | None,
    expected: dict[Component, None],
) -> Drift:
    kind, name, notes = kind_of(entity), entity.name, noted(entity)
    if component is None:
        if _may_be_elsewhere(memory, graph, entity):
            return Drift("unknown", graph, name, f"found no {kind} of this name here", entity)
        return Drift("stale", graph, name, f"the {kind} `{name}` is no longer on disk", entity)
    if notes and component in expected and set(notes) != set(describe(memory, component)):
        message = f"the {kind} `{name}` has another file or description now"
        return Drift("changed", graph, name, message, entity, component)
    return Drift("current", graph, name, f"the {kind} is on disk", entity, component)


def _may_be_elsewhere(memory: Memory, graph: Document, entity: Record) -> bool:
    """Whether failing to find a component proves nothing."""
    places = [note.removeprefix(PLACE) for note in noted(entity) if note.startswith(PLACE)]
    if not places:
        # The user's graph hears of every project, and a plugin's parts are `plugin:name`.
        is_plugins = ":" in re.sub(f"(?i)^(?:{_AFFIX}):", "", entity.name)
        return kind_of(entity) in _EVERYDAY or graph.store.scope == "user" or is_plugins
    path = memory.environment.absolute(places[-1], memory.project.root)
    document = memory.document(path)
    if path.suffix == ".json":  # settings that do not parse say nothing
        return path.exists() and not _is_json(path)
    return bool(document.fault or not document.frontmatter.readable) if document else path.exists()


def _is_json(path: Path) -> bool:
    data = read_bytes(path, 64 * MEBIBYTE)
    try:
        return isinstance(data, bytes) and isinstance(json.loads(data), dict)
    except (ValueError, RecursionError):
        return False


def _relations(memory: Memory, graph: Document, entities: list[Drift]) -> Iterator[Drift]:
    by_name = {drift.name: drift for drift in entities if drift.record}
    linked = set()
    for relation in graph.graph.relations:
        ends = by_name.get(relation.fields["from"]), by_name.get(relation.fields["to"])
        linked.add(tuple(end and end.component for end in ends))
        if cause := _why_broken(memory, relation, *ends):
            component = ends[0].component if ends[0] else None
            message = f"the relation {relation.sentence} no longer holds: {cause}"
            yield Drift(
                "broken-relation", graph, relation.fields["from"], message, relation, component
            )
    present = {(c.kind, c.name): c for drift in entities if (c := drift.component)}
    for source in present.values():
        for use in dict.fromkeys(source.uses):
            target = present.get((use.kind, use.name))
            if target and (source, target) not in linked:
                message = f"it uses the {target.kind} `{target.name}`"
                yield Drift("unrelated", graph, source.name, message, None, source, target)


def _why_broken(
    memory: Memory, relation: Record, source: Drift | None, target: Drift | None
) -> str | None:
    if gone := next((end for end in (source, target) if end and end.state == "stale"), None):
        return f"`{gone.name}` is gone"
    user, used = source and source.component, target and target.component
    if user and used and user.kind in ("agent", "skill", "command"):
        document = memory.document(user.path)
        # Its prose may ask for it, so only a file that never names it proves anything.
        if relation.fields.get("relationType") in _USING and document and not document.fault:
            is_named = _plain(used.name) in _plain(document.text) or any(
                use.name == used.name for use in user.uses
            )
            return None if is_named else f"{user.path.name} does not mention `{used.name}`"
    return None


def _worth_telling(drifts: list[Drift]) -> list[Drift]:
    """A graph that happens to mention one skill has not promised to list them all."""
    is_synced = any(d.record and d.record.kind == "entity" and noted(d.record) for d in drifts)
    if not is_synced and all(drift.state != "current" for drift in drifts):
        return []
    listed = Counter(kind_of(d.record) for d in drifts if d.record and d.record.kind == "entity")
    missing = Counter(d.component.kind for d in drifts if d.component and d.state == "missing")
    return [
        drift
        for drift in drifts
        if drift.state in ("stale", "changed", "broken-relation")
        or (
            drift.state == "missing"
            and drift.component
            and (is_synced or listed[drift.component.kind] >= missing[drift.component.kind])
        )
    ]
