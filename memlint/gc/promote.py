"""Giving lasting observations a provisional wiki entry.

The observation stays in the graph until someone validates the entry, which then covers it.
"""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import islice

from memlint.changes.boundary import Boundary
from memlint.claims import Match, already_held, relate, related_to
from memlint.codebase import derivable
from memlint.gc.history import History, key_of
from memlint.gc.nature import lasting_because
from memlint.gc.new_entries import NewEntries, as_text, is_plain
from memlint.gc.observations import Observation
from memlint.gc.privacy import exposes
from memlint.gc.suggestion import Suggestion
from memlint.gc.sweep import Sweep
from memlint.gc.titles import title_of
from memlint.memory.doubt import PROVISIONAL, is_provisional
from memlint.memory.entry import entries
from memlint.memory.links import Links
from memlint.memory.memory import Memory
from memlint.memory.project import is_within
from memlint.model.kinds import MARKDOWN_KINDS
from memlint.model.plan import Action

_WAITING_SHOWN = 10
_BATCH = 200


class Promoter:
    """Promotes into one wiki, or with none, says what it would promote."""

    def __init__(self, memory: Memory, wiki: NewEntries | None, boundary: Boundary) -> None:
        self.memory = memory
        self.wiki = wiki
        self.boundary = boundary
        self._chosen: list[Observation] = []
        self._past = [
            action
            for run, action in memory.shared(History).promotions
            if run.project == memory.project.main
            or (wiki and is_within(action.path, wiki.store.root))
        ]

    def promote(self, sweep: Sweep, room: int, asked: bool) -> int:
        """Promote up to `room` observations, and give how many that was.

        `asked` says that the user named this wiki, and so lets private text go there.
        """
        obstacle, done = self._obstacle(sweep, asked), 0
        for observation, why in islice(self._candidates(sweep), room + _WAITING_SHOWN):
            if obstacle or not self.wiki or done == room:
                waits = f"a run promotes {sweep.settings.max_promotions} at most, so it waits"
                sweep.suggest(observation, "promote", f"{why}; {obstacle or waits}")
            else:
                since = sweep.sighting(observation).first
                add_entry(self.wiki, sweep.graph.path.name, observation, since, why)
                self.wiki.draft.rely_on(sweep.graph)
                done += 1
        return done

    def list_waiting_pages(self) -> None:
        """Give an index line to the pages of earlier runs that had to go without."""
        wiki, memory = self.wiki, self.memory
        if not wiki or not wiki.index or self.boundary.refusal(wiki.index.path):
            return
        paths = dict.fromkeys(a.path for a in self._past if a.path in wiki.store.files)
        listed = {to for _, to in memory.shared(Links).targets(wiki.index)} if paths else set()
        for page in filter(None, map(memory.document, paths)):
            for entry in entries(page)[:1] if page.path not in listed else ():
                if (
                    is_provisional(entry)
                    and not exposes(memory.project, page.path, wiki.index.path)
                    and wiki.list_page(page.path, entry.title.replace("@", ""))
                ):
                    reason = f"the pointer to {page.path.name} had been waiting"
                    wiki.draft.actions.append(Action("index", wiki.index.path, reason))

    def _obstacle(self, sweep: Sweep, asked: bool) -> str | None:
        memory, wiki = self.memory, self.wiki
        if wiki is None:
            folder = memory.environment.display(memory.environment.claude_dir / "wiki")
            start = (
                f"create {folder}" if sweep.graph.store.scope == "user" else "run `memlint init`"
            )
            return f"there is no wiki to promote it to: {start}, or name one with `--wiki DIR`"
        where = memory.environment.display(wiki.store.root)
        if cause := wiki.refusal(self.boundary):
            return f"memlint will not write to {where}: {cause}"
        source = sweep.graph.path
        if not asked and any(exposes(memory.project, source, to) for to in wiki.places):
            state = "may be git-ignored" if memory.project.git_fails else "is private"
            return f"the graph {state} and {where} is not; `--wiki {where}` promotes it anyway"
        return None

    def _candidates(self, sweep: Sweep) -> Iterator[tuple[Observation, str]]:
        """Lazily, since a run needs only the first few."""
        lasting = self._lasting(sweep)
        while batch := list(islice(lasting, _BATCH)):
            texts = [(observation.text, sweep.subject_of(observation)) for observation, _ in batch]
            found = related_to(self.memory, texts, MARKDOWN_KINDS)
            for (observation, why), matches in zip(batch, found, strict=True):
                if _is_new(observation.text, matches) and not self._was_chosen(observation):
                    self._chosen.append(observation)
                    yield observation, why

    def _lasting(self, sweep: Sweep) -> Iterator[tuple[Observation, str]]:
        doubtful = {suggestion.observation for suggestion in sweep.open_suggestions()}
        promoted = set(map(key_of, self._past))
        texts = set()  # one text is offered once, however many entities have it
        for observation in sweep.left:
            why = lasting_because(observation, len(sweep.sighting(observation).sessions))
            if not why or observation in doubtful or observation.text in texts:
                continue
            if observation.key not in promoted and self._is_fit(sweep, observation):
                texts.add(observation.text)
                yield observation, why

    def _is_fit(self, sweep: Sweep, observation: Observation) -> bool:
        text = observation.text
        declined = Suggestion("promote", sweep.graph, observation, "").id in self.memory.dismissed
        return (
            not (declined or sweep.is_scratch(observation) or sweep.is_spared(observation))
            and is_plain(f"{observation.entity.name} {text}")
            and not (self.wiki and self.wiki.would_set_fields(as_text(text)))
            and not derivable(self.memory, text)
        )

    def _was_chosen(self, observation: Observation) -> bool:
        """Whether this run, or an earlier one, took the same thing in other words."""
        earlier = [*(o.text for o in self._chosen), *(a.text for a in self._past[-_BATCH:])]
        return any(
            relate(observation.text, text).kind in ("duplicate", "refines") for text in earlier
        )


def _is_new(text: str, matches: Sequence[Match]) -> bool:
    """New is what memory neither holds nor contradicts."""
    conflicts = any(match.verdict.is_conflict and match.verdict.likely for match in matches)
    return not conflicts and not already_held(text, matches)


def add_entry(
    wiki: NewEntries, graph_name: str, observation: Observation, since: date, why: str
) -> None:
    """Nobody has checked it, so it has low confidence and no validation date."""
    name = " ".join(observation.entity.name.split())
    source = f"`{name.replace('`', '')}`"
    fields = {
        "evidence": f"entity {source} of the session graph {graph_name}, first seen {since}",
        "confidence": "low",
        "status": PROVISIONAL,
        "created": wiki.memory.today,
    }
    path = wiki.add(title_of(observation.text, name), as_text(observation.text), fields)
    wiki.draft.actions.append(
        Action("promote", path, why, observation.text, observation.entity.name)
    )
