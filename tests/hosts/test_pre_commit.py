import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from memlint.testing import Workspace
from tests.real_parts import OUTER_ENVIRONMENT

ROOT = Path(__file__).parents[2]
HOOKS = {hook["id"]: hook for hook in yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())}
BROKEN = '---\nname: ship\ndescription: "Ship a build\n---\n'


@pytest.fixture
def source(tmp_path):
    """This project as a repository of its own, whatever state the checkout is in."""
    copy = Workspace(tmp_path / "source")
    for folder in ("memlint", "rules"):
        shutil.copytree(ROOT / folder, copy.root / folder)
    names = ("pyproject.toml", "README.md", "LICENSE", ".gitignore", ".pre-commit-hooks.yaml")
    copy.commit({name: (ROOT / name).read_bytes() for name in names})
    return copy.root


def test_g32_only_a_staged_fault_blocks_a_commit(workspace, source):
    workspace.commit({f".claude/skills/old-{n}/SKILL.md": BROKEN for n in range(25)})
    workspace.write({"~/.claude/skills/mine/SKILL.md": BROKEN, "~memory/MEMORY.md": "- [A](a.md)"})

    def try_staging(name, text):
        workspace.write({f".claude/skills/{name}/SKILL.md": text})
        workspace.git("add", "--all")
        staged = workspace.git("status", "--porcelain")
        # pip needs this machine's proxies and certificates.
        outer = {k: v for k, v in OUTER_ENVIRONMENT.items() if not k.startswith(("GIT_", "CLAUDE"))}
        done = subprocess.run(
            [sys.executable, "-m", "pre_commit", "try-repo", source, "memlint-skills"],
            env=outer | workspace.variables | {"PIP_COMPILE": "0"},
            capture_output=True,
            text=True,
        )
        assert workspace.git("status", "--porcelain") == staged
        return done

    good = try_staging("good", "---\nname: good\ndescription: Ship a build\n---\n")
    assert good.returncode == 0 and "Passed" in good.stdout, good.stdout
    bad = try_staging("ship", BROKEN)
    assert bad.returncode == 1, bad.stdout
    assert set(re.findall(r"skills/([\w-]+)/SKILL", bad.stdout)) == {"ship"}


@pytest.mark.parametrize(
    ("name", "hooks"),
    [
        ("skills/a/SKILL.md", ["memlint-skills", "memlint"]),
        (".claude/skills/a/skill.md", ["memlint-skills", "memlint"]),
        (".claude/skills/README.md", ["memlint-skills", "memlint"]),
        ("commands/git/sync.md", ["memlint-skills", "memlint"]),
        ("api/.claude/agents/a.md", ["memlint-skills", "memlint"]),
        ("plugins/a/commands/b.md", ["memlint-skills", "memlint"]),
        (".claude/settings.json", ["memlint-skills", "memlint"]),
        ("hooks/hooks.json", ["memlint-skills", "memlint"]),
        ("api/CLAUDE.md", ["memlint"]),
        ("claude.md", ["memlint"]),
        (".claude/Agents/a.md", ["memlint-skills", "memlint"]),
        (".cursor/rules/a.mdc", ["memlint"]),
        (".claude/agent-memory/a/b.md", ["memlint"]),
        ("wiki/deep/a.md", ["memlint"]),
        ("memory.jsonl", ["memlint"]),
        ("README.md", []),
        ("docs/commands/a.md", []),
        ("docs/MEMORY.md", []),
        ("wiki/raw/paper.md", []),
        ("tests/fixtures/a/SKILL.md", []),
    ],
)
def test_each_hook_is_given_only_files_that_it_judges(workspace, memlint, name, hooks):
    workspace.commit({name: "{}"})
    chosen = [
        hook
        for hook in HOOKS.values()
        if re.search(hook["files"], name) and not re.search(hook["exclude"], name)
    ]
    assert [hook["id"] for hook in chosen] == hooks
    for hook in chosen:
        program, *arguments = hook["entry"].split()
        done = memlint(*arguments, name, "--output-format", "json", program=program)
        assert sum(done.json["scanned"].values()) == 1
