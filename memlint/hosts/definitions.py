"""What the frontmatter of a skill, command or subagent declares."""

import re

from msgspec import Struct

from memlint.formats.frontmatter import Value
from memlint.hosts import claude
from memlint.memory.document import Document
from memlint.memory.extract import per_file
from memlint.model.kinds import Kind
from memlint.model.span import Span

DEFINED_KINDS = frozenset({Kind.SKILL, Kind.COMMAND, Kind.AGENT})


class Definition(Struct, frozen=True, array_like=True):
    """Only top-level keys count, spelt exactly. A span is None for a key that is absent."""

    readable: bool  # False if the frontmatter is broken, which is another rule's to say
    has_frontmatter: bool
    name: str
    name_span: Span | None
    description: str
    description_span: Span | None
    listed: str  # what the skill listing shows; empty if the model is not told of it at start
    skills: list[str]
    agent: str
    servers: list[str]
    memory: str
    keys: list[str]


@per_file(Definition)
def definition(document: Document) -> Definition:
    frontmatter = document.frontmatter
    fields = {field.key: field for field in frontmatter.root.items}

    def text(key: str) -> str:
        return fields[key].text.strip() if key in fields else ""

    def span(key: str) -> Span | None:
        return Span(fields[key].key_start, fields[key].end) if key in fields else None

    hidden = text("disable-model-invocation").lower() in claude.TRUE or "paths" in fields
    summary = text("description") or _first_line(document)
    return Definition(
        readable=frontmatter.readable and all(p.tolerated for p in frontmatter.problems),
        has_frontmatter=frontmatter.end > 0,
        name=text("name"),
        name_span=span("name"),
        description=text("description"),
        description_span=span("description"),
        listed="" if hidden else " - ".join(filter(None, [summary, text("when_to_use")])),
        skills=names_in(fields.get("skills")),
        agent=text("agent"),
        servers=_servers(fields),
        memory=text("memory"),
        keys=list(fields),
    )


def names_in(value: Value | None) -> list[str]:
    """The names in a list, or in a text split at spaces and commas: `Bash` for `Bash(git *)`."""
    names = []
    for leaf in value.leaves() if value else ():
        depth = 0
        for token in re.findall(r"[()]|[^\s,()]+", leaf.text):
            if token in "()":
                depth += 1 if token == "(" else -1
            elif depth <= 0:
                names.append(token)
    return names


def _servers(fields: dict[str, Value]) -> list[str]:
    """The MCP servers that it names, or whose tools it is given."""
    tools = names_in(fields.get("tools")) + names_in(fields.get("allowed-tools"))
    names = [tool.split("__")[1] for tool in tools if tool.startswith("mcp__")]
    if servers := fields.get("mcpServers"):
        names += (item.text for item in servers.items or [servers])
    return [name for name in dict.fromkeys(names) if name.strip("*")]


def _first_line(document: Document) -> str:
    body = document.text[document.frontmatter.end :].lstrip()
    return body.partition("\n")[0].lstrip("# ")[:100]
