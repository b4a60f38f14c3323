"""Planning one new wiki entry that a person or an agent has checked."""

from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from memlint.claims import Match, already_held, related_to
from memlint.formats.secrets import quote
from memlint.gc.new_entries import NewEntries, as_text, is_plain
from memlint.gc.titles import title_of
from memlint.gc.wikis import store_at, stores_of
from memlint.memory.confidence import parse_confidence
from memlint.memory.draft import Draft
from memlint.memory.fields import Field
from memlint.memory.memory import Memory
from memlint.memory.store import Store
from memlint.model.errors import MemlintError
from memlint.model.kinds import Kind
from memlint.model.plan import Action, Plan

LONGEST_OBSERVATION = 2000


class NewEntry(Struct, frozen=True):
    observation: str
    evidence: list[str]
    confidence: str
    title: str = ""
    type: str = ""


def plan_addition(memory: Memory, entry: NewEntry, wiki: Path | None, force: bool) -> Plan:
    """With no changes if memory repeats or contradicts the entry. The suggestions say where."""
    draft = Draft()
    pages = NewEntries(memory, draft, _wiki(memory, wiki))
    _require_fit(entry, pages)
    body = as_text(entry.observation)
    (matches,) = related_to(memory, [(body, entry.title)])
    # An observation of the session graph is here on its way to the wiki.
    lasting = [
        m for m in matches if m.verdict.is_conflict or m.held.document.kind is not Kind.GRAPH
    ]
    draft.suggestions += _remarks(lasting)
    is_contradicted = any(m.verdict.is_conflict and m.verdict.likely for m in lasting)
    if force or not (is_contradicted or already_held(body, lasting)):
        title = entry.title or title_of(entry.observation)
        path = pages.add(title, body, _fields(memory, entry, pages.is_one_file))
        draft.actions.append(Action("add", path, "a new entry, validated today", entry.observation))
    return draft.plan()


def _wiki(memory: Memory, named: Path | None) -> Store:
    if named:
        return store_at(memory, named)
    if stores := stores_of(memory, "project"):
        return stores[0]
    raise MemlintError("this project has no wiki: run `memlint init`, or name one with --wiki")


def _require_fit(entry: NewEntry, pages: NewEntries) -> None:
    if not entry.observation.strip():
        raise MemlintError("the observation is empty")
    if len(entry.observation) > LONGEST_OBSERVATION:
        raise MemlintError(f"an observation holds {LONGEST_OBSERVATION:,} characters at most")
    if not entry.evidence or any(map(_is_blank, entry.evidence)):
        raise MemlintError(
            "an entry needs evidence: give --evidence a file, a commit, a link or what you saw"
        )
    if parse_confidence(entry.confidence) is None:
        raise MemlintError(
            f"{quote(entry.confidence)} is no confidence: give high, medium, low, or 0 to 1"
        )
    if not all(map(is_plain, (entry.observation, entry.title, entry.type, *entry.evidence))):
        raise MemlintError("the entry holds a secret or an invisible character; leave it out")
    if pages.would_set_fields(as_text(entry.observation)):
        raise MemlintError(
            "the observation reads as a field of the entry, such as `Evidence:`; reword it"
        )
    if (wiki := pages.memory.document(pages.store.root)) and wiki.fault:
        raise MemlintError(f"{wiki.path} cannot be read: {wiki.fault.cause}")


def _remarks(matches: list[Match]) -> Iterator[Action]:
    for match in matches:
        held, verdict = match.held, match.verdict
        line = held.document.line_of(held.statement)
        if slot := verdict.relation.slot:
            verb = "contradicts" if verdict.likely else "may contradict"
            kind, reason = (
                "conflict",
                f"line {line} {verb} it: {quote(slot.a, 40)} there, {quote(slot.b, 40)} here",
            )
        elif match.covers:
            kind, reason = "duplicate", f"line {line} already says so"
        else:
            kind, reason = "overlap", f"line {line} says part of it, and could go"
        yield Action(kind, held.document.path, reason, held.text, held.statement.entity)


def _fields(memory: Memory, entry: NewEntry, as_lines: bool) -> dict[str, object]:
    evidence = [" ".join(item.split()) for item in entry.evidence]
    fields: dict[str, object] = {"type": " ".join(entry.type.split())} if entry.type else {}
    return fields | {
        "evidence": ", ".join(evidence) if as_lines or len(evidence) == 1 else evidence,
        "confidence": " ".join(entry.confidence.split()),
        "last validated" if as_lines else "last_validated": memory.today,
    }


def _is_blank(evidence: str) -> bool:
    """As `missing-evidence` reads it, so that "n/a" and "TBD" do not pass."""
    return Field(0, 0, "evidence", evidence.strip(), 0, "frontmatter").blank
