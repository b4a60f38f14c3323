"""Graphs, wikis and vaults that are set up and hold nothing."""

import os

from memlint.memory.document import Document
from memlint.memory.entry import is_furniture, is_template
from memlint.memory.extract import per_file
from memlint.memory.host_settings import McpServer, graph_servers
from memlint.memory.memory import Memory
from memlint.memory.project import is_within
from memlint.memory.store import Store
from memlint.model.kinds import Kind, Tier

_SURELY_FILLED = 4_096  # bytes; a larger file is not parsed to find out


def empty_stores(memory: Memory) -> list[Store]:
    return [store for store in memory.stores if _is_empty(store, memory)]


def misrouted_server(graph: Store, memory: Memory) -> McpServer | None:
    """A server that is meant to write this graph, and resolves its path elsewhere."""
    servers = (server for server, path in graph_servers(memory.project) if path == graph.root)
    return next((server for server in servers if not os.path.isabs(server.graph_setting)), None)


def _is_empty(store: Store, memory: Memory) -> bool:
    if store.tier not in (Tier.GRAPH, Tier.WIKI, Tier.VAULT):
        return False
    if any(is_within(place, store.root) for place in memory.project.unread):
        return False
    # A file that is excluded or unreadable is not known to be empty.
    documents = (memory.document(path) for path in store.files)
    return all(
        d and not d.fault and len(d.data) < _SURELY_FILLED and _is_blank(d) for d in documents
    )


@per_file(bool)
def _is_blank(document: Document) -> bool:
    if document.kind is Kind.GRAPH:
        lines = (line.strip() for line in document.text.split("\n"))
        return all(_is_empty_record(line) for line in lines if line)
    if is_template(document.path):
        return True
    kinds = {block.kind for block in document.markdown.blocks} - {"heading", "html", "header"}
    if is_furniture(document.path):  # an introduction is no entry, but a list or a section may be
        return kinds <= {"paragraph"} and (not kinds or len(document.markdown.headings) < 2)
    return not kinds and not document.frontmatter.end


def _is_empty_record(line: str) -> bool:
    """The marker line of a fork, or a part of `{"entities": [], "relations": []}`."""
    rest = line.replace('"entities"', "").replace('"relations"', "")
    return '"_aim"' in line or not rest.strip("{}[]:, ")
