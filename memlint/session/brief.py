"""The brief: what a new session, or a morning, needs to know. With nothing to say, it is empty."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from msgspec import Struct

from memlint.changes.journal import journal_path, open_journal
from memlint.memory.entry import entries
from memlint.memory.memory import Memory
from memlint.model.kinds import ENTRY_KINDS, Tier
from memlint.model.wording import count
from memlint.session.wording import shorten
from memlint.state.sessions import Job, JobRun, Work, open_records

MAX_CHARACTERS = 1999
MAX_LINE = 400
RECENT = timedelta(days=14)
_HEADING = "memlint brief:"
_LIST_CHARACTERS = 200
_JOB_NAMES: dict[Job, str] = {"gc": "gc", "lint": "weekly lint", "freshness": "freshness pass"}


class Item(Struct, frozen=True):
    """Lines that go together. With `keys` it is news, which sessions are given once."""

    lines: Sequence[str]
    keys: Sequence[str] = ()


class Brief(Struct, frozen=True):
    lines: list[str]
    told: list[str]  # the keys of the news in it


def write_brief(
    memory: Memory, *, again: bool = False, missed: bool = False, earlier_failure: str = ""
) -> Brief:
    """`again` repeats recent news that a session has had. The rest tell of a gc just caught up."""
    with open_records(memory.environment, memory.project.main) as records:
        told = set() if again else records.told()
        work = records.last_work(memory.project.root)
        runs = {job: run for job in _JOB_NAMES if (run := records.last_run(job))}
    oldest = memory.environment.now - RECENT
    recent = {job: run for job, run in runs.items() if run.time > oldest}
    items = [
        *_wikis(memory),
        *(_left_off(memory, work) if work and work.time > oldest else ()),
        *_failures(recent, earlier_failure),
        *_cautions(memory),
        *_waiting(memory),
        *_collected(memory, told, missed),
        *_job_news(recent if again else runs, told),
        *_setup_problems(memory),
        *_unread(memory, told),
    ]
    memory.save_cache()
    return _fit(items)


def _fit(items: Sequence[Item]) -> Brief:
    """Every item's first line comes before any item's details. News left out is not lost."""
    room = MAX_CHARACTERS - len(_HEADING)
    kept: dict[tuple[int, int], str] = {}
    for depth in range(max((len(item.lines) for item in items), default=0)):
        for number, item in enumerate(items):
            if depth < len(item.lines) and (not depth or (number, 0) in kept):
                line = f"{'  ' * bool(depth)}- {shorten(item.lines[depth], MAX_LINE)}"
                if len(line) < room:
                    kept[number, depth] = line
                    room -= len(line) + 1
    lines = [kept[place] for place in sorted(kept)]
    keys = [key for number, item in enumerate(items) if (number, 0) in kept for key in item.keys]
    return Brief([_HEADING, *lines] if lines else [], keys)


def _wikis(memory: Memory) -> Iterator[Item]:
    places = []
    for store in memory.stores:
        if store.tier in (Tier.WIKI, Tier.VAULT):
            size = sum(len(entries(document)) for document in memory.select(ENTRY_KINDS, store))
            if size:
                name = memory.environment.display(store.root)
                places.append(f"{name} ({count(size, 'entry', 'entries')})")
    if places:
        yield Item([f"Wiki: {_some(places)}. `memlint recall WORDS` searches all memory."])


def _left_off(memory: Memory, work: Work) -> Iterator[Item]:
    files = _some([memory.environment.display(path) for path in reversed(work.files)])
    yield Item([f"Work left off on {work.time:%Y-%m-%d}, in {files}."])


def _failures(runs: dict[Job, JobRun], earlier_gc_failure: str) -> Iterator[Item]:
    for job, run in runs.items():
        if run.failure:
            yield Item([f"The last {_JOB_NAMES[job]} failed: {run.failure}"])
        elif job == "gc" and earlier_gc_failure:
            yield Item([f"gc has caught up, after a run that failed: {earlier_gc_failure}"])


def _cautions(memory: Memory) -> Iterator[Item]:
    if not (documents := memory.select(ENTRY_KINDS)):
        return
    from memlint.search.cautions import cautions

    found = cautions(memory, documents)
    for mark, advice in (
        ("contested", "Check before use; `memlint review` shows both sides"),
        ("stale", "Check before use, then run `memlint revalidate PATH`"),
    ):
        if places := [caution.place(memory) for caution in found if caution.mark == mark]:
            size = count(len(places), "entry is", "entries are")
            yield Item([f"{size} {mark}: {_some(places)}. {advice}."])


def _waiting(memory: Memory) -> Iterator[Item]:
    from memlint.hosts import empty_stores, pending_checkpoints

    display = memory.environment.display
    if checkpoints := [display(path) for path in pending_checkpoints(memory.project)]:
        size = count(len(checkpoints), "checkpoint is", "checkpoints are")
        advice = "Move what still matters into memory, then delete the file"
        yield Item([f"{size} pending: {_some(checkpoints)}. {advice}."])
    if empty := [f"{store.tier} {display(store.root)}" for store in empty_stores(memory)]:
        yield Item([f"Nothing has been saved yet to: {_some(empty)}."])


def _collected(memory: Memory, told: set[str], missed: bool) -> Iterator[Item]:
    environment = memory.environment
    if not journal_path(environment).exists():
        return
    with open_journal(environment) as journal:
        runs = [
            run
            for run in journal.runs(memory.project.main)
            if (run.command, run.state) == ("gc", "applied")
            and run.id not in told
            and environment.now - datetime.fromisoformat(run.time) < RECENT
        ]
        kinds = Counter(logged.action.kind for run in runs for logged in journal.actions(run))
    if runs:
        who = "gc, catching up on a session with no end on record," if missed else "gc"
        deeds = ", ".join(f"{number:,} {kind}" for kind, number in kinds.most_common())
        log = f"memlint log {runs[0].id}" if len(runs) == 1 else "memlint log"
        line = f"{who} made {count(kinds.total(), 'change')} ({deeds}). `{log}` gives the reasons."
        yield Item([line], [run.id for run in runs])


def _job_news(runs: dict[Job, JobRun], told: set[str]) -> Iterator[Item]:
    for job, run in runs.items():
        if run.news and (key := run.news_key(job)) not in told:
            yield Item(run.news, [key])


def _setup_problems(memory: Memory) -> Iterator[Item]:
    project = memory.project
    if any(c.hooks.guards or c.hooks.capture for c in (project.config, project.user_config)):
        from memlint.session.installation import setup_problems

        if problems := setup_problems(project):
            yield Item(problems[:3])


def _unread(memory: Memory, told: set[str]) -> Iterator[Item]:
    if notices := [notice for notice in memory.project.unread_notices if notice not in told][:3]:
        yield Item([f"{notice}." for notice in notices], notices)


def _some(names: Sequence[str]) -> str:
    """As many as fit in a line, and at least one."""
    length = 0
    for number, name in enumerate(names):
        length += len(name) + 2
        if number and length > _LIST_CHARACTERS:
            return f"{', '.join(names[:number])} and {len(names) - number:,} more"
    return ", ".join(names)
