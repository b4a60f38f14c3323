"""What the agent hears after it has written or read memory."""

import json
import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from memlint.memory.document import Document
from memlint.memory.memory import Memory
from memlint.memory.project import Project, find_root
from memlint.model.finding import Finding
from memlint.model.kinds import ENTRY_KINDS, Kind, Tier
from memlint.model.plan import Change
from memlint.report.terminal import one_line
from memlint.session.event import Event
from memlint.session.findings import describe, quick_findings
from memlint.session.loading import load_memory
from memlint.session.scratch import Scratch
from memlint.session.wording import shorten

MAX_LINES = 5
# A larger graph would keep the agent waiting, and is left to gc and the weekly lint.
MAX_GRAPH_BYTES = 1 << 20
_COMPONENT_KINDS = (Kind.AGENT, Kind.COMMAND, Kind.HOOKS, Kind.RULE, Kind.SKILL)


class Feedback:
    def __init__(self, event: Event, scratch: Scratch, written: Sequence[str]) -> None:
        self._event = event
        self._scratch = scratch
        self._paths = written
        memory = _memory_holding(written, load_memory(event))
        self._left_out = [
            Change(graph.path, graph.data, None)
            for graph in memory.select([Kind.GRAPH])
            if len(graph.data) > MAX_GRAPH_BYTES
        ]
        self._memory = memory.with_changes(self._left_out) if self._left_out else memory
        self._written = _documents(self._memory, written)

    @property
    def saved_to_memory(self) -> bool:
        return any(document.store.tier is not Tier.SKILLS for document in self._written)

    def on_writes(self) -> Iterator[str]:
        # After a command, the writer may have been git, the user or another session.
        what = "what you just wrote" if self._event.files_edited else "memory that just changed"
        yield from self._once(f"memlint found this in {what}:", self._new_findings())
        yield from self._once(
            "memlint: the session graph no longer matches the files (`memlint sync` shows more):",
            self._drift(),
        )

    def on_reads(self, paths: Sequence[str]) -> Iterator[str]:
        if notes := [d for d in _documents(self._memory, paths) if d.kind in ENTRY_KINDS]:
            from memlint.search.cautions import cautions

            by_file: dict[Path, list[str]] = {}
            for caution in sorted(cautions(self._memory, notes), key=lambda c: c.mark == "stale"):
                by_file.setdefault(caution.document.path, []).append(caution.describe(self._memory))
            self._memory.save_cache()
            lines = (_caution_line(*described) for described in by_file.values())
            reader = self._event.text("agent_id")  # what a subagent hears, the others do not
            untold = (line for line in lines if self._scratch.first_time(reader + line))
            yield from islice(untold, MAX_LINES)

    def _once(self, heading: str, items: dict[str, str]) -> Iterator[str]:
        """The first few lines whose keys this session has not had."""
        untold = [key for key in items if not self._scratch.stamped(key)]
        if shown := [key for key in untold[:MAX_LINES] if self._scratch.first_time(key)]:
            yield heading
            yield from (f"- {items[key]}" for key in shown)
            if len(untold) > MAX_LINES:
                yield f"`memlint check` gives the other {len(untold) - MAX_LINES}."

    def _new_findings(self) -> dict[str, str]:
        memory, documents = self._memory, self._written
        if not documents:
            return {}
        # Named only now: discovery takes any named Markdown for a wiki page.
        memory.project.named = tuple(document.path for document in documents)
        found = quick_findings(memory)
        before = self._findings_before(documents[0]) if found and len(documents) == 1 else {}
        return {
            key: describe(finding, memory)
            for key, finding in found.items()
            if key not in before and self._is_own_doing(finding)
        }

    def _findings_before(self, document: Document) -> dict[str, Finding]:
        """The host's own tools say what the file held."""
        original = self._event.text("tool_response", "originalFile")
        if not original:
            return {}
        change = Change(document.path, document.data, original.encode(errors="replace"))
        return quick_findings(self._memory.with_changes([*self._left_out, change]))

    def _is_own_doing(self, finding: Finding) -> bool:
        """A server rewrites the whole graph; this call answers only for what it sent."""
        document = self._memory.document(finding.path)
        if not self._event.from_server or not document or document.kind is not Kind.GRAPH:
            return True
        marked = document[document.line(finding.line)][finding.column - 1 : finding.end_column - 1]
        return marked in json.dumps(self._event.fields.get("tool_input"), ensure_ascii=False)

    def _drift(self) -> dict[str, str]:
        memory = self._memory
        concerned = any(document.kind in _COMPONENT_KINDS for document in self._written) or any(
            path.endswith(".mcp.json") or not os.path.exists(path) for path in self._paths
        )
        if not concerned or not memory.select([Kind.GRAPH]):
            return {}
        from memlint.gc import graph_drift

        written = {*map(Path, self._paths), *(document.path for document in self._written)}
        messages = (d.message for d in graph_drift(memory) if d.path is None or d.path in written)
        return {message: shorten(message) for message in messages}


def _caution_line(first: str, *others: str) -> str:
    more = f" Also stale or contested in that file: {len(others):,} more." if others else ""
    return one_line(f"memlint: {first}. Check it before you rely on it.{more}")


def _documents(memory: Memory, paths: Iterable[str]) -> list[Document]:
    found = (
        memory.document(Path(path)) or memory.document(Path(os.path.realpath(path)))
        for path in paths
    )
    return list(dict.fromkeys(filter(None, found)))


def _memory_holding(paths: Sequence[str], own: Memory) -> Memory:
    """The session's own memory, unless the files are those of another worktree or project."""
    if not paths or _documents(own, paths):
        return own
    root = find_root(Path(os.path.realpath(paths[0])), own.environment)
    if root == own.project.root or not os.path.exists(root / ".git"):
        return own
    return Memory(Project(root, own.environment), own.plugins)
