import json
import os
from datetime import datetime

import pytest

from memlint.state.sessions import JobRun, open_records

PROJECT = {
    "CLAUDE.md": "<!-- not loaded -->\nSee the wiki, and @docs/style.md\n",
    "AGENTS.md": "Run the tests.\n",
    "docs/style.md": "a" * 400,
    "wiki/cache.md": "Keys carry the tenant id.\n",
    "memory.jsonl": "",
    ".claude/skills/ship/SKILL.md": "---\nname: ship\ndescription: Ship a build\n---\n",
    "~memory/MEMORY.md": "- [Money](money.md)\n",
    "~memory/money.md": "Amounts are integer cents.\n",
    "~/.claude/memory-staging/project/a.md": "Refunds keep the rate.\n",
}


@pytest.fixture
def status(memlint):
    def call():
        report = memlint("status", "--output-format", "json").json
        return report | {"tiers": {tier["tier"]: tier for tier in report["tiers"]}}

    return call


def record_read(workspace, name):
    call = {"type": "tool_use", "id": "t1", "name": "Read"}
    record = {
        "type": "assistant",
        "sessionId": "s1",
        "cwd": str(workspace.root),
        "timestamp": "2026-05-29T12:00:00Z",
        "message": {"content": [call | {"input": {"file_path": str(workspace.path(name))}}]},
    }
    workspace.write({"~memory/../s1.jsonl": json.dumps(record) + "\n"})


def test_what_a_session_starts_with_file_by_file(workspace, status):
    workspace.write(PROJECT)
    report = status()
    startup = report["startup"]
    assert [(os.path.basename(f["path"]), f["tokens"]) for f in startup["files"]] == [
        ("CLAUDE.md", 8),
        ("style.md", 100),
        ("MEMORY.md", 5),
    ]
    assert startup["listing"] == {"entries": 1, "tokens": 6}
    assert startup["tokens"] == sum(t["startup_tokens"] for t in report["tiers"].values()) == 119
    assert [file["tokens"] for file in startup["codex_files"]] == [4]
    assert report["absent_tiers"] == ["vault"]


def test_a_tier_is_silent_only_if_sessions_ran(workspace, status):
    workspace.write(PROJECT)
    assert not status()["tiers"]["wiki"]["silent"]
    record_read(workspace, "~memory/money.md")
    tiers = status()["tiers"]
    assert (tiers["wiki"]["silent"], tiers["auto-memory"]["silent"]) == (True, False)
    assert tiers["auto-memory"]["last_read"].startswith("2026-05-")
    assert (tiers["graph"]["empty"], tiers["graph"]["silent"]) == (True, False)


def test_the_table_and_what_needs_attention(workspace, memlint):
    workspace.write(PROJECT)
    record_read(workspace, "~memory/money.md")
    written = datetime(2026, 5, 22, 12).timestamp()
    os.utime(workspace.path("wiki/cache.md"), (written, written))
    with open_records(workspace.environment, workspace.root) as records:
        records.set_last_run("lint", JobRun(workspace.environment.now))
    lines = [" ".join(line.split()) for line in memlint("status").out.splitlines()]
    assert "wiki 1 entry - 10 days ago never today wiki" in lines
    assert "100 docs/style.md imported by CLAUDE.md" in lines
    problems = lines[lines.index("Needs attention:") + 1 :]
    assert {line.split()[0] for line in problems} == {"silent", "empty", "pending"}


def test_a_project_with_no_memory_is_told_where_it_will_go(workspace, memlint):
    done = memlint("status")
    assert done.status == 0
    assert workspace.environment.display(workspace.path("~memory")) in done.out


def test_init_offers_the_import_and_adds_it_when_asked(workspace, memlint):
    workspace.write({"AGENTS.md": "Run the tests.\r\n"})
    assert "--import-wiki" in memlint("init").out
    assert workspace.path("AGENTS.md").read_bytes() == b"Run the tests.\r\n"
    memlint("init", "--import-wiki")
    assert workspace.path("AGENTS.md").read_bytes().endswith(b"wiki: @wiki/index.md\r\n")
    assert not workspace.path("CLAUDE.md").exists()  # it would switch AGENTS.md off
    assert "already set up" in memlint("init", "--import-wiki").out
    assert memlint("check", "--fail-on", "warning").status == 0


@pytest.mark.parametrize(
    ("files", "name", "ending"),
    [
        ({}, "CLAUDE.md", "@wiki/index.md\n"),
        ({".claude/CLAUDE.md": "Test.", "wiki.md": "A."}, ".claude/CLAUDE.md", "@../wiki.md\n"),
        ({"wiki/cache.md": "A."}, "CLAUDE.md", "`wiki/`\n"),
    ],
)
def test_the_import_leads_to_the_wiki(workspace, memlint, files, name, ending):
    workspace.write(files)
    memlint("init", "--import-wiki")
    assert workspace.path(name).read_text().endswith(ending)


def test_a_cut_index_needs_attention(workspace, memlint):
    workspace.write({"~memory/MEMORY.md": "- A rule\n" * 201})
    assert "MEMORY.md: its end never loads" in memlint("status").out.split("Needs attention:")[1]
