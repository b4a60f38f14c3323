"""The invariants of a change. docs/safety.md lists them."""

import os
import sqlite3
import stat

import pytest

from memlint import MemlintError
from memlint.changes import files
from memlint.changes.journal import journal_path
from memlint.changes.writer import apply
from memlint.model.plan import Action, Change, Plan, Step

FIXABLE = "---\ntitle: a: b\n---\n"
FIXED = '---\ntitle: "a: b"\n---\n'
STORE = {
    "~memory/MEMORY.md": "# Index\r\n- [A](a.md)\r\n- [B](b.md)\r\n",
    "~memory/a.md": "\ufeffNever force-push to main\r\n",
    "~memory/b.md": "B\n",
}


def move_note(memory):
    """A plan with every step: a new page, an index edit and a removal, listed out of order."""
    (store,) = (store for store in memory.stores if store.root.name == "memory")
    index, note = memory.document(store.root / "MEMORY.md"), memory.document(store.root / "a.md")
    if not note:
        return Plan()
    edit, pointer = index.cut(index.line(2))
    page = memory.project.root / "wiki/new/a.md"
    return Plan(
        (Action("move", note.path, "asked for", removed=(note.removal(), pointer)),),
        (
            Change(note.path, note.data, None, Step.REMOVE),
            index.change([edit], Step.INDEX),
            Change(page, None, note.data, Step.CREATE),
        ),
    )


def carry_out(workspace, planner=move_note):
    return apply(workspace.memory, planner, workspace.project(), "test")


def state(workspace):
    paths = [*workspace.path("~memory").rglob("*"), *workspace.root.rglob("*")]
    return {
        p: p.is_file() and (p.read_bytes(), p.stat().st_mode, p.stat().st_mtime_ns) for p in paths
    }


class Crash(BaseException):
    pass


def crash_at(monkeypatch, step):
    swap, done = files.swap, []

    def swap_or_crash(*arguments):
        if len(done) == step:
            raise Crash
        done.append(swap(*arguments))

    monkeypatch.setattr(files, "swap", swap_or_crash)


def test_undo_restores_bytes_modes_times_and_folders(workspace, memlint):
    workspace.write(STORE)
    workspace.path("~memory/a.md").chmod(0o600)
    before = state(workspace)
    run = carry_out(workspace).run
    assert "-- [A](a.md)" in memlint("log", run.id).out
    assert run.id in memlint("undo").out
    assert state(workspace) == before
    assert "already been undone" in memlint("undo", run.id).err


def test_undo_refuses_a_later_edit_and_restore_works_beside_it(workspace, memlint):
    workspace.write(STORE)
    run = carry_out(workspace).run
    workspace.write({"~memory/MEMORY.md": "# Index\r\n- [B](b.md)\r\n- [C](c.md)\r\n"})
    edited = state(workspace)
    done = memlint("undo")
    assert done.status == 2 and "MEMORY.md has been changed since" in done.err
    assert state(workspace) == edited
    for _twice in range(2):
        assert memlint("restore", f"{run.id}.1").status == 0
        assert workspace.path("~memory/a.md").read_bytes().decode() == STORE["~memory/a.md"]
        index = workspace.path("~memory/MEMORY.md").read_bytes().decode()
        assert index == STORE["~memory/MEMORY.md"] + "- [C](c.md)\r\n"


def test_restore_never_overwrites_a_new_file_of_the_old_name(workspace, memlint):
    workspace.write(STORE)
    run = carry_out(workspace).run
    workspace.write({"~memory/a.md": "Another note\n"})
    memlint("restore", f"{run.id}.1")
    assert workspace.path("~memory/a.md").read_text() == "Another note\n"
    assert b"force-push" in workspace.path("~memory/a-restored-1.md").read_bytes()


@pytest.mark.parametrize("step", range(3))
@pytest.mark.parametrize("then", ["run again", "undo"])
def test_a_crash_leaves_a_spare(workspace, memlint, monkeypatch, step, then):
    workspace.write(STORE)
    before = state(workspace)
    with monkeypatch.context() as patch, pytest.raises(Crash):
        crash_at(patch, step)
        carry_out(workspace)
    assert workspace.path("~memory/a.md").exists()
    if then == "undo":
        assert memlint("undo").status == 0 and state(workspace) == before
    else:
        assert carry_out(workspace).run is None
        assert b"force-push" in workspace.path("wiki/new/a.md").read_bytes()
        assert not workspace.path("~memory/a.md").exists()


@pytest.mark.parametrize("moment", ["after the read", "before the rename"])
def test_another_writers_line_survives(workspace, monkeypatch, moment):
    workspace.write(STORE)
    index, late = workspace.path("~memory/MEMORY.md"), [b"- [Late](late.md)\r\n"]

    def get_in_between():
        with index.open("ab") as file:
            file.write(late.pop() if late else b"")

    def planner(memory):
        if moment == "after the read":
            get_in_between()
        document = memory.document(index)
        return Plan((), (document.change([document.append("- [New](new.md)\n")]),))

    monkeypatch.setattr(os, "fsync", lambda _descriptor: get_in_between())
    carry_out(workspace, planner)
    assert index.read_bytes().endswith(b"- [Late](late.md)\r\n- [New](new.md)\r\n")


def test_a_fix_keeps_the_notes_age(workspace, memlint):
    workspace.write({"wiki/a.md": FIXABLE})
    os.utime(workspace.path("wiki/a.md"), (1e9, 1e9))
    assert memlint("check", "--fix").status == 0
    assert workspace.path("wiki/a.md").read_text() == FIXED
    assert workspace.path("wiki/a.md").stat().st_mtime == 1e9


@pytest.mark.parametrize("way", ["file link", "folder link", "wiki.paths", "vault.path", "import"])
def test_a_repository_cannot_send_a_write_outside_itself(workspace, memlint, way):
    workspace.write({"~/other/a.md": FIXABLE})
    workspace.commit({"CLAUDE.md": "@~/other/a.md\n" if way == "import" else "Be brief.\n"})
    if way == "file link":
        workspace.path("wiki").mkdir()
        workspace.path("wiki/a.md").symlink_to(workspace.path("~/other/a.md"))
    elif way == "folder link":
        workspace.path("wiki").symlink_to(workspace.path("~/other"))
    elif way != "import":
        place = "['~/other']" if way == "wiki.paths" else "'~/other'"
        workspace.write({"memlint.toml": f"{way} = {place}"})
    for paths in ([], ["."], ["wiki/a.md"]):
        memlint("check", "--fix", "--unsafe-fixes", *paths)
        assert workspace.path("~/other/a.md").read_text() == FIXABLE
    memlint("check", "--fix", workspace.path("~/other"))
    assert workspace.path("~/other/a.md").read_text() == FIXED


def test_a_repository_cannot_write_into_git(workspace):
    workspace.commit({"wiki/a.md": "A\n"})
    hook = Change(workspace.path(".git/hooks/pre-commit"), None, b"")
    with pytest.raises(MemlintError, match=r"\.git folder"):
        carry_out(workspace, lambda _memory: Plan((), (hook,)))


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX modes")
def test_our_state_is_private(workspace, memlint):
    workspace.write({"wiki/a.md": FIXABLE})
    memlint("check", "--fix")
    folders = workspace.environment.state_dir, workspace.environment.cache_dir
    paths = [path for folder in folders for path in (folder, *folder.rglob("*"))]
    assert len(paths) > 4 and not any(stat.S_IMODE(path.stat().st_mode) & 0o077 for path in paths)


def test_a_journal_from_a_later_release_is_left_alone(workspace, memlint):
    workspace.write({"wiki/a.md": FIXABLE})
    memlint("log")
    database = sqlite3.connect(journal_path(workspace.environment))
    database.execute("PRAGMA user_version = 99")
    database.close()
    assert "upgrade memlint" in memlint("check", "--fix").err
    assert workspace.path("wiki/a.md").read_text() == FIXABLE
