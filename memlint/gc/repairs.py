"""Lines of a graph that stop the memory server, or that it would drop, and how to mend each."""

from codecs import BOM_UTF8
from collections.abc import Iterator

from memlint.formats.graph import Damage, Record, compact_json, observation_text, salvage
from memlint.formats.graph_edits import own_line
from memlint.gc.editing import cut_records, record_removal, set_member
from memlint.memory.document import Document
from memlint.model.finding import Finding, Fix, Severity
from memlint.model.plan import Edit
from memlint.model.span import Span

_STOPS = "the memory server can neither read nor write this graph"
_ERASES = "the reference server skips this record, and erases it at its next write"
_NEEDED = {"entity": ("name",), "relation": ("from", "to")}
_SHAPES = {"entity": {"name", "observations"}, "relation": {"from", "to", "relationType"}}
_DEFAULTS = {"entity": ("entityType", "unknown"), "relation": ("relationType", "relates to")}


def faults(document: Document) -> Iterator[Finding]:
    graph = document.graph
    if document.data.startswith(BOM_UTF8):
        fix = Fix("remove the mark", (Edit(document.path, 0, len(BOM_UTF8)),))
        yield document.finding(None, f"the file starts with a byte-order mark: {_STOPS}", fix=fix)
    for damage in graph.damage:
        message = damage.cause if graph.one_document else f"{damage.cause}: {_STOPS}"
        yield document.finding(damage, message, fix=_mend(document, damage))
    if graph.one_document and graph.records:
        message = "this is one JSON document: the reference server wants a record on each line"
        yield document.finding(None, message, severity=Severity.INFO)
    known = [record for record in graph.records if record.kind != "other"]
    # Some forks have no `type` key at all, and their own server reads them well.
    is_typed = not graph.one_document and 2 * sum("type" in r.fields for r in known) >= len(known)
    for record in graph.records:
        if record.kind == "other":
            yield from _foreign(document, record, is_typed and bool(known))
        else:
            yield from _ill_typed(document, record, is_typed)


def _mend(document: Document, damage: Damage) -> Fix | None:
    if document.graph.one_document:
        return None
    if damage.kind == "glued":
        return Fix("start a new line", (document.edit(Span(damage.start, damage.start), "\n"),))
    removed = (record_removal(document, damage),)
    if damage.kind == "truncated" and (whole := salvage(document[damage])):
        ending = "\n" if damage.end == len(document.text) else ""
        edit = document.edit(damage, whole + ending)
        return Fix("keep its whole observations, and archive the fragment", (edit,), True, removed)
    # A mistyped line is better mended by hand than archived.
    edit = document.edit(own_line(document.text, damage))
    return Fix("archive the fragment", (edit,), damage.kind == "truncated", removed)


def _foreign(document: Document, record: Record, is_typed: bool) -> Iterator[Finding]:
    declared = record.fields.get("type")
    removal = tuple(cut_records(document, [record]))
    is_null = document[record] == "null"
    fix = Fix("archive the record", removal, is_null, (record_removal(document, record),))
    if is_null:
        yield document.finding(record, f"`null` is no record: {_STOPS}", fix=fix)
    elif declared in ("entity", "relation"):
        keys = " and ".join(f"`{key}`" for key in _NEEDED[declared])
        yield document.finding(record, f"this {declared} needs {keys} as text", fix=fix)
    elif meant := next((k for k, keys in _SHAPES.items() if keys <= record.fields.keys()), None):
        message = f"its keys say `{meant}`, and its `type` does not: {_ERASES}"
        fix = _set(document, record, "type", meant, safe=False)
        yield document.finding(record, message, severity=Severity.WARNING, fix=fix)
    elif is_typed and declared is None:
        message = f"it is neither entity nor relation: {_ERASES}"
        yield document.finding(record, message, severity=Severity.INFO)


def _ill_typed(document: Document, record: Record, is_typed: bool) -> Iterator[Finding]:
    if is_typed and "type" not in record.fields:
        fix = _set(document, record, "type", record.kind)
        message = f"this {record.kind} has no `type`: {_ERASES}"
        yield document.finding(record, message, severity=Severity.WARNING, fix=fix)
    key, default = _DEFAULTS[record.kind]
    if not isinstance(record.fields.get(key), str):
        fix = _set(document, record, key, default, safe=False)
        yield document.finding(record, f"this {record.kind} needs `{key}` as text", fix=fix)
    stored = record.fields.get("observations")
    if record.kind == "entity" and not isinstance(stored, list):
        fix = _set(document, record, "observations", _as_texts([stored]))
        message = f"`{record.name}` needs a list of `observations`, or reading the graph fails"
        yield document.finding(record, message, fix=fix)
    elif record.kind == "entity" and None in map(observation_text, record.observations):
        fix = _set(document, record, "observations", _as_texts(record.observations))
        message = f"an observation of `{record.name}` is not text, so reading the graph fails"
        yield document.finding(record, message, fix=fix)


def _as_texts(observations: list[object]) -> list[object]:
    """What is not text becomes its own JSON, so that nothing of it is lost."""
    return [
        compact_json(stored) if observation_text(stored) is None else stored
        for stored in observations
        if stored is not None
    ]


def _set(document: Document, record: Record, key: str, value: object, safe: bool = True) -> Fix:
    return Fix(f"set `{key}`", (set_member(document, record, key, value),), safe)
