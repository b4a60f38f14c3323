import os
import sys
from datetime import datetime
from types import SimpleNamespace

import pytest

from memlint import Memory, Plugins, hookimpl
from memlint.freshness import Reading, Signal, Verdict, freshness, spread

# Stands in for systemd, which a test machine may lack; it answers as `systemctl show` does.
SYSTEMCTL = """#!/bin/sh
shift 4
for unit; do
  case $unit in
    api.service) printf 'LoadState=loaded\\nActiveState=active\\n\\n' ;;
    mail.service) printf 'LoadState=loaded\\nActiveState=failed\\n\\n' ;;
    *) printf 'LoadState=not-found\\nActiveState=inactive\\n\\n' ;;
  esac
done
"""


def note(kind, updated, body="Text"):
    return f"---\ntype: {kind}\nupdated: {updated}\n---\n{body}\n"


def with_signals(workspace, *signals):
    pack = SimpleNamespace(memlint_freshness_signals=hookimpl(lambda: signals))
    return Memory(workspace.project(), Plugins(packs={"signals": pack}))


def test_scores_halve_with_each_half_life(workspace):
    days = ["2026-06-01", "2026-05-02", "2026-04-20", "2026-04-02"]
    workspace.write({f"~memory/{n}.md": note("project", day) for n, day in enumerate(days)})
    notes = freshness(workspace.memory())
    assert [round(note.score, 2) for note in notes] == [1, 0.5, 0.38, 0.25]
    assert spread(notes) == {"fresh": 2, "aging": 1, "corroborated": 0, "stale": 1, "undated": 0}


def test_a_note_with_no_date_goes_by_its_file_unless_that_is_a_clones(workspace):
    workspace.commit({"wiki/tracked.md": "A\n", "wiki/edited.md": "B\n"}, date="2026-03-01")
    workspace.write({"wiki/edited.md": "C\n", "~memory/own.md": note("project", "2062-01-01")})
    moment = datetime(2026, 5, 1, 12).timestamp()
    for name in ("wiki/tracked.md", "wiki/edited.md", "~memory/own.md"):
        os.utime(workspace.path(name), (moment, moment))
    found = {n.document.path.stem: f"{n.basis} {n.since}" for n in freshness(workspace.memory())}
    assert found == {
        "tracked": "committed 2026-03-01",
        "edited": "written 2026-05-01",
        "own": "written 2026-05-01",
    }


def test_a_shallow_clone_dates_nothing(workspace):
    workspace.commit({"wiki/a.md": "A\n"})
    workspace.commit({"b": "B\n"}, date="2026-05-01")
    workspace.write({".git/shallow": workspace.git("rev-parse", "HEAD")})
    assert [note.verdict for note in freshness(workspace.memory())] == [Verdict.UNDATED]


@pytest.mark.parametrize(("signals", "verdict"), [(1, Verdict.STALE), (2, Verdict.CORROBORATED)])
def test_a_plugins_signals_count(workspace, signals, verdict):
    workspace.write({"~memory/a.md": note("project", "2026-01-01")})
    ticket = Signal("ticket", lambda memory, notes: [Reading(True, "it is open") for _ in notes])
    (found,) = freshness(with_signals(workspace, *[ticket] * signals))
    assert found.verdict is verdict and not found.alarming
    assert "it is open" in found.explanation


def test_a_broken_signal_is_named_and_the_score_stands(workspace):
    workspace.write({"~memory/a.md": note("project", "2026-01-01")})
    memory = with_signals(workspace, Signal("short", lambda memory, notes: []))
    assert freshness(memory)[0].alarming
    assert "freshness signal short failed" in memory.plugins.failures[0]


@pytest.mark.skipif(sys.platform == "win32", reason="systemd")
@pytest.mark.parametrize(
    ("body", "readings"),
    [
        ("It runs as `api.service`.", [Reading(True, "`api.service` is running")]),
        ("Run `systemctl --user restart api`.", [Reading(True, "`api.service` is running")]),
        ("`api.service` calls `mail.service`.", [Reading(False, "`mail.service` is failed")]),
        ("It runs as `old.service`.", [Reading(False, "`old.service` is not defined")]),
        ("See `user.service.ts` and `self.service()`.", []),
    ],
)
def test_named_services(workspace, monkeypatch, body, readings):
    workspace.write({"~/bin/systemctl": SYSTEMCTL, "~memory/a.md": note("project", 2025, body)})
    workspace.path("~/bin/systemctl").chmod(0o755)
    monkeypatch.setenv("PATH", f"{workspace.path('~/bin')}{os.pathsep}{os.environ['PATH']}")
    assert list(freshness(workspace.memory())[0].readings) == readings
