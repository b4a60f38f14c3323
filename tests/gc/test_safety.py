"""Nothing true is lost: not to a crash, a full disk or another writer."""

import errno
import json
import os
import shutil
import signal
import subprocess
import sys
from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from memlint.changes import files
from memlint.changes.journal import open_journal
from memlint.gc import collect_unattended
from memlint.plugins import Plugins
from tests.graphs import entity, gc, kinds, observations, page, records, relation, snapshot

LESSON = "Release builds need the vendored zlib because the system one lacks a symbol"
TEXTS = ["Uses Redis", "Timeout: 30s", "Uses Redis", "Timeout: 90s", LESSON]
FILES = {
    "memory.jsonl": entity("api", TEXTS) + entity("staging", ["The staging port is 8444"]),
    "wiki/index.md": "- [Staging](staging.md)\n",
    "wiki/staging.md": page("Staging", "The staging port is 8443."),
}
# Kills its own process just before the nth call that makes something durable.
DYING = """
import os, signal, sys
from memlint.changes.journal import Journal
from memlint.cli import run
from memlint.gc.collect import Collector

left = int(sys.argv[1])

def mortal(owner, name):
    original = getattr(owner, name)
    def call(*arguments):
        global left
        left -= 1
        if left < 0:
            os.kill(os.getpid(), signal.SIGKILL)
        return original(*arguments)
    setattr(owner, name, call)

for step in (Journal, "begin"), (os, "replace"), (Journal, "finish"), (Collector, "record"):
    mortal(*step)
sys.exit(run(["gc", "--apply"]))
"""


def everything_kept(workspace):
    """The texts that are in the graph or in the archive."""
    graph = records(workspace.path("memory.jsonl"))
    kept = {text for record in graph for text in record.get("observations", [])}
    with open_journal(workspace.environment) as journal:
        actions = [item.action for run in journal.runs() for item in journal.actions(run)]
    for removal in (removal for action in actions for removal in action.removed):
        stored = json.loads(removal.content)
        kept.update([stored] if isinstance(stored, str) else stored.get("observations", []))
    return kept


def start_over(workspace, contents):
    for folder in (workspace.environment.state_dir, workspace.path("wiki")):
        shutil.rmtree(folder, ignore_errors=True)
    workspace.write(contents)


@pytest.fixture
def finished(workspace, memlint):
    """The project after a run that nothing disturbed."""
    workspace.write(FILES)
    gc(memlint)
    after = snapshot(workspace.root)
    start_over(workspace, FILES)
    return after


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="needs SIGKILL")
def test_killed_at_every_step(workspace, memlint, finished):
    for step in count():
        start_over(workspace, FILES)
        command = [sys.executable, "-c", DYING, str(step)]
        done = subprocess.run(command, env=workspace.variables, capture_output=True)
        if done.returncode != -signal.SIGKILL:
            break
        assert everything_kept(workspace) >= set(TEXTS)
        gc(memlint)
        assert snapshot(workspace.root) == finished
    assert (done.returncode, step) == (0, 7), done.stderr


@pytest.mark.parametrize("room", range(4))
def test_a_disk_that_fills_up_at_any_file(workspace, memlint, finished, monkeypatch, room):
    calls, write = count(), files._write

    def fill(spare, data, *details):
        if next(calls) >= room:
            spare.write_bytes(data[:5])
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        write(spare, data, *details)

    with monkeypatch.context() as patch:
        patch.setattr(files, "_write", fill)
        done = memlint("gc", "--apply")
    assert (done.status, "No space left" in done.err) == (2, True)
    assert observations(workspace.path("memory.jsonl"))["api"] == TEXTS
    gc(memlint)
    assert snapshot(workspace.root) == finished


def test_with_no_room_for_the_journal_nothing_changes(workspace, spawn):
    resource = pytest.importorskip("resource")
    workspace.write(FILES)
    before = snapshot(workspace.root)
    limit = (resource.RLIMIT_FSIZE, (2000, 2000))
    done = spawn("memlint", "gc", "--apply", preexec_fn=lambda: resource.setrlimit(*limit))
    assert (done.status, "journal.sqlite" in done.err) == (2, True)
    assert snapshot(workspace.root) == before


@pytest.mark.parametrize("moment", range(4))
@pytest.mark.parametrize(
    ("name", "addition"), [("memory.jsonl", entity("late", ["z"])), ("wiki/index.md", "- late\n")]
)
def test_g21_another_writer_gets_in_between(
    workspace, memlint, finished, monkeypatch, moment, name, addition
):
    calls, write = count(), files._write

    def interrupt(*arguments):
        write(*arguments)
        if next(calls) == moment:
            with workspace.path(name).open("a") as file:
                file.write(addition)

    monkeypatch.setattr(files, "_write", interrupt)
    gc(memlint)
    after = snapshot(workspace.root)
    assert addition.encode() in after[name]
    assert after | {name: after[name].replace(addition.encode(), b"")} == finished


def test_an_unattended_run_does_not_redo_what_was_undone(workspace, memlint):
    workspace.write(FILES)
    before = snapshot(workspace.root)

    def end_session():
        return collect_unattended(workspace.project(), Plugins(workspace.environment), "s")

    assert set(kinds_of(end_session())) == {"contest", "promote", "duplicate", "superseded"}
    memlint("undo")
    assert (end_session().run, snapshot(workspace.root)) == (None, before)
    assert "duplicate" in kinds(gc(memlint)["actions"])


def kinds_of(outcome):
    return [action.kind for action in outcome.plan.actions]


SETTINGS = [f"Timeout: {seconds}s" for seconds in (10, 30, 90)]
STANDING = [
    "Uses Postgres",
    "Staging uses TLS",
    "Local dev does not use TLS",
    "Notes:",
    "语 \u2028",
]
REDIS = ["Uses Redis", "uses Redis.", "Uses Redis and Kafka"]
FORM = ["Host: a", "Host: b"]
DATED = [f"2026-0{month}-01: Port is 8{month}" for month in (1, 2, 3)]
texts = st.lists(
    st.sampled_from([*SETTINGS, *STANDING, *REDIS, *DATED, *FORM, LESSON]), max_size=12
)


@given(
    st.lists(st.tuples(st.sampled_from("ab"), texts), max_size=3), st.sampled_from(["\n", "\r\n"])
)
def test_nothing_is_lost_a_second_run_is_idle_and_undo_is_exact(workspace, memlint, graph, newline):
    lines = "".join(entity(name, held) + relation(name, "a") for name, held in graph)
    start_over(workspace, {"memory.jsonl": lines.replace("\n", newline), "wiki/index.md": ""})
    before = snapshot(workspace.root)
    report = gc(memlint)
    assert everything_kept(workspace) == {text for _, held in graph for text in held}
    after = snapshot(workspace.root)["memory.jsonl"].decode()
    for name, held in graph:
        left = "".join(line for line in after.split("\n") if f'"name":"{name}"' in line)
        true = [text for text in held if text in (*STANDING, LESSON, REDIS[-1])]
        true += ["Redis"] * any(text in REDIS for text in held)
        if sum(other == name for other, _ in graph) == 1:
            true += sorted(text for text in held if text in DATED)[-1:]
            true += [text for text in held if text in SETTINGS][-1:]
        assert all(text in left for text in true)
    assert gc(memlint)["actions"] == []
    if report["run"]:
        assert memlint("undo").status == 0
    assert snapshot(workspace.root) == before
