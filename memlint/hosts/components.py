"""The subagents, skills, commands, hooks, rules and MCP servers on disk, and what links them."""

from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from msgspec import Struct

from memlint.hosts.definitions import definition
from memlint.hosts.hooks import Hook, declared_hooks, hook_files
from memlint.hosts.placement import placements
from memlint.hosts.scripts import hook_commands, hook_scripts
from memlint.memory.document import Document
from memlint.memory.host_settings import mcp_servers
from memlint.memory.memory import Memory
from memlint.memory.outlines import outline
from memlint.model.kinds import Kind

ComponentKind = Literal["agent", "skill", "command", "hook", "rule", "mcp-server"]
_KINDS: dict[Kind, ComponentKind] = {
    Kind.AGENT: "agent",
    Kind.SKILL: "skill",
    Kind.COMMAND: "command",
}


class Use(Struct, frozen=True):
    """Another component that one names. It need not exist."""

    kind: ComponentKind
    name: str


class Component(Struct, frozen=True):
    kind: ComponentKind
    name: str  # what the host calls it; for a hook, its script's stem or its program
    path: Path  # the file that declares it
    scope: str  # "user" or "project"
    description: str = ""
    uses: tuple[Use, ...] = ()
    script: Path | None = None  # what a hook runs


def components_on_disk(memory: Memory) -> list[Component]:
    """One for each scope, kind and name. Use it through `memory.shared`."""
    found = [*_defined(memory), *_hooks(memory), *_rules(memory), *_servers(memory)]
    return list({(c.scope, c.kind, c.name): c for c in reversed(found)}.values())[::-1]


def _defined(memory: Memory) -> Iterator[Component]:
    for document, placement in memory.shared(placements).items():
        declared = definition(document)
        is_agent = document.kind is Kind.AGENT
        if placement.in_place and (declared.has_frontmatter or not is_agent):
            uses = [
                *(Use("skill", name) for name in declared.skills if is_agent),
                *(Use("agent", name) for name in [declared.agent] if name),
                *(Use("mcp-server", name) for name in declared.servers),
                *(Use("hook", hook.name) for hook in _hooks_in(document, memory)),
            ]
            yield Component(
                _KINDS[document.kind],
                placement.name,
                document.path,
                document.store.scope,
                declared.description,
                tuple(uses),
            )


def _hooks(memory: Memory) -> Iterator[Component]:
    for document in memory.shared(hook_files):
        yield from _hooks_in(document, memory)


def _hooks_in(document: Document, memory: Memory) -> Iterator[Component]:
    events: dict[tuple[str, Path | None], dict[str, None]] = {}
    for hook in declared_hooks(document).hooks:
        script = next((script.path for script in hook_scripts(document, hook, memory)), None)
        name = script.stem if script else _name_by_command(document, hook, memory)
        events.setdefault((name, script), {})[hook.event] = None
    for (name, script), on in events.items():
        description = f"Runs on {', '.join(on)}"
        yield Component("hook", name, document.path, document.store.scope, description, (), script)


def _name_by_command(document: Document, hook: Hook, memory: Memory) -> str:
    """For a hook that has no script, or one whose folder is not known."""
    words = [word for command in hook_commands(document, hook, memory) for word in command.words]
    script = next((Path(word) for word in words if "/" in word and Path(word).suffix), None)
    return script.stem if script else f"{hook.event}:{Path(words[0]).name if words else hook.type}"


def _rules(memory: Memory) -> Iterator[Component]:
    for document in memory.select([Kind.RULE]):
        name = document.path.stem.removesuffix(".instructions")
        yield Component("rule", name, document.path, document.store.scope, outline(document).title)


def _servers(memory: Memory) -> Iterator[Component]:
    for server in mcp_servers(memory.project):
        scope = "user" if server.reach == "user" else "project"
        yield Component("mcp-server", server.name, server.file, scope)
