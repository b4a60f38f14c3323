import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from memlint.hosts import claude, components_on_disk
from memlint.hosts.json_values import parse_json
from memlint.testing import Workspace

SKILL = ".claude/skills/ship/SKILL.md"


def skill(name, description="Ship a build", fields="", body=""):
    return f"---\nname: {name}\ndescription: {description}\n{fields}---\n{body}"


def settings(command, event="Stop"):
    hooks = {event: [{"hooks": [{"type": "command", "command": command}]}]}
    return {".claude/settings.json": json.dumps({"hooks": hooks})}


def test_g05_descriptions_share_one_budget(workspace):
    files = {f".claude/skills/s{n:02}/SKILL.md": skill(f"s{n:02}", "x" * 400) for n in range(30)}
    files[".claude/skills/s07/SKILL.md"] = skill("s07", "x" * 500)
    files[".claude/skills/s00/testdata/b/SKILL.md"] = skill("b", "x" * 900)
    workspace.write(files | {"memlint.toml": "skills.listing-budget = 8000"})
    (finding,) = workspace.check(select=["skill-budget", "never-loaded"])
    assert "30 descriptions take 12,340 characters of a listing of 8,000" in finding.message
    assert "the longest are `s07` (508)" in finding.message


def test_g11_names_that_are_newer_than_the_linter_pass(workspace, memlint):
    text = skill(
        "ship", fields="allowed-tools: Read, Bash(git log *), FutureTool\nfuture-key: true\n"
    )
    workspace.write({SKILL: text})
    done = memlint("--fix", "--unsafe-fixes", "--fail-on", "warning", program="lint-skills")
    assert done.status == 0
    assert workspace.path(SKILL).read_text() == text


@pytest.mark.parametrize(
    ("description", "extra", "levels"),
    [(1024, 0, []), (1025, 0, ["warning"]), (1537, 0, ["error"]), (1000, 600, ["error"])],
)
def test_a_description_has_two_limits(workspace, description, extra, levels):
    workspace.write({SKILL: skill("ship", "x" * description, f"when_to_use: {'y' * extra}\n")})
    assert [finding.level for finding in workspace.check(select=["SKL"])] == levels


@pytest.mark.parametrize(
    ("body", "expected"),
    [("a\n" * 500, []), ("a\n" * 501, ["501 lines"]), ("a" * 20_004, ["about 5,001 tokens"])],
    ids=["500 lines", "501 lines", "tokens"],
)
def test_a_long_body_is_noted(workspace, body, expected):
    workspace.write({SKILL: skill("ship", body=body)})
    messages = [finding.message for finding in workspace.check(select=["skill-size"])]
    assert len(messages) == len(expected)
    assert all(part in message for part, message in zip(expected, messages, strict=True))


@pytest.mark.parametrize(("mode", "names"), [(0o644, ["hook-not-executable"]), (0o755, [])])
def test_a_script_that_is_run_directly_must_be_executable(workspace, mode, names):
    workspace.write(settings("./a.sh && sh b.sh") | {"a.sh": "", "b.sh": ""})
    workspace.path("a.sh").chmod(mode)
    assert [finding.name for finding in workspace.check(select=["HOK"])] == names


@pytest.mark.parametrize(
    ("command", "found"),
    [("sh $CLAUDE_PROJECT_DIR/a.sh", 1), ('sh "$CLAUDE_PROJECT_DIR"/a.sh', 0)],
)
def test_an_unquoted_folder_splits_at_its_space(tmp_path, command, found):
    workspace = Workspace(tmp_path / "My Work")
    workspace.write(settings(command) | {"a.sh": ""})
    assert len(workspace.check(select=["HOK"])) == found


def test_components_and_what_they_use(workspace):
    workspace.write(
        settings("sh .claude/hooks/tidy.sh")
        | {
            SKILL: skill("ship", fields="context: fork\nagent: reviewer\n"),
            ".claude/agents/a.md": skill("reviewer", fields="skills: ship\ntools: mcp__db__ask\n"),
            ".claude/agents/README.md": "Our subagents.\n",
            "~/.claude/commands/git/sync.md": "Pull, then push.\n",
            ".claude/rules/api.md": "# API\n",
            ".mcp.json": '{"mcpServers": {"db": {"command": "db-server"}}}',
        }
    )
    found = {
        (c.scope, c.kind, c.name): [(use.kind, use.name) for use in c.uses]
        for c in components_on_disk(workspace.memory())
    }
    assert found == {
        ("project", "skill", "ship"): [("agent", "reviewer")],
        ("project", "agent", "reviewer"): [("skill", "ship"), ("mcp-server", "db")],
        ("user", "command", "git:sync"): [],
        ("project", "hook", "tidy"): [],
        ("project", "rule", "api"): [],
        ("project", "mcp-server", "db"): [],
    }


KEYS = ["hooks", "matcher", "type", "command", "args", "timeout", "if", "async", "env"]
WORDS = ["command", "Edit", "(", "[", "python a.py", "$(", "a\0b/c", "\ud800", "1e999", "é"]
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.sampled_from(WORDS) | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner),
    max_leaves=8,
)


@given(JSON, st.sampled_from([None, 2, "\t"]))
def test_each_json_value_knows_its_place(value, indent):
    text = json.dumps(value, indent=indent)
    pending = [(parse_json(text), value)]
    for parsed, plain in pending:
        assert json.loads(text[parsed.start : parsed.end]) == plain
        if isinstance(plain, dict | list):
            children = plain.values() if isinstance(plain, dict) else plain
            pending += zip(parsed.items, children, strict=True)


@given(
    st.sampled_from(["SessionEnd", *claude.TOOL_EVENTS[:3]]),
    JSON,
    JSON,
    st.sampled_from(KEYS),
    JSON,
)
def test_any_settings_give_findings_within_the_file(workspace, event, matcher, command, key, value):
    hook = {"type": "command", "command": command, key: value}
    groups = [{"matcher": matcher, "hooks": [hook]}, {"hooks": [hook]}, value]
    text = json.dumps({"hooks": {event: groups}, "env": value}, indent=1)
    workspace.write({".claude/settings.json": text})
    findings = workspace.check(select=["HOK", "LOD"], use_cache=False)
    assert all(finding.end_line <= text.count("\n") + 1 for finding in findings)


def test_settings_that_nest_too_deep_are_refused(workspace):
    workspace.write({".claude/settings.json": '{"hooks": ' + "[" * 100_000})
    (finding,) = workspace.check(select=["HOK"])
    assert "nests" in finding.message


def test_a_script_is_looked_for_from_the_top_of_the_repository(workspace):
    workspace.commit(settings('python3 "$(git rev-parse --show-toplevel)/hooks/guard.py"'))
    (finding,) = workspace.check(select=["HOK"])
    assert "`hooks/guard.py` does not exist" in finding.message
    workspace.write({"hooks/guard.py": ""})
    assert not workspace.check(select=["HOK"])


def test_kept_likenesses_follow_an_edit_in_any_folder(workspace):
    def place(n):
        return f"p{n % 10}/.claude/skills/s{n}/SKILL.md"

    workspace.write({place(n): skill(f"s{n}", f"a{n} b{n} c{n} d{n}") for n in range(200)})
    assert not workspace.check(select=["skill-overlap"])
    workspace.write({place(19): skill("s19", "a9 b9 c9 d9")})
    (finding,) = workspace.check(select=["skill-overlap"])
    assert "`s19` has the same description" in finding.message
