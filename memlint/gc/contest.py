"""Marking the wiki entries that a later observation contradicts, and those that rest on them."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from memlint.changes.boundary import Boundary
from memlint.formats.secrets import quote
from memlint.gc.comparison import Meeting
from memlint.gc.history import History
from memlint.gc.new_entries import is_plain
from memlint.gc.privacy import exposes
from memlint.gc.suggestion import Suggestion
from memlint.memory.doubt import Fields, Page, dependents, doubted, is_contested, is_in_doubt
from memlint.memory.draft import Draft
from memlint.memory.memory import Memory
from memlint.memory.stamping import set_fields
from memlint.model.errors import MemlintError
from memlint.model.plan import Action

_MOST_CONFIDENCE = 0.3  # that a contested entry keeps


def contest(
    memory: Memory, found: Sequence[Meeting], draft: Draft, boundary: Boundary, unattended: bool
) -> set[tuple[Path, int]]:
    """Mark what is proven and suggest the rest. Gives the places of the entries now in doubt."""
    contested: dict[tuple[Path, int], Page] = {}
    # A graph that is of two minds proves nothing.
    agreed = {(m.observation.entity.name, m.match.held) for m in found if m.match.covers}
    outdated = {
        suggestion.observation
        for sweep in {meeting.sweep for meeting in found}
        for suggestion in sweep.suggestions
        if suggestion.kind == "superseded"
    }
    for meeting in found:
        sweep, page, held = meeting.sweep, meeting.page, meeting.match.held
        observation = meeting.observation
        if not meeting.match.verdict.is_conflict or sweep.is_scratch(observation):
            continue
        where = f"{memory.environment.display(page.document.path)}, which says {quote(held.text)}"
        suggestion = Suggestion("conflict", sweep.graph, observation, "", held)
        if suggestion.id in memory.dismissed:
            continue
        is_marked = is_contested(page.entry) or page.place in contested
        is_firm = (observation.entity.name, held) not in agreed and observation not in outdated
        if not is_marked and is_firm and _is_proven(meeting, unattended):
            pointer = _pointer(meeting, suggestion.id)
            fields = doubted(page, "contested-by", pointer, _MOST_CONFIDENCE)
            if _mark(page, fields, draft, boundary):
                contested[page.place] = page
                draft.actions.append(_contest_action(meeting, fields))
                draft.rely_on(sweep.graph)
                is_marked = True
        verb = "contests" if is_marked else "may conflict with"
        if meeting.match.verdict.likely:
            sweep.suggest(observation, "conflict", f"{verb} {where}", held)
    return set(contested) | _weaken(memory, contested.values(), draft, boundary)


def _is_proven(meeting: Meeting, unattended: bool) -> bool:
    sweep, observation = meeting.sweep, meeting.observation
    history, path = sweep.memory.shared(History), meeting.page.document.path
    # Whoever took an earlier mark off has answered this very observation.
    answered = history.contests(path) | (history.undone(path) if unattended else frozenset())
    known_since = meeting.match.held.statement.date
    written = observation.day or sweep.sighting(observation).first
    return (
        meeting.match.verdict.relation.proof
        and meeting.is_whole
        and (known_since is None or known_since <= written)
        and observation.key not in answered
        and not sweep.is_spared(observation)
    )


def _pointer(meeting: Meeting, decision: str) -> str:
    """Where the other side is. Its words go in only if they may be read there."""
    graph, observation, memory = meeting.sweep.graph, meeting.observation, meeting.sweep.memory
    source = f"{graph.path.name}, entity {observation.entity.name}"
    settle = f"{memory.today}; memlint review {decision}"
    is_private = exposes(memory.project, graph.path, meeting.page.document.path)
    if is_private or not is_plain(f"{source} {observation.text}"):
        return f"a later observation in the session graph ({settle})"
    said = quote(observation.text, 200)[1:-1]
    return " ".join(f"{said} ({source}, {settle})".split())


def _contest_action(meeting: Meeting, fields: Fields) -> Action:
    observation, match = meeting.observation, meeting.match
    reason = (
        f"this later observation contradicts {quote(match.held.text, 160)} "
        f"({match.verdict.relation.slot}){_drop(meeting.page, fields)}"
    )
    path = meeting.page.document.path
    return Action("contest", path, reason, observation.text, observation.entity.name)


def _weaken(
    memory: Memory, contested: Iterable[Page], draft: Draft, boundary: Boundary
) -> set[tuple[Path, int]]:
    weakened = set()
    for page, cited in dependents(memory, contested):
        source, path = cited.document.path, page.document.path
        if is_in_doubt(page.entry) or page.document.store.scope != cited.document.store.scope:
            continue
        # Its own evidence names that page already, so the name gives nothing away.
        cause = f"{source.name}, which it cites, is in doubt"
        fields = doubted(page, "weakened-by", cause)
        if _mark(page, fields, draft, boundary):
            weakened.add(page.place)
            reason = cause + _drop(page, fields)
            draft.actions.append(Action("weaken", path, reason, page.entry.title))
    return weakened


def _mark(page: Page, fields: Fields, draft: Draft, boundary: Boundary) -> bool:
    """False if the page may not be written, or has no place for a field."""
    if not boundary.refusal(page.document.path):
        with suppress(MemlintError):
            draft.edit(page.document, set_fields(page.document, page.entry, fields))
            return True
    return False


def _drop(page: Page, fields: Fields) -> str:
    now = fields.get("confidence")
    return f"; its confidence drops from {page.entry.text('confidence')} to {now}" if now else ""
