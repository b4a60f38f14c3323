"""What earlier runs did, and what the user took back. The journal is the only record of it."""

import os
from collections import defaultdict
from pathlib import Path

from memlint.changes.journal import Journal, Run, journal_path, open_journal
from memlint.gc.observations import observation_key
from memlint.memory.memory import Memory
from memlint.model.plan import Action

_Keys = defaultdict[str, set[bytes]]  # by the real path of a file


class History:
    """Get it with `memory.shared(History)`."""

    def __init__(self, memory: Memory) -> None:
        self.promotions: list[tuple[Run, Action]] = []
        self._restored: _Keys = defaultdict(set)
        self._undone: _Keys = defaultdict(set)
        self._contests: _Keys = defaultdict(set)
        if journal_path(memory.environment).exists():
            with open_journal(memory.environment) as journal:
                for run in journal.runs():
                    self._read(journal, run)

    def restored(self, path: Path) -> frozenset[bytes]:
        """Observations that someone brought back one by one."""
        return frozenset(self._restored[os.path.realpath(path)])

    def undone(self, path: Path) -> frozenset[bytes]:
        """Observations that a gc removed from this file, or held against it, and was undone."""
        return frozenset(self._undone[os.path.realpath(path)])

    def contests(self, page: Path) -> frozenset[bytes]:
        """Observations that have contested this page once already."""
        return frozenset(self._contests[os.path.realpath(page)])

    def _read(self, journal: Journal, run: Run) -> None:
        if run.command == "restore" and run.state == "applied":
            _file(self._restored, _carried_out(journal, run))
        elif run.command in ("gc", "review"):
            self.promotions += ((run, a) for a in _carried_out(journal, run, "promote"))
            if run.state == "undone":
                _file(self._undone, _carried_out(journal, run))
            else:
                _file(self._contests, _carried_out(journal, run, "contest"))


def key_of(action: Action) -> bytes:
    return observation_key(action.entity or "", action.text)


def _carried_out(journal: Journal, run: Run, kind: str | None = None) -> list[Action]:
    actions = [logged.action for logged in journal.actions(run, kind)]
    if not actions or run.state != "stopped":
        return actions
    written = {str(write.path) for write in journal.writes(run) if write.written}
    return [action for action in actions if os.path.realpath(action.path) in written]


def _file(keys: _Keys, actions: list[Action]) -> None:
    real = {path: os.path.realpath(path) for path in {action.path for action in actions}}
    for action in actions:
        keys[real[action.path]].add(key_of(action))
