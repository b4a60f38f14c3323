"""The ways to ask the read history about one memory."""

from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

from memlint.memory.memory import Memory
from memlint.memory.store import Store
from memlint.usage.calls import Use
from memlint.usage.history import history_path, open_history
from memlint.usage.ledger import Ledger
from memlint.usage.results import Audit, FileUse, Verdict
from memlint.usage.scan import scan
from memlint.usage.verdicts import Judge


def stored_audit(
    memory: Memory, folders: Sequence[Path] = (), since: datetime | None = None
) -> Audit:
    """Judge by the history as it stands. With `folders`, only transcripts under them count."""
    with open_history(memory.environment, guests=bool(folders)) as history:
        ledger = Ledger(memory, history, folders)
    return Judge(memory, ledger, since.timestamp() if since else 0).audit()


def current_audit(memory: Memory) -> Audit:
    """Read what is new in the hosts' transcripts, then judge. Use it through `memory.shared`."""
    memory.notices += scan(memory.environment, memory.plugins.transcript_readers())
    return stored_audit(memory)


def read_counts(memory: Memory) -> dict[Path, FileUse]:
    """Each judged file's use, with no scan. Empty until an audit or a session hook has run."""
    if not history_path(memory.environment).exists():
        return {}
    return {file.path: file for file in stored_audit(memory).files}


def last_reads(memory: Memory) -> dict[Store, datetime | None]:
    """When a session last took in any of a store's files. A store with no sessions is left out."""
    audit = memory.shared(current_audit)
    latest = {store: 0.0 for store, window in audit.store_windows.items() if window.sessions}
    for file in audit.files:
        store = file.document.store
        times = [o.time for o in file.occurrences if o.use not in (Use.WRITE, Use.SEARCH)]
        # Older hosts do not record what they load at the start.
        end = audit.store_windows[store].last
        if file.verdict is Verdict.ALWAYS_LOADED and end and not file.loads:
            times.append(end.timestamp())
        if times:
            latest[store] = max(latest[store], *times)
    return {
        store: datetime.fromtimestamp(time, UTC) if time else None for store, time in latest.items()
    }
