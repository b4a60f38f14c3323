"""Bringing one archived item back into files that may have changed since."""

import json
import os
from itertools import count
from pathlib import Path

from memlint.changes import files
from memlint.changes.journal import Journal, Logged
from memlint.changes.writer import Outcome, execute, locked_journal
from memlint.formats.graph import Graph, compact_json, parse_graph
from memlint.formats.graph_edits import Replacement, append_records, insert_observations
from memlint.formats.text import Source, encoding_fault
from memlint.memory.project import Project
from memlint.model.errors import MemlintError
from memlint.model.plan import Action, Change, Plan, Removal, Step


def restore(project: Project, item_id: str) -> Outcome:
    with locked_journal(project.environment) as journal:
        logged = journal.action(item_id)
        if not logged.action.removed:
            raise MemlintError(
                f"{item_id} removed nothing; `memlint undo {logged.run.id}` reverses its run"
            )
        plan = _plan(logged, journal)
        try:
            run = execute(plan, journal, project, "restore")
        except files.Moved as moved:
            raise MemlintError(f"{moved.path} changed just now; try again") from None
        journal.mark_restored(logged)
    return Outcome(plan, run)


def _plan(logged: Logged, journal: Journal) -> Plan:
    written = {write.path for write in journal.writes(logged.run)}
    changes: dict[Path, Change] = {}
    actions = []
    for removal in logged.action.removed:
        path = Path(os.path.realpath(removal.path))
        if path not in written:
            raise MemlintError(f"will not write {removal.path}: it now leads to {path}")
        if removal.kind == "record" and not _record_kind(removal):
            path = path.with_name(f"{path.stem}-fragment.txt")
            removal = Removal("file", path, removal.content)
        if removal.kind == "file":
            path = _free_name(path, removal.content)
        before = changes[path].before if path in changes else files.current_bytes(path)
        current = changes[path].after if path in changes else before
        again = logged.restored or logged.run.state != "applied"
        after = _put_back(removal, current or b"", again)
        if after != current:
            changes[path] = Change(
                path, before, after, Step.CREATE if before is None else Step.EDIT
            )
            reason = f"restored {logged.id}, which went as: {logged.action.reason}"
            actions.append(
                Action("restore", path, reason, logged.action.text, logged.action.entity)
            )
    return Plan(tuple(actions), tuple(changes.values()))


def _free_name(path: Path, content: bytes) -> Path:
    """A file that has taken the old name is never overwritten."""
    names = (path.with_stem(f"{path.stem}-restored-{n}") if n else path for n in count())
    return next(name for name in names if files.holds(name, None) or files.holds(name, content))


def _put_back(removal: Removal, current: bytes, again: bool) -> bytes:
    """`again` means that it may be back already, and must then not be doubled."""
    if removal.kind == "file":
        return removal.content
    if fault := encoding_fault(current):
        raise MemlintError(f"cannot restore into {removal.path}: {fault.cause}")
    if removal.kind == "text":
        present = set(removal.content.splitlines()) <= set(current.splitlines())
        return current if again and present else _insert_text(removal, current)
    source = Source(current)
    graph = parse_graph(source.text)
    if removal.kind == "observation":
        return _insert_observation(removal, source, graph, again)
    if again and json.loads(removal.content) in [record.fields for record in graph.records]:
        return current
    record = removal.content.decode()
    if not graph.one_document and "\n" in record:
        record = compact_json(json.loads(record))
    return _splice(
        source, append_records(source.text, graph, _record_kind(removal) or "", [record])
    )


def _insert_text(removal: Removal, current: bytes) -> bytes:
    lines = current.splitlines(keepends=True)
    anchor = removal.anchor.strip()
    matches = [n for n, line in enumerate(lines, 1) if anchor and line.strip() == anchor]
    # A fence that closes frontmatter has a twin on line 1.
    place = next((n for n in matches if n > 1 or anchor != b"---"), len(lines))
    newline = Source(current).encode("\n")
    head, tail = b"".join(lines[:place]), b"".join(lines[place:])
    head += newline if head and not head.endswith((b"\n", b"\r")) else b""
    text = removal.content + (newline if tail and not removal.content.endswith(b"\n") else b"")
    return head + text + tail


def _insert_observation(removal: Removal, source: Source, graph: Graph, again: bool) -> bytes:
    shell, observation = json.loads(removal.anchor), json.loads(removal.content)
    entity = next((record for record in graph.entities if record.name == shell["name"]), None)
    if entity is None:
        record = compact_json(shell | {"observations": [observation]})
        return _splice(source, append_records(source.text, graph, "entity", [record]))
    present = entity.observations
    if again and observation in present:
        return source.data
    # At the end it would pass for the newest. It goes after its old neighbour, or else first.
    position = next((present.index(old) + 1 for old in shell["observations"] if old in present), 0)
    written = [removal.content.decode()]
    return _splice(source, insert_observations(source.text, entity, written, position))


def _record_kind(removal: Removal) -> str | None:
    """None for a fragment, which would stop the server if it went back into the graph."""
    graph = parse_graph(removal.content.decode())
    kinds = [record.kind for record in graph.records if record.kind != "other"]
    return kinds[0] if kinds and not graph.damage else None


def _splice(source: Source, insertion: Replacement) -> bytes:
    position = source.byte_offset(insertion[0].start)
    return source.data[:position] + source.encode(insertion[1]) + source.data[position:]
