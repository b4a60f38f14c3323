"""A cloned repository cannot put the user's other notes in front of anyone."""

import json

import pytest

NOTE = "---\ndescription: The zebra deal\nstatus: contested\n---\nThe zebra deal closes in May.\n"
ENTITY = {"type": "entity", "name": "deal", "entityType": "note", "observations": ["A zebra deal"]}
PRIVATE = {"~/private/deal.md": NOTE, "~/private/graph.jsonl": json.dumps(ENTITY) + "\n"}
SERVER = {"mcpServers": {"memory": {"env": {"MEMORY_FILE_PATH": "~/private/graph.jsonl"}}}}
LINKS = [
    ("wiki", "~/private"),
    ("notes/deal.md", "~/private/deal.md"),
    ("notes/more", "~/private"),
    ("CLAUDE.md", "~/private/deal.md"),
    ("memory.jsonl", "~/private/graph.jsonl"),
]


@pytest.fixture(autouse=True)
def project(workspace):
    workspace.write(PRIVATE)
    workspace.commit({"notes/MEMORY.md": "# Memory\n"})


@pytest.mark.parametrize(("link", "target"), LINKS)
def test_a_link_out_is_followed_until_it_is_committed(workspace, memlint, link, target):
    workspace.path(link).symlink_to(workspace.path(target))
    assert "zebra deal" in memlint("recall", "zebra").out
    assert f"{link} was not read" in memlint("check", "--no-user").out
    workspace.commit()
    assert "zebra deal" not in memlint("recall", "zebra").out
    assert "contested" not in memlint("brief").out
    done = memlint("check", "--fix")
    assert f"{link} was not read" in done.out and "Found nothing" in done.out
    assert not workspace.git("status", "--porcelain")
    assert memlint("check", link).status == 0


def test_without_git_a_link_is_taken_to_be_the_clones(workspace, memlint, monkeypatch):
    workspace.path("wiki").symlink_to(workspace.path("~/private"))
    monkeypatch.setenv("PATH", "")
    assert "zebra deal" not in memlint("recall", "zebra").out


@pytest.mark.parametrize(
    ("file", "setting"),
    [
        ("memlint.toml", "wiki.paths = ['~/private']"),
        ("pyproject.toml", "[tool.memlint]\nvault.path = '~/private'"),
        (".mcp.json", json.dumps(SERVER)),
        (".claude/settings.json", json.dumps({"autoMemoryDirectory": "~/private"})),
    ],
)
def test_committed_settings_show_an_agent_nothing_outside(workspace, memlint, file, setting):
    workspace.write({file: setting})
    assert "zebra deal" in memlint("recall", "zebra").out
    workspace.commit()
    done = memlint("recall", "zebra")
    assert "zebra deal" not in done.out and f"only its {file} names it" in done.err
    assert "contested" not in memlint("brief").out
    assert "~/private" in memlint("check").out.partition("Scanned")[2]


def test_the_user_can_vouch_for_a_place(workspace, memlint):
    setting = "wiki.paths = ['~/private']"
    workspace.commit({"memlint.toml": setting, "~/.config/memlint/memlint.toml": setting})
    done = memlint("recall", "zebra")
    assert "zebra deal" in done.out and not done.err


@pytest.mark.parametrize("how", ["a link", "ignored, with git missing"])
def test_a_private_notes_words_reach_no_tracked_index(workspace, memlint, monkeypatch, how):
    if how == "a link":
        workspace.path("notes/deal.md").symlink_to(workspace.path("~/private/deal.md"))
    else:
        workspace.write({".gitignore": "deal.md\n", "notes/deal.md": NOTE})
        monkeypatch.setenv("PATH", "")
    assert "unindexed-note" in memlint("check", "--fix").out
    assert workspace.path("notes/MEMORY.md").read_text() == "# Memory\n"
