import json
import os
import time

import pytest

SKILL = ".claude/skills/deploy/SKILL.md"
GOOD = "---\nname: deploy\ndescription: Use when shipping a build to production.\n---\nShip it.\n"
BROKEN = GOOD + "See [the steps](steps.md).\n"
STALE = "---\ntype: project\nupdated: 2026-01-01\n---\nThe billing migration is half done.\n"
FRESH = STALE.replace("2026-01-01", "2026-05-30")


def entity(name, kind, *observations):
    record = {"type": "entity", "name": name, "entityType": kind, "observations": observations}
    return json.dumps(record) + "\n"


@pytest.fixture
def shell(hear):
    return lambda command: hear("PostToolUse", tool_name="Bash", tool_input={"command": command})


def touch_later(path):
    """File times are coarser than a test is quick."""
    os.utime(path, (time.time() + 1,) * 2)


def test_a_finding_is_told_once_a_session(workspace, write):
    assert write(SKILL, GOOD) == ""
    assert f"{SKILL}:6: " in write(SKILL, BROKEN)
    write(SKILL, GOOD)
    assert write(SKILL, BROKEN) == ""
    workspace.write({SKILL: GOOD})
    assert "broken-link" in write(SKILL, BROKEN, session="s2")


def test_only_what_the_write_brought_is_told(workspace, write):
    workspace.write({SKILL: BROKEN, ".claude/skills/other/SKILL.md": "---\nname: [\n"})
    told = write(SKILL, BROKEN.replace("Ship it.", "Ship it.\nSee [more](more.md)."))
    assert "more.md" in told
    assert "steps.md" not in told
    assert "other" not in told


def test_at_most_five_are_told(write):
    links = "".join(f"See [it](gone{n}/page{n}.md).\n\n" for n in range(8))
    told = write(SKILL, GOOD + links).splitlines()
    assert sum(line.startswith("- ") for line in told) == 5
    assert told[-1] == "`memlint check` gives the other 3."


def test_a_contradiction_names_the_other_side(workspace, write):
    workspace.write({"CLAUDE.md": "Use the job queue for exports.\n", "~memory/MEMORY.md": ""})
    told = write("~memory/exports.md", "Never use the job queue for exports.\n")
    assert "contradiction" in told
    assert "(see CLAUDE.md:1)" in told


def test_a_secret_is_reported_and_not_repeated(write):
    token = "ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"
    told = write("CLAUDE.md", f"Log in with {token}\n")
    assert "secret" in told
    assert token not in told


@pytest.mark.parametrize("name", ["README.md", "src/rules/guide.md", "src/app.py"])
def test_other_files_are_not_linted(write, name):
    assert write(name, "See [it](gone.md).\n") == ""


def test_a_wiki_that_only_the_settings_name_is_watched(workspace, write):
    write("src/app.py", "")
    workspace.write({"memlint.toml": '[wiki]\npaths = ["lore"]\n'})
    assert "broken-link" in write("lore/a.md", "See [it](gone.md).\n")


def test_a_file_in_another_worktree_is_linted_there(workspace, write):
    workspace.commit({"CLAUDE.md": "Be brief.\n"})
    workspace.git("worktree", "add", "--quiet", ".claude/worktrees/w")
    assert "broken-link" in write(f".claude/worktrees/w/{SKILL}", BROKEN)


@pytest.mark.parametrize(
    "command",
    [
        f"cat > {SKILL} <<'EOF'\ntext\nEOF",
        "cd .claude/skills/deploy && sed -i s/a/b/ SKILL.md",
        "sed -i s/a/b/ .claude/skills/*/*.md",
        "cp /elsewhere/SKILL.md .claude/skills/deploy",
    ],
)
def test_a_write_by_the_shell_is_linted(workspace, shell, command):
    workspace.write({SKILL: BROKEN})
    assert shell(f"echo {SKILL}") == ""
    assert "broken-link" in shell(command)


def test_a_write_by_a_script_is_found_by_its_time(workspace, hear, shell):
    workspace.write({".claude/skills/old/SKILL.md": BROKEN.replace("deploy", "old")})
    hear("SessionStart")
    assert shell("python generate.py") == ""
    workspace.write({SKILL: BROKEN})
    touch_later(workspace.path(SKILL))
    told = shell("python generate.py")
    assert SKILL in told
    assert "- .claude/skills/old" not in told


def test_a_graph_server_hears_only_of_what_it_just_added(workspace, hear):
    rules = "Use the job queue for exports.\n\nUse the CDN for product images.\n"
    old, new = "Never use the CDN for product images", "Never use the job queue for exports"
    workspace.write({"CLAUDE.md": rules, "memory.jsonl": entity("project", "note", old)})
    hear("SessionStart")
    workspace.write({"memory.jsonl": entity("project", "note", old, new)})
    touch_later(workspace.path("memory.jsonl"))
    added = {"observations": [{"entityName": "project", "contents": [new]}]}
    told = hear("PostToolUse", tool_name="mcp__memory__add_observations", tool_input=added)
    assert "job queue" in told
    assert "CDN" not in told


def test_a_very_large_graph_does_not_keep_the_agent_waiting(workspace, write):
    padding = entity("padding", "note", "x" * (1 << 20))
    rule = entity("project", "note", "Never use the job queue for exports")
    for session, graph in {"small": rule, "large": rule + padding}.items():
        workspace.write({"memory.jsonl": graph, "CLAUDE.md": ""})
        told = write("CLAUDE.md", "Use the job queue for exports.\n", session)
        assert ("contradiction" in told) == (session == "small")


def test_drift_from_a_graph_that_tracks_skills_is_told(workspace, memlint, write, shell):
    workspace.write({SKILL: GOOD, "memory.jsonl": ""})
    memlint("sync", "--apply")
    assert write(SKILL, GOOD + "Then rest.\n") == ""
    added = "---\nname: rest\ndescription: Use when the day's work is over.\n---\nRest.\n"
    assert "rest" in write(".claude/skills/rest/SKILL.md", added).splitlines()[1]
    workspace.path(SKILL).unlink()
    workspace.path(SKILL).parent.rmdir()
    assert "deploy" in shell("rm -r .claude/skills/deploy").splitlines()[1]


def test_reading_a_stale_or_contested_note_earns_one_line(workspace, hear, shell):
    contested = '---\ncontested-by: "memory.jsonl: api"\n---\nThe port is 80.\n'
    workspace.write({"~memory/old.md": STALE, "~memory/new.md": FRESH, "wiki/port.md": contested})

    def read(name):
        tool_input = {"file_path": str(workspace.path(name))}
        return hear("PostToolUse", tool_name="Read", tool_input=tool_input)

    assert read("~memory/new.md") == ""
    [line] = read("~memory/old.md").splitlines()
    assert "old.md is stale: it was updated 151 days ago" in line
    assert read("~memory/old.md") == ""
    assert 'wiki/port.md is contested: it conflicts with "memory.jsonl: api"' in shell(
        "cat wiki/port.md"
    )


def test_a_page_of_doubtful_entries_earns_one_line_and_a_contest_leads(workspace, shell):
    old = "".join(f"\n## Fact {n}\n- valid_until: 2020-01-01\n\nIt is {n}.\n" for n in range(9))
    workspace.write({"wiki.md": f"# Wiki\n{old}\n## Port\n- status: contested\n\nIt is 80.\n"})
    [line] = shell("cat wiki.md").splitlines()
    assert "is contested" in line
    assert "9 more" in line


def test_notes_past_the_first_five_are_told_at_their_next_read(workspace, shell):
    workspace.write({f"wiki/{number}.md": STALE for number in range(7)})
    assert [len(shell("cat wiki/*.md").splitlines()) for _ in range(3)] == [5, 2, 0]


def test_what_a_command_found_changed_is_not_laid_on_the_agent(workspace, hear, shell):
    workspace.write({SKILL: GOOD})
    hear("SessionStart")
    workspace.write({SKILL: BROKEN})
    touch_later(workspace.path(SKILL))
    told = shell("git pull")
    assert "broken-link" in told
    assert "you just wrote" not in told


def test_a_subagent_does_not_use_up_the_main_agents_caution(workspace, hear):
    workspace.write({"wiki/old.md": STALE})
    read = {"tool_name": "Read", "tool_input": {"file_path": "wiki/old.md"}}
    assert "is stale" in hear("PostToolUse", agent_id="a1", **read)
    assert "is stale" in hear("PostToolUse", **read)
