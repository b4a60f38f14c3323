"""Holding a graph's observations against the wikis that it feeds."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import compress
from pathlib import Path

from msgspec import Struct

from memlint.claims import Match, already_held, related_to
from memlint.formats.secrets import quote
from memlint.gc.observations import Observation
from memlint.gc.privacy import exposes
from memlint.gc.sweep import Sweep
from memlint.memory.doubt import Page, is_in_doubt, is_provisional
from memlint.memory.draft import Draft
from memlint.memory.spreading import cores_for, spread
from memlint.memory.store import Store
from memlint.memory.upkeep import expiry


class Meeting(Struct, frozen=True):
    """An observation, and a statement of a wiki entry that bears on it."""

    sweep: Sweep
    observation: Observation
    page: Page
    match: Match

    @property
    def is_whole(self) -> bool:
        """False if other sentences of the observation, or a heading over it, may limit it."""
        is_all = self.match.sentence == " ".join(self.observation.text.split())
        return is_all and self.sweep.stands_alone(self.observation)


def meetings(sweep: Sweep, wikis: Iterable[Store]) -> list[Meeting]:
    pages = {path: kind for wiki in wikis for path, kind in wiki.files.items()}

    def matching(observations: Sequence[Observation]) -> list[list[Match]]:
        texts = [(each.text, sweep.subject_of(each)) for each in observations]
        return related_to(sweep.memory, texts, set(pages.values()))

    left = sweep.left if pages else []
    if cores_for(len(left)) > 1:
        matching(left[:1])  # reads the wiki, once for all the cores
        # A match cannot leave its process, so the cores only tell which few have any.
        has_any = spread(lambda some: list(map(bool, matching(some))), left, list[bool])
        left = list(compress(left, has_any))
    return [
        Meeting(sweep, observation, Page(match.held.document, entry), match)
        for observation, matches in zip(left, matching(left), strict=True)
        for match in matches
        if match.held.document.path in pages and (entry := match.held.entry)
    ]


def remove_covered(found: Iterable[Meeting], doubted: set[tuple[Path, int]], draft: Draft) -> None:
    """`doubted` are the entries that this very run puts in doubt."""
    hides = cache(exposes)
    covering: dict[Observation, list[Meeting]] = {}
    for meeting in found:
        page, sweep = meeting.page, meeting.sweep
        if (
            meeting.match.covers
            and not sweep.is_spared(meeting.observation)
            and page.place not in doubted
            and _is_sound(page, sweep)
            # Those who share the graph would lose what only a private wiki says.
            and not hides(sweep.memory.project, page.document.path, sweep.graph.path)
        ):
            covering.setdefault(meeting.observation, []).append(meeting)
    for observation, candidates in covering.items():
        _remove_or_suggest(observation, candidates, draft)


def _remove_or_suggest(observation: Observation, candidates: list[Meeting], draft: Draft) -> None:
    proof = next((m for m in candidates if m.is_whole and m.match.verdict.reverse.proof), None)
    first = proof or candidates[0]
    held, sweep = first.match.held, first.sweep
    where = sweep.memory.environment.display(held.document.path)
    says = f"{where}, validated {first.page.entry.date('last-validated')}: {quote(held.text, 160)}"
    if proof:
        sweep.remove(observation, "covered", f"covered by {says}")
        draft.rely_on(held.document)
    elif already_held(observation.text, [meeting.match for meeting in candidates]):
        sweep.suggest(observation, "covered", f"probably covered by {says}", held)


def _is_sound(page: Page, sweep: Sweep) -> bool:
    entry, memory = page.entry, sweep.memory
    validated = entry.date("last-validated")
    if not validated or validated > memory.today:
        return False
    due = expiry(page.document, entry, sweep.config)
    is_expired = due is not None and due.last_day < memory.today
    return not (is_expired or is_in_doubt(entry) or is_provisional(entry))
