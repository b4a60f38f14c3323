import json
import re

import pytest

from memlint.session import jobs
from memlint.state.sessions import last_run

REPEATS = {
    "type": "entity",
    "name": "api",
    "entityType": "note",
    "observations": ["Uses Redis"] * 2,
}
GRAPH = json.dumps(REPEATS) + "\n"
STALE = "---\ntype: project\nupdated: 2026-01-01\n---\nThe billing migration is half done.\n"


def observations(workspace):
    return json.loads(workspace.path("memory.jsonl").read_text())["observations"]


def test_with_nothing_to_say_it_says_nothing(workspace, send, memlint, transcript):
    workspace.commit({"CLAUDE.md": "Be brief.\n"})
    for session in ("s1", "s2"):
        assert send("SessionStart", session) is None
        send("SessionEnd", session, transcript_path=transcript(session))
    assert memlint("brief") == (0, "", "")
    assert workspace.git("status", "--porcelain", "--ignored") == ""


def test_it_names_the_wiki_and_what_is_in_doubt_or_empty(workspace, hear):
    workspace.write(
        {
            "wiki/port.md": "---\nstatus: contested\n---\nThe port is 80.\n",
            "wiki/retries.md": "---\nlast-validated: 2026-01-01\n---\nRetry twice.\n",
            "wiki/cents.md": "---\nlast-validated: 2026-05-30\n---\nMoney is in cents.\n",
            "memory.jsonl": "",
        }
    )
    told = hear("SessionStart")
    assert "Wiki: wiki (3 entries)" in told
    assert "1 entry is contested: wiki/port.md." in told
    assert "1 entry is stale: wiki/retries.md." in told
    assert "Nothing has been saved yet to: graph memory.jsonl." in told


def test_the_next_session_learns_where_work_left_off_and_what_gc_did(
    workspace, send, hear, memlint, transcript
):
    workspace.write({"memory.jsonl": GRAPH})
    send("SessionEnd", transcript_path=transcript("s1", "src/app.py", "~/elsewhere.txt"))
    assert observations(workspace) == ["Uses Redis"]
    told = hear("SessionStart", "s2")
    assert "Work left off on 2026-06-01, in src/app.py." in told
    assert "gc made 1 change (1 duplicate)" in told

    send("SessionEnd", "s2", transcript_path=transcript("s2"))
    later = hear("SessionStart", "s3")
    assert "src/app.py" in later
    assert "gc made" not in later
    assert "gc made" in memlint("brief").out


def test_a_missed_end_is_caught_up_at_the_next_start(workspace, hear, transcript):
    hear("SessionStart", transcript_path=transcript("s1", "src/app.py"))
    workspace.write({"memory.jsonl": GRAPH})
    told = hear("SessionStart", "s2")
    assert observations(workspace) == ["Uses Redis"]
    assert "no end on record" in told
    assert "src/app.py" in told


def test_a_failed_gc_is_shown_until_it_is_caught_up(workspace, send, hear):
    workspace.write({"memory.jsonl": GRAPH})
    workspace.path("memory.jsonl").chmod(0o444)
    send("SessionEnd")
    assert re.search("The last gc failed: .*read-only", hear("SessionStart", "s2"))
    workspace.path("memory.jsonl").chmod(0o644)
    assert "gc has caught up" in hear("SessionStart", "s3")
    assert observations(workspace) == ["Uses Redis"]
    assert "failed" not in hear("SessionStart", "s4")


def test_a_damaged_graph_is_left_alone_and_named(workspace, send, hear):
    workspace.write({"memory.jsonl": GRAPH + '{"type":"ent'})
    send("SessionEnd")
    assert workspace.path("memory.jsonl").read_text().startswith(GRAPH)
    assert "gc left memory.jsonl alone" in hear("SessionStart", "s2")


def test_the_weekly_lint_runs_when_due_and_only_its_news_is_told(workspace, hear):
    workspace.write({"CLAUDE.md": "See [the old](old.md).\n"})
    assert hear("SessionStart") == ""
    told = hear("SessionStart")
    assert "1 new finding, of 1 in all" in told
    assert "old.md" in workspace.path(re.search("Report: (.*)", told)[1]).read_text()

    workspace.write({"CLAUDE.md": "See [the old](old.md).\n\nSee [the new](docs/new.md).\n"})
    for workspace.today in ("2026-06-07", "2026-06-07", "2026-06-08"):
        assert hear("SessionStart") == ""
    told = hear("SessionStart")
    assert "1 new finding, of 2 in all" in told
    assert "new.md" in told
    assert "old.md" not in told
    assert last_run(workspace.environment, workspace.root, "lint").time.day == 8


def test_news_that_no_session_heard_outlives_the_next_weekly_lint(workspace, hear):
    workspace.write({"CLAUDE.md": "See [the old](old.md).\n"})
    for workspace.today in ("2026-06-01", "2026-06-08"):
        hear("Notification")  # sets the clock
        assert jobs.main(["lint", str(workspace.root)]) is None
    assert "1 new finding, of 1 in all" in hear("SessionStart")


@pytest.mark.parametrize("width", [5, 200])
def test_it_stays_under_two_thousand_characters(workspace, send, hear, transcript, width):
    names = [f"{'n' * width}{number}.md" for number in range(40)]
    contested = "---\nstatus: contested\n---\nSee [it](a/gone.md).\n"
    workspace.write({f"~memory/{name}": STALE for name in names} | {"memory.jsonl": GRAPH})
    workspace.write({f"wiki/{name}": contested for name in names})
    hear("SessionStart")
    send("SessionEnd", transcript_path=transcript("s1", *names))
    told = hear("SessionStart", "s2")
    assert len(told) < 2000
    assert all(part in told for part in ("40 entries are stale", "contested", "Report:", "gc made"))


def test_broken_settings_are_shown_and_gc_catches_up_once_they_are_mended(workspace, send, hear):
    workspace.write({"memlint.toml": "[hooks]\ncaptur = true\n", "memory.jsonl": GRAPH})
    assert "did you mean `hooks.capture`" in send("SessionStart")["systemMessage"]
    send("SessionEnd")
    workspace.write({"memlint.toml": ""})
    assert "gc has caught up" in hear("SessionStart", "s2")
    assert observations(workspace) == ["Uses Redis"]


def test_a_hook_that_is_on_but_not_wired_is_pointed_out(workspace, memlint, hear):
    memlint("install")
    workspace.write({"memlint.toml": "[hooks]\ncapture = true\n"})
    assert "run `memlint install` again" in hear("SessionStart")
    memlint("install")
    assert hear("SessionStart") == ""
