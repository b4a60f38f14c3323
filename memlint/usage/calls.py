"""What a transcript reader reports, in terms that no one host owns."""

import os
from enum import StrEnum
from hashlib import sha256

from msgspec import Struct


class Use(StrEnum):
    READ = "read"
    WRITE = "write"
    SEARCH = "search"
    LOAD = "load"  # the host put the file in context by itself
    SKILL = "skill"  # the subject is the name of a skill or a command
    AGENT = "agent"  # the subject is the name of a subagent definition
    QUERY = "query"  # the subject is a tier: the session graph, through its server
    UPKEEP = "upkeep"  # the subject is a tier, changed by memlint or through the graph's server
    SHELL = "shell"  # the subject is a command line, which the scan turns into the above


BY_NAME = (Use.SKILL, Use.AGENT, Use.QUERY, Use.UPKEEP)


class Call(Struct, gc=False):
    """One thing that a session did. The same `id` in two transcripts is the same call."""

    id: str
    use: Use
    subject: str  # a path, unless `use` says otherwise; relative ones start from `cwd`
    cwd: str | None
    time: str | None  # ISO 8601
    text: str = ""  # for the load of an index, what was loaded
    glob: bool = False
    done: bool = False  # no outcome will follow


class Outcome(Struct, gc=False):
    """How a call ended. A call that has none counts as having succeeded."""

    id: str
    failed: bool
    ran: bool = False  # a command that failed was at least started, not refused
    output: str = ""


_GRAPH_QUERIES = ("read_graph", "search_nodes", "open_nodes")
_GRAPH_WRITES = (
    "add_observations",
    "create_entities",
    "create_relations",
    "delete_entities",
    "delete_observations",
    "delete_relations",
)


def graph_use(tool: str) -> Use | None:
    """What an MCP tool does to the session graph, whatever its server is called."""
    if tool.endswith(_GRAPH_QUERIES):
        return Use.QUERY
    return Use.UPKEEP if tool.endswith(_GRAPH_WRITES) else None


def slug_of(transcript: str) -> str:
    """The project's name in `projects/<slug>/…`, or nothing if the transcript lies elsewhere."""
    _, found, rest = transcript.rpartition(f"{os.sep}projects{os.sep}")
    slug, is_folder, _ = rest.partition(os.sep)
    return slug if found and is_folder else ""


def unstated_folder(slug: str) -> str:
    """Stands for the project's root in a transcript that does not say where it ran."""
    return os.path.normpath(f"/unstated-project/{slug or '-'}")


def hashed_folder(project_hash: str) -> str:
    """Stands for a project that a host names only by its hash, until an audit runs there."""
    return os.path.normpath(f"/gemini-project/{project_hash}")


def stand_in_for(folder: str) -> str:
    return hashed_folder(sha256(os.fsencode(folder)).hexdigest())
