import json

import pytest

from tests.graphs import entity, kinds, observations, records, relation, snapshot

HOOK = {"Stop": [{"hooks": [{"type": "command", "command": "sh .claude/hooks/notify.sh"}]}]}
AGENT = "---\nname: reviewer\ndescription: Reviews changes\n{}---\nReview.\n"
DISK = {
    ".claude/agents/reviewer.md": AGENT.format("skills: deploy\n"),
    ".claude/skills/deploy/SKILL.md": "---\nname: deploy\ndescription: Ships a build\n---\nGo.\n",
    ".claude/commands/fix.md": "Fix it.\n",
    ".claude/rules/style.md": "# Style\n",
    ".claude/hooks/notify.sh": "",
    ".claude/settings.json": json.dumps({"hooks": HOOK}),
    ".mcp.json": '{"mcpServers": {"deploy": {"command": "x", "env": {"KEY": "hunter2"}}}}',
}


@pytest.fixture
def sync(memlint):
    def call(*arguments):
        done = memlint("sync", "--output-format", "json", *arguments)
        assert done.status == 0, done.err
        return done.json

    return call


@pytest.fixture
def seeded(workspace, sync):
    workspace.commit(DISK)
    sync("--apply")
    return workspace.path("memory.jsonl")


def drift(workspace):
    return [finding.message for finding in workspace.check(select=["graph-drift"])]


def test_only_apply_writes(workspace, sync):
    workspace.write(DISK)
    assert kinds(sync()["actions"]) == ["missing"] * 6 + ["missing-relation"]
    assert not workspace.path("memory.jsonl").exists()


def test_a_seeded_graph_is_current(workspace, memlint, sync, seeded):
    found = {(r["entityType"], r["name"]) for r in records(seeded) if r["type"] == "entity"}
    assert found == {
        ("agent", "reviewer"), ("skill", "deploy"), ("command", "fix"), ("rule", "style"),
        ("hook", "notify"), ("mcp-server", "mcp-server:deploy"),
    }  # fmt: skip
    assert seeded.read_text().endswith(relation("reviewer", "deploy"))
    assert "hunter2" not in seeded.read_text()
    report = sync()
    assert (report["actions"], len(report["current"])) == ([], 6)
    assert [f for f in workspace.check() if f.path == seeded] == []
    memlint("undo")
    assert not seeded.exists()


def test_a_removed_component_takes_its_relations_along(workspace, memlint, sync, seeded):
    workspace.path(".claude/skills/deploy/SKILL.md").unlink()
    assert len(drift(workspace)) == 2
    report = sync("--apply")
    assert kinds(report["actions"]) == ["stale", "broken-relation"]
    assert ("deploy" in observations(seeded), drift(workspace)) == (False, [])
    memlint("restore", f"{report['run']}.1")
    assert "deploy" in observations(seeded)


def test_a_use_that_has_ended_no_longer_holds(workspace, sync, seeded):
    workspace.write({".claude/agents/reviewer.md": AGENT.format("") + "Then deploy.\n"})
    assert sync()["actions"] == []
    workspace.write({".claude/agents/reviewer.md": AGENT.format("")})
    assert kinds(sync()["actions"]) == ["broken-relation"]


def test_an_update_keeps_what_others_observed(workspace, memlint, sync, seeded):
    memlint("observe", "deploy", "Takes ten minutes")
    workspace.write({".claude/skills/deploy/SKILL.md": "---\ndescription: Releases\n---\n"})
    assert kinds(sync("--apply")["actions"]) == ["changed"]
    assert set(observations(seeded)["deploy"]) == {
        "Component file: .claude/skills/deploy/SKILL.md",
        "Description: Releases",
        "Takes ten minutes",
    }
    assert sync()["actions"] == []


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (".claude/settings.json", "{,"),
        (".mcp.json", "{ nope }"),
        (".claude/commands/fix.md", b"\xff"),
    ],
)
def test_unreadable_is_not_gone(workspace, sync, seeded, name, content):
    workspace.write({name: content})
    assert "stale" not in kinds(sync()["actions"])


def test_names_as_people_write_them(workspace, sync):
    graph = entity("Reviewer Agent", [], "Sub-Agent") + entity("/fix", [], "slash_command")
    graph += entity("useChat", [], "Hook") + entity("old", [], "skill")
    workspace.write(DISK | {"memory.jsonl": graph})
    report = sync()
    assert [found["entity"] for found in report["current"]] == ["Reviewer Agent", "/fix"]
    assert [a["entity"] for a in report["actions"] if a["kind"] == "stale"] == ["old"]
    assert [suggestion["entity"] for suggestion in report["suggestions"]] == ["useChat"]


def test_private_components_stay_out_of_a_shared_graph(workspace, sync):
    workspace.commit({".gitignore": "secret.md\n"})
    workspace.write(
        dict.fromkeys([".claude/commands/secret.md", "~/.claude/commands/me.md"], "Go.\n")
    )
    before = snapshot(workspace.root)
    assert (sync("--apply")["actions"], snapshot(workspace.root)) == ([], before)


def test_a_missing_component_is_reported_with_its_file(workspace, memlint):
    workspace.write({".claude/commands/ship.md": "Ship it.\n"})
    (action,) = memlint("sync", "--output-format", "json").json["actions"]
    assert action["text"] == "Component file: .claude/commands/ship.md"
