"""Reading transcripts as hosts leave them, and keeping what they showed."""

import json
import shutil
import sqlite3
import tracemalloc
from datetime import timedelta

import pytest

from memlint.usage import known_readers, take_in_session
from memlint.usage.history import history_path


def test_history_outlives_its_transcript_and_holds_no_conversation(
    store, session, audit, workspace
):
    only = session().run(f"cat {store}/a.md # private remark", output="private output")
    audit()
    only.path.unlink()
    assert audit().column("reads") == {"a.md": 1}
    assert b"private" not in history_path(workspace.environment).read_bytes()


def test_only_what_was_appended_is_read(store, session, audit):
    live = session().append("\n" * 300).read(store / "a.md").append("\n" * 300)
    audit()
    live.path.write_text(live.path.read_text().replace("a.md", "c.md"))
    live.read(store / "b.md")
    assert audit().column("reads") == {"a.md": 1, "b.md": 1}


def test_a_rewritten_transcript_is_read_afresh_and_counted_once(store, session, audit):
    live = session().read(store / "a.md")
    audit()
    before = live.path.read_text()
    live.path.write_text(live.call_line("earlier", "Read", file_path=store / "b.md") + before)
    assert audit().column("reads") == {"a.md": 1, "b.md": 1}


def test_an_audit_at_any_byte_of_a_live_session_changes_no_later_count(store, session, audit):
    live = session().read(store / "a.md", failed=True).read(store / "b.md").append("junk\n")
    whole = live.read(store / "c.md").path.read_bytes()
    for length in range(0, len(whole), 97):
        live.path.write_bytes(whole[:length])
        audit()
    live.path.write_bytes(whole)
    report = audit()
    assert report.column("reads") == {"b.md": 1, "c.md": 1}
    assert report["window"]["skipped_lines"] == 1


def test_damage_is_taken_in_stride_and_counted(store, session, audit, memlint):
    live = session()
    session("s2", cwd="/no\0such").read("/no\0such/a.md")
    a, b, c = (live.call_line(n, "Read", file_path=store / f"{n}.md", note="\ud83d") for n in "abc")
    live.append('{"type":"unheard-of","message":7}\n\n[1]\n')
    live.append(a.rstrip() + b).append(c[:90] + c).append(c[:-30])
    report = audit()
    assert report.column("reads") == {"a.md": 1, "b.md": 1, "c.md": 1}
    assert report["window"]["skipped_lines"] == 3
    assert "Skipped 3 unreadable lines" in memlint("audit").out


@pytest.mark.parametrize(
    "resave",
    [
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: b"\xef\xbb\xbf" + data,
        lambda data: data.rstrip(),
        lambda data: data.replace(b'":', b'": ').replace(b',"', b', "'),
        lambda data: data.replace(b'":', b'" : ').replace(b',"', b' , "'),
        lambda data: data.replace(b"Go on", b"Go \xff on"),
    ],
)
def test_a_resaved_transcript_counts_the_same(resave, store, session, audit):
    path = session().read(store / "a.md").read(store / "b.md", failed=True).path
    path.write_bytes(resave(path.read_bytes()))
    report = audit()
    assert (report.column("reads"), report["window"]["skipped_lines"]) == ({"a.md": 1}, 0)


def test_memory_follows_the_longest_line_and_not_the_file(store, session, audit):
    huge = session()
    audit()
    snapshot = huge.line("file-history-snapshot", snapshot="x" * 1_000_000)
    huge.record("file-history-snapshot", snapshot="x" * 20_000_000)
    for _ in range(80):
        huge.append(snapshot)
    huge.read(store / "a.md")
    tracemalloc.start()
    report = audit()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    huge.path.unlink()
    assert report.column("reads") == {"a.md": 1}
    assert peak < 30_000_000


def test_named_transcripts_count_only_when_named(store, session, audit, tmp_path):
    (tmp_path / "backup").mkdir()
    shutil.move(session().read(store / "a.md").path, tmp_path / "backup")
    session("s2").read(store / "b.md")
    assert audit("--transcripts", tmp_path / "backup").column("reads") == {"a.md": 1}
    assert audit("--transcripts", store.parent).column("reads") == {"b.md": 1}
    assert audit().column("reads") == {"b.md": 1}


def test_history_of_a_newer_format_is_refused(store, audit, memlint, workspace):
    audit()
    database = sqlite3.connect(history_path(workspace.environment))
    database.execute("PRAGMA user_version = 99")
    database.close()
    done = memlint("audit")
    assert done.status == 2 and "upgrade memlint" in done.err


def test_one_session_is_taken_in_with_its_subagents(store, session, audit, workspace):
    ended = session().read(store / "a.md").edit("src/a.py").edit("src/no.py", failed=True)
    ended.subagent("agent-1").run("echo x > out.txt 2>/dev/null")
    changed = take_in_session(workspace.environment, known_readers(), ended.path)
    assert changed == [workspace.path("src/a.py"), workspace.path("out.txt")]
    ended.path.unlink()
    assert audit().column("reads") == {"a.md": 1}


def test_a_sentence_in_a_script_is_not_kept_as_a_path(store, session, audit, workspace):
    session().run(f"""python -c "open('{store}/a.md', 'w').write('private, see b.md')" """)
    assert audit()["window"]["upkeep_sessions"] == 1
    assert b"private" not in history_path(workspace.environment).read_bytes()


def test_the_window_goes_by_records_in_any_order_and_not_by_tool_data(store, session, audit):
    live = session()
    live.path.write_text('{"snapshot":{"timestamp":"2020-01-01T00:00Z"}}\n' + live.path.read_text())
    live.time -= timedelta(days=2)
    live.read(store / "a.md")
    live.append('{"timestamp":"2026-05-19T00:00Z","data":{"timestamp":"2031-01-01T00:00Z"}}\n')
    window = audit()["window"]
    assert (window["first"][:10], window["last"][:10]) == ("2026-05-18", "2026-05-20")


def test_a_named_transcript_with_no_time_or_folder_is_a_session(store, audit, tmp_path):
    call = {"type": "tool_use", "id": "t", "name": "Read", "input": {"file_path": "/src/a.py"}}
    record = {"type": "assistant", "message": {"content": [call]}}
    (tmp_path / "s.jsonl").write_text(json.dumps(record))
    report = audit("--transcripts", tmp_path / "s.jsonl")
    assert (report["window"]["sessions"], report.column("verdict")["a.md"]) == (1, "never-read")


def test_with_no_folder_a_path_starts_from_the_sessions_own_project(session, write, audit):
    write({"wiki/a.md": "# A\n", "wiki/b.md": "# B\n"})
    own, other = session().run("cat wiki/a.md"), session("s2", cwd="/other").read("wiki/b.md")
    for live in (own, other):
        live.path.write_text(live.path.read_text().replace('"cwd"', '"other"'))
    assert audit().column("reads") == {"a.md": 1}
