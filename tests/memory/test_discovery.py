import json
from pathlib import Path

import pytest

from memlint import MemlintError, Memory, Plugins, Project
from memlint.memory.host_settings import auto_memory_folder, project_slug

KINDS = {
    "CLAUDE.md": "instructions",
    "api/AGENTS.md": "instructions",
    "api/backups/AGENTS.md": "instructions",
    "GEMINI.md": "instructions",
    ".agents/testing.md": "instructions",
    ".github/copilot-instructions.md": "instructions",
    "~/.claude/CLAUDE.md": "instructions",
    "~/.codex/AGENTS.md": "instructions",
    ".claude/rules/deep/a.md": "rule",
    ".cursor/rules/a.mdc": "rule",
    ".github/instructions/a.instructions.md": "rule",
    "wiki/deep/a.md": "wiki",
    "docs/llm-wiki/a.md": "wiki",
    "memory-bank/a.md": "wiki",
    "~/.claude/wiki.md": "wiki",
    "~memory/MEMORY.md": "index",
    "~memory/a.md": "note",
    ".claude/agent-memory-local/review/a.md": "note",
    ".serena/memories/a.md": "note",
    "notes/MEMORY.md": "index",
    ".claude/skills/a/SKILL.md": "skill",
    ".claude/skills/a/references/b.md": "resource",
    ".claude/skills/fixtures/SKILL.md": "skill",
    "~/.codex/skills/a/SKILL.md": "skill",
    "plugin/skills/a/SKILL.md": "skill",
    "plugin/commands/a.md": "command",
    "plugin/hooks/hooks.json": "hooks",
    "~/.claude/agents/a.md": "agent",
    ".claude/settings.local.json": "hooks",
    "memory.jsonl": "graph",
    ".aim/memory-work.jsonl": "graph",
}
NOT_MEMORY = [
    "README.md",
    "docs/agents.md",
    "docs/agents/a.md",
    "wiki/raw/paper.md",
    "src/wiki/a.md",
    "templates/MEMORY.md",
    "cli/templates/memory/MEMORY.md",
    "node_modules/a/CLAUDE.md",
    "tests/fixtures/a/SKILL.md",
    "plugin/.claude-plugin/plugin.json",
    ".claude/worktrees/a/CLAUDE.md",
    ".tool/backups/monday/.claude/agents/a.md",
    "~/.claude/plugins/a/skills/b/SKILL.md",
    "~/.claude/projects/other/memory/MEMORY.md",
]


def kinds(workspace, memory=None):
    documents = (memory or workspace.memory()).documents
    return {workspace.environment.display(d.path): d.kind for d in documents}


def test_each_tier_is_found_with_no_configuration(workspace):
    workspace.write(dict.fromkeys([*KINDS, *NOT_MEMORY], "{}"))
    found = {document.path: document.kind for document in workspace.memory().documents}
    assert found == {workspace.path(name): kind for name, kind in KINDS.items()}


def test_ignored_folders_are_passed_by_unless_an_agent_loads_them(workspace):
    workspace.commit({".gitignore": "build/\n.claude/\nCLAUDE.local.md\n"})
    loaded = [".claude/skills/a/SKILL.md", "CLAUDE.local.md"]
    workspace.write(dict.fromkeys([*loaded, "build/CLAUDE.md", "lib/CLAUDE.md", "lib/.git"], ""))
    assert list(kinds(workspace)) == loaded


def test_without_the_user_nothing_outside_the_project_is_read(workspace):
    workspace.write(dict.fromkeys(KINDS, "{}") | {"memlint.toml": 'wiki.paths = ["~/.claude"]'})
    project = Project(workspace.root, workspace.environment, with_user=False)
    assert all(project.holds(d.path) for d in Memory(project, Plugins()).documents)


@pytest.mark.parametrize(
    ("path", "slug"),
    [
        ("/w/my_app.v2", "-w-my-app-v2"),
        ("/w/🙂é", "-w----"),
        ("/" + "a" * 199, "-" + "a" * 199),
    ],
)
def test_the_slug_of_a_path(path, slug):
    assert project_slug(Path(path)) == slug


def test_a_worktree_shares_the_main_checkouts_memory(workspace):
    workspace.commit({"a.py": ""})
    workspace.git("worktree", "add", "--quiet", "../side")
    project = Project(workspace.path("../side"), workspace.environment)
    assert auto_memory_folder(project)[0] == workspace.path("~memory")


@pytest.mark.parametrize(("value", "folder"), [("~/notes", "~/notes"), ("notes", "~memory")])
def test_a_memory_folder_in_the_settings_must_be_anchored(workspace, value, folder):
    workspace.write({".claude/settings.json": json.dumps({"autoMemoryDirectory": value})})
    assert auto_memory_folder(workspace.project())[0] == workspace.path(folder)


def test_a_variable_replaces_the_slug(workspace):
    project = workspace.project()
    project.environment.variables["CLAUDE_CODE_PROJECT_DIR_NAME"] = "shop"
    assert auto_memory_folder(project)[0] == workspace.path("~/.claude/projects/shop/memory")


def test_only_the_user_can_make_an_outside_graph_writable(workspace):
    def server(path):
        return {"mcpServers": {"memory": {"env": {"MEMORY_FILE_PATH": path}}}}

    own = server("${HOME}/all.jsonl") | {"projects": {"{project}": server("~/this.jsonl")}}
    workspace.write(
        {
            ".mcp.json": json.dumps(server("~/theirs.jsonl")),
            ".vscode/mcp.json": json.dumps(server("${workspaceFolder}/inside.jsonl")),
            "~/.claude/.claude.json": json.dumps(own),
            "~/.codex/config.toml": '[mcp_servers.m.env]\nMEMORY_FILE_PATH = "{home}/codex.jsonl"',
        }
    )
    assert {s.root.stem: (s.scope, s.writable) for s in workspace.memory().stores} == {
        "theirs": ("project", False),
        "inside": ("project", True),
        "this": ("project", True),
        "all": ("user", True),
        "codex": ("user", True),
    }


def test_an_index_at_the_top_of_a_code_base_does_not_take_its_docs(workspace):
    notes = {"MEMORY.md": "", "cents.md": "---\ntype: project\n---\n", "memory/a.md": ""}
    workspace.write(notes | {"README.md": "", "docs/a.md": "", ".claude/commands/a.md": ""})
    assert set(kinds(workspace)) == {*notes, ".claude/commands/a.md"}


@pytest.mark.parametrize(
    ("named", "file", "kind"),
    [
        ("pages", "pages/a.md", "wiki"),
        ("vault/work", "vault/work/a.md", "vault"),
        ("data/graph.json", "data/graph.json", "graph"),
        ("tests/fixtures/a/SKILL.md", "tests/fixtures/a/SKILL.md", "skill"),
        ("team/agents/a.md", "team/agents/a.md", "agent"),
    ],
)
def test_a_named_path_is_read_whatever_it_is(workspace, named, file, kind):
    workspace.write({file: "", "vault/.obsidian/app.json": "{}"})
    assert kinds(workspace, workspace.memory(named)) == {file: kind}


@pytest.mark.parametrize(
    ("name", "cause"), [("gone.md", "does not exist"), ("a.py", "not a memory")]
)
def test_a_named_path_that_is_no_memory_is_refused(workspace, name, cause):
    workspace.write({"a.py": ""})
    with pytest.raises(MemlintError, match=cause):
        workspace.memory(name)


def test_a_symlink_loop_is_entered_once(workspace):
    workspace.write({"wiki/a.md": ""})
    workspace.path("wiki/again").symlink_to(".")
    assert [(d.path.name, bool(d.fault)) for d in workspace.memory().documents] == [
        ("a.md", False),
        ("again", True),
    ]
