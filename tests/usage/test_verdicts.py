from datetime import UTC, datetime

import pytest

from memlint.usage import last_reads


def may(day):
    return datetime(2026, 5, day, tzinfo=UTC)


def test_the_window_is_what_the_transcripts_cover(store, write, session, audit, memlint):
    session(day="2026-05-19").read(store / "a.md")
    session("s2", day="2026-05-31")
    write({"~memory/new.md": "Text\n"}, at=may(31))
    report = audit("--since", "90d")
    assert (report["window"]["days"], report["window"]["sessions"]) == (12, 2)
    assert report.column("verdict") == {
        "MEMORY.md": "always-loaded",
        "a.md": "read",
        "b.md": "never-read",
        "c.md": "never-read",
        "new.md": "too-new",
    }
    assert "2 sessions over 12 days" in memlint("audit", "--since", "90d").out


def test_with_no_transcripts_nothing_is_unread(store, session, audit, memlint):
    session(cwd="/another/project")
    report = audit()
    assert set(report.column("verdict").values()) == {"no-data", "always-loaded"}
    assert report["window"]["first"] is None
    text = memlint("audit").out
    assert "No data" in text and "1 session of other projects" in text and "never" not in text


@pytest.mark.parametrize("since", ["2026-05-15", "14d", "2w", "14"])
def test_since_narrows_the_evidence(since, store, session, audit):
    session(day="2026-05-01").read(store / "a.md")
    session("s2", day="2026-05-25").read(store / "b.md")
    report = audit("--since", since)
    assert (report["window"]["sessions"], report.column("reads")) == (1, {"b.md": 1})


@pytest.mark.parametrize(("day", "verdict"), [(1, "never-read"), (3, "too-new")])
def test_a_late_note_is_judged_after_thirty_days(day, verdict, store, write, session, audit):
    session(day="2026-04-01")
    for number in range(5):
        session(f"later{number}", day="2026-05-31")
    write({"~memory/late.md": "Text\n"}, at=may(day))
    assert audit().column("verdict")["late.md"] == verdict


def test_a_fresh_copy_is_dated_by_git_and_by_loaded_indexes(session, audit, workspace):
    workspace.commit({"wiki/page.md": "Text\n"})
    workspace.write({"~memory/MEMORY.md": "", "~memory/old.md": "x", "~memory/new.md": "x"})
    index = {"path": str(workspace.path("~memory/MEMORY.md")), "content": "- [Old](old.md)"}
    session().record("attachment", attachment={"type": "instructions", "files": [index]})
    verdicts = audit().column("verdict")
    assert verdicts["page.md"] == verdicts["old.md"] == "never-read"
    assert verdicts["new.md"] == "too-new"


def test_a_glob_read_only_what_was_there(store, write, session, audit):
    session().run(f"cat {store}/*.md")
    write({"~memory/new.md": "Text\n"}, at=may(30))
    assert set(audit().column("reads")) == {"MEMORY.md", "a.md", "b.md", "c.md"}


def test_what_a_host_loads_unseen_is_never_called_unread(write, session, audit):
    write({"CLAUDE.md": "@docs/style.md\n", "docs/style.md": "x", ".claude/rules/all.md": "x"})
    write({".cursor/rules/ui.mdc": "x", ".claude/rules/src.md": "---\npaths: src/**\n---\n"})
    session()
    assert audit().column("verdict") == {
        **dict.fromkeys(["CLAUDE.md", "style.md", "all.md"], "always-loaded"),
        **dict.fromkeys(["ui.mdc", "src.md"], "no-data"),
    }


def test_a_subagents_notes_are_cold_only_once_it_has_run(write, session, audit):
    write({".claude/agent-memory/critic/MEMORY.md": "", ".claude/agent-memory/critic/a.md": "x"})
    first = session()
    assert audit().column("filing") == {}
    first.call("Agent", subagent_type="critic")
    assert list(audit().column("filing")) == ["a.md"]


def test_last_reads_tell_never_from_no_data(store, write, session, workspace):
    write({"wiki/page.md": "Text\n"})
    assert last_reads(workspace.memory()) == {}
    end = session().read(store / "a.md").time
    times = {store.tier: time for store, time in last_reads(workspace.memory()).items()}
    assert times == {"wiki": None, "auto-memory": end}
