"""Removing repeated observations."""

import json
from collections.abc import Iterable

from memlint.formats.graph import observation_spans, observation_text, removal_spans
from memlint.memory.document import Document
from memlint.model.errors import MemlintError
from memlint.model.plan import Action, Edit, Plan, Removal, Step


def plan_compaction(graphs: Iterable[Document]) -> Plan:
    actions: list[Action] = []
    changes = []
    for document in graphs:
        _require_whole(document)
        edits: list[Edit] = []
        for entity in document.graph.entities:
            keys = [json.dumps(item, sort_keys=True) for item in entity.observations]
            # The last copy stays: list order is the graph's only record of what is newest.
            last = {key: number for number, key in enumerate(keys)}
            repeats = {number for number, key in enumerate(keys) if last[key] != number}
            if not repeats:
                continue
            spans = observation_spans(document.text, entity)
            edits += map(document.edit, removal_spans(spans, repeats))
            shell = json.dumps(entity.fields | {"observations": []}).encode()
            for number in sorted(repeats):
                removal = Removal(
                    "observation", document.path, document[spans[number]].encode(), shell
                )
                text = observation_text(entity.observations[number]) or keys[number]
                reason = "the entity says it again later, word for word"
                actions.append(
                    Action("duplicate", document.path, reason, text, entity.name, (removal,))
                )
        if edits:
            changes.append(document.change(edits, Step.REMOVE, keep_mtime=False))
    return Plan(tuple(actions), tuple(changes))


def _require_whole(document: Document) -> None:
    if document.fault:
        raise MemlintError(f"will not collect {document.path}: {document.fault.cause}")
    for damage in document.graph.damage:
        raise MemlintError(
            f"will not collect {document.path}: line {document.line_of(damage)}: {damage.cause}"
        )
