"""What a graph says of the components on disk."""

import os
from collections.abc import Sequence
from pathlib import Path

from memlint.formats.graph import Record
from memlint.formats.secrets import mask
from memlint.gc.privacy import exposes, sharing_repository
from memlint.hosts import Component
from memlint.memory.document import Document
from memlint.memory.memory import Memory

PLACE = "Component file: "
DESCRIPTION = "Description: "


def describe(memory: Memory, component: Component) -> list[str]:
    """The same in every clone, and from every working folder."""
    project, home, path = memory.project, memory.environment.home, component.path
    if component.scope == "project" and project.holds(path):
        place = project.relative(path)
    else:
        place = f"~/{path.relative_to(home).as_posix()}" if path.is_relative_to(home) else str(path)
    description = mask(" ".join(component.description.split()))
    return [PLACE + place, *([DESCRIPTION + description] if description else [])]


def noted(entity: Record) -> list[str]:
    """The observations that `sync` keeps up."""
    texts = [text for text in entity.observations if isinstance(text, str)]
    is_synced = any(text.startswith(PLACE) for text in texts)
    return [text for text in texts if is_synced and text.startswith((PLACE, DESCRIPTION))]


def listable(
    memory: Memory, graph: Document, components: Sequence[Component]
) -> dict[Component, None]:
    """Those of the graph's own scope, less the private ones if the graph is shared."""
    project = memory.project
    own = [component for component in components if component.scope == graph.store.scope]
    real = {component: Path(os.path.realpath(component.path)) for component in own}
    if not project.is_private(graph.path):
        ignored = project.would_ignore(real.values())
        own = [c for c in own if project.holds(real[c]) and real[c] not in ignored]
    elif sharing_repository(project, graph.path):
        own = [c for c in own if not exposes(project, c.path, graph.path)]
    return dict.fromkeys(own)
