"""What gc would compact, for the rules that report it."""

from msgspec import Struct

from memlint.formats.graph import observation_spans
from memlint.formats.json_spans import removal_spans
from memlint.formats.secrets import quote
from memlint.gc.compact import VerdictKind, explain
from memlint.gc.editing import observation_removal
from memlint.gc.history import History
from memlint.gc.suggestion import Suggestion
from memlint.gc.sweep import Sweep
from memlint.gc.tracking import current_session
from memlint.memory.document import Document
from memlint.memory.memory import Memory
from memlint.model.finding import Finding, Fix, Severity
from memlint.model.kinds import Kind
from memlint.model.span import Span


class Redundancy(Struct, frozen=True):
    kind: VerdictKind
    finding: Finding  # it has a fix if there is a proof


def redundancies(memory: Memory) -> list[Redundancy]:
    """Use it through `memory.shared`."""
    return [found for graph in memory.checked([Kind.GRAPH]) for found in _in_graph(memory, graph)]


def _in_graph(memory: Memory, graph: Document) -> list[Redundancy]:
    spared = memory.shared(History).restored(graph.path)
    sweep = Sweep(memory, graph, current_session(memory.environment), spared)
    spans: dict[int, list[Span]] = {}
    found = []
    for observation, successor, verdict in sweep.judged():
        entity, at = observation.entity, verdict.position
        if entity.start not in spans:
            spans[entity.start] = observation_spans(graph.text, entity)
        places, fix = spans[entity.start], None
        reason = explain(verdict, observation.text, successor.text)
        if verdict.proof:
            before = entity.observations[max(at - 1, 0) : at]
            removal = observation_removal(graph, entity, places[at], before)
            edits = tuple(map(graph.edit, removal_spans(places, {at})))
            fix = Fix("archive the observation", edits, removed=(removal,))
        elif Suggestion(verdict.kind, graph, observation, reason, successor).id in memory.dismissed:
            continue
        advice = "`memlint gc --apply` archives it" if fix else "`memlint review` decides"
        finding = graph.finding(
            places[at],
            f"{quote(observation.text)} of `{entity.name}`: {reason}; {advice}",
            severity=None if fix else Severity.INFO,
            related=[graph.related(places[verdict.successor], quote(successor.text))],
            fix=fix,
        )
        found.append(Redundancy(verdict.kind, finding))
    return found
