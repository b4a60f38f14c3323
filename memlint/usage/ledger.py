"""The stored events that concern one memory, each under its file and its session."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from memlint.memory.document import Document
from memlint.memory.memory import Memory
from memlint.memory.store import Store
from memlint.model.kinds import Kind, Tier
from memlint.usage.calls import BY_NAME, Use
from memlint.usage.history import History, StoredEvent, StoredTranscript
from memlint.usage.places import Places
from memlint.usage.sessions import Membership, PastSession, gather

Target = Document | Store

_INVOKED = {Use.SKILL: (Kind.SKILL, Kind.COMMAND), Use.AGENT: (Kind.AGENT,)}


class Entry(Struct, gc=False):
    event: StoredEvent
    transcript: StoredTranscript
    session: PastSession


class Ledger:
    """With `folders`, only transcripts under them count."""

    def __init__(self, memory: Memory, history: History, folders: Sequence[Path] = ()) -> None:
        self.documents = [d for d in memory.documents if d.kind is not Kind.HOOKS]
        self.sessions = gather(history.transcripts(folders))
        membership = Membership(memory.project, self.sessions)
        self.project_sessions = membership.of_project
        self._places = places = Places(memory, self.documents, membership.checkouts)
        stores = dict.fromkeys(document.store for document in self.documents)
        self._at_hand = {store: set(membership.of_store(store)) for store in stores}
        for store, sessions in self._at_hand.items():
            # A vault, or a folder named beside its transcripts, need not be in any project.
            if not sessions and (store.tier is Tier.VAULT or (folders and memory.project.named)):
                sessions.update(self.sessions)
        self.witnesses = {store: set(sessions) for store, sessions in self._at_hand.items()}
        self.upkeep: dict[Store, set[PastSession]] = {store: set() for store in stores}
        self.searches: dict[Store, list[float]] = defaultdict(list)
        self._agents_run: dict[PastSession, set[str]] = defaultdict(set)
        self.entries: dict[Document, list[Entry]] = defaultdict(list)
        self.listed: dict[Document, float] = {}
        for path, time in history.listed().items():
            for document in places.documents(path):
                self.listed[document] = min(time, self.listed.get(document, time))
        self._targets = {key: self._resolve(*key) for key in history.subjects()}
        subjects = {key[1] for key, found in self._targets.items() if found or key[0] is Use.AGENT}
        self._enter(history.events(list(subjects)))

    def could_use(self, session: PastSession, store: Store) -> bool:
        """Whether it is a working session that was told of the store."""
        is_told = not store.agent or store.agent in self._agents_run[session]
        return is_told and session not in self.upkeep[store]

    def _enter(self, events: list[StoredEvent]) -> None:
        owners = {
            transcript.id: (rank, transcript, session)
            for rank, session in enumerate(self.sessions)
            for transcript in session.transcripts
        }
        events = [event for event in events if event.transcript in owners]
        # A fork repeats its original's calls under the same ids. The older session keeps them.
        events.sort(key=lambda event: (owners[event.transcript][0], event.time, event.line))
        seen: set[tuple[str, Use, Target]] = set()
        for event in events:
            _, transcript, session = owners[event.transcript]
            if event.use is Use.AGENT:
                self._agents_run[session].add(event.subject.rpartition(":")[2])
            for target in self._targets[event.use, event.subject, event.glob]:
                if (key := (event.call, event.use, target)) not in seen:
                    seen.add(key)
                    self._post(Entry(event, transcript, session), target)

    def _post(self, entry: Entry, target: Target) -> None:
        store = target if isinstance(target, Store) else target.store
        # Another project may have a skill or a graph of the same name.
        if entry.event.use in BY_NAME and entry.session not in self._at_hand[store]:
            return
        self.witnesses[store].add(entry.session)
        if isinstance(target, Document):
            self.entries[target].append(entry)
        elif entry.event.use is Use.SEARCH:
            self.searches[store].append(entry.event.time)
        else:
            self.upkeep[store].add(entry.session)

    def _resolve(self, use: Use, subject: str, glob: bool) -> Sequence[Target]:
        """The files that an event is about, and the stores that it changes or searches."""
        places = self._places
        if use in _INVOKED:
            return places.named(subject, _INVOKED[use])
        if use is Use.QUERY:
            return [document for document in self.documents if document.store.tier == subject]
        if use is Use.UPKEEP:
            return [store for store in self.upkeep if store.tier == subject]
        documents = places.documents(subject, glob)
        if use not in (Use.WRITE, Use.SEARCH) or (use is Use.SEARCH and documents and not glob):
            return documents
        holders = dict.fromkeys([places.store(subject), *(d.store for d in documents)])
        stores = [store for store in holders if store]
        return stores if glob else [*documents, *stores]
