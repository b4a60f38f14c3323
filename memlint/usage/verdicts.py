"""Counts and a verdict for each file, from the stored history."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Collection
from datetime import UTC, datetime

from memlint.hosts.scoping import rule_host, scope_patterns
from memlint.memory.document import Document
from memlint.memory.imports import imported_files
from memlint.memory.memory import Memory
from memlint.memory.store import Store
from memlint.model.kinds import Kind
from memlint.usage.ages import file_time, known_since, recorded_since
from memlint.usage.calls import Use
from memlint.usage.ledger import Ledger
from memlint.usage.results import Audit, FileUse, Occurrence, Verdict, Window
from memlint.usage.sessions import PastSession

# A file that came after the first session is judged once it has had this much of a chance.
FAIR_DAYS = 30
FAIR_SESSIONS = 5

_INVOCATIONS = (Use.SKILL, Use.AGENT, Use.QUERY)


class Judge:
    def __init__(self, memory: Memory, ledger: Ledger, since: float) -> None:
        self.memory, self.ledger, self.since = memory, ledger, since
        self.witnesses = {
            store: [session for session in sessions if session.last >= since]
            for store, sessions in ledger.witnesses.items()
        }
        self.windows = {
            store: self.window(sessions, [store]) for store, sessions in self.witnesses.items()
        }
        self.working_ends = {
            store: sorted(s.last for s in sessions if ledger.could_use(s, store))
            for store, sessions in self.witnesses.items()
        }
        self.imported = {
            path
            for document in memory.select((Kind.INSTRUCTIONS, Kind.RULE))
            for path in imported_files(document, memory.environment)
        }
        # Older versions of Claude Code do not record what they load.
        self.loads_recorded = any(
            entry.event.use is Use.LOAD and entry.transcript.host == "claude"
            for entries in ledger.entries.values()
            for entry in entries
        )
        self.documents = [document for document in ledger.documents if document in memory.judged]
        self.born = {document: known_since(document, ledger) for document in self.documents}
        doubtful = [d for d in self.documents if self.witnesses[d.store] and self.is_young(d)]
        for document, time in recorded_since(memory, doubtful).items():
            self.born[document] = min(time, self.born[document])
        self.oldest = {store: min(map(file_time, store.files), default=0) for store in self.windows}

    def audit(self) -> Audit:
        project, ledger = self.memory.project, self.ledger
        stores = dict.fromkeys(document.store for document in self.documents)
        recent = {session for session in ledger.sessions if session.last >= self.since}
        sessions = set() if project.named else recent.intersection(ledger.project_sessions)
        # The user's own stores are at hand everywhere, and would drown the project's figures.
        for store in [store for store in stores if store.scope != "user"] or stores:
            sessions.update(self.witnesses[store])
        if project.all_projects:
            sessions = recent
        return Audit(
            self.window(sessions, stores),
            {store: self.windows[store] for store in stores},
            [self.file(document) for document in self.documents],
            searches={
                store: sum(time >= self.since for time in ledger.searches[store])
                for store in stores
            },
            other_sessions=len(recent - sessions),
        )

    def window(self, sessions: Collection[PastSession], stores: Collection[Store]) -> Window:
        if not sessions:
            return Window(None, None, 0, 0, 0)
        upkeep = {session for store in stores for session in self.ledger.upkeep[store]}
        return Window(
            _moment(max(self.since, min(session.first for session in sessions))),
            _moment(max(session.last for session in sessions)),
            len(sessions),
            len(upkeep.intersection(sessions)),
            sum(session.skipped for session in sessions),
        )

    def is_young(self, document: Document) -> bool:
        window, born = self.windows[document.store], self.born[document]
        if window.first is None or window.last is None or born < window.first.timestamp():
            return False
        ends = self.working_ends[document.store]
        days = (window.last.timestamp() - born) / 86_400
        return days < FAIR_DAYS or len(ends) - bisect_left(ends, born) < FAIR_SESSIONS

    def file(self, document: Document) -> FileUse:
        occurrences = self.occurrences(document)
        counts = Counter(occurrence.use for occurrence in occurrences)
        opened = [o for o in occurrences if o.use is Use.READ or o.use in _INVOCATIONS]
        at_work = [occurrence for occurrence in opened if not occurrence.upkeep]
        reads = sum(occurrence.use is Use.READ for occurrence in at_work)
        is_young = self.is_young(document)
        if self.loads_unasked(document) or (counts[Use.LOAD] and not at_work):
            verdict = Verdict.ALWAYS_LOADED
        elif opened:
            verdict = Verdict.READ if at_work else Verdict.UPKEEP_ONLY
        elif not self.witnesses[document.store] or self.is_unobserved(document):
            verdict = Verdict.NO_DATA
        else:
            verdict = Verdict.TOO_NEW if is_young else Verdict.NEVER_READ
        is_unread = verdict in (Verdict.NEVER_READ, Verdict.UPKEEP_ONLY)
        return FileUse(
            document,
            verdict,
            reads=reads,
            upkeep_reads=counts[Use.READ] - reads,
            sessions=len({occurrence.session for occurrence in at_work}),
            last_read=_moment(at_work[-1].time) if at_work else None,
            loads=counts[Use.LOAD],
            searches=counts[Use.SEARCH],
            uses=len(opened) - counts[Use.READ],
            is_cold=is_unread and not is_young and bool(self.working_ends[document.store]),
            occurrences=occurrences,
        )

    def occurrences(self, document: Document) -> list[Occurrence]:
        upkeep, born = self.ledger.upkeep[document.store], self.born[document]
        found = []
        for entry in self.ledger.entries.get(document, ()):
            event, transcript = entry.event, entry.transcript
            # `cat *.md` read only what was there, but a copied store's dates cannot say what was.
            came_later = event.glob and self.oldest[document.store] <= event.time < born
            if event.time >= self.since and not came_later:
                # Asking the graph is what it is for, even in a session that also adds to it.
                is_upkeep = entry.session in upkeep and event.use is not Use.QUERY
                place = (transcript.host, entry.session.id, transcript.path, event.line)
                found.append(Occurrence(event.time, event.use, is_upkeep, *place))
        return sorted(found, key=lambda occurrence: occurrence.time)

    def loads_unasked(self, document: Document) -> bool:
        if document.kind is Kind.INDEX:
            return document.path.parent == document.store.root
        if document.kind is Kind.RULE:
            return rule_host(document) == "claude" and not scope_patterns(document)
        return document.kind is Kind.INSTRUCTIONS or document.path in self.imported

    def is_unobserved(self, document: Document) -> bool:
        """Whether its host would use it without leaving a trace in the transcripts that we have."""
        return document.kind is Kind.RULE and not (
            rule_host(document) == "claude" and self.loads_recorded
        )


def _moment(time: float) -> datetime:
    return datetime.fromtimestamp(time, UTC)
