"""The real Claude Code agrees with our model of it."""

import json
import re
import subprocess

import pytest

from memlint.hosts import index_fit
from memlint.memory.host_settings import project_slug
from tests.hosts.loading_tables import LAYOUTS
from tests.session.test_claude_code import QUIET, claude_code, model  # noqa: F401


@pytest.fixture
def start(claude_code, model, workspace):  # noqa: F811
    """Start a session, and give what the model is told."""
    variables = workspace.variables | dict.fromkeys(QUIET, "1")
    variables |= {"TMPDIR": str(workspace.home), "ANTHROPIC_API_KEY": "mock"}
    variables |= {
        "ANTHROPIC_BASE_URL": model.url,
        "HTTPS_PROXY": model.url,
        "NO_PROXY": "127.0.0.1",
    }

    def run(cwd=workspace.root):
        command = [*claude_code, "-p", "Work."]
        subprocess.run(command, cwd=cwd, env=variables, input=b"", check=True, timeout=120)
        return model.received

    return run


@pytest.mark.parametrize(("files", "loaded"), LAYOUTS.values(), ids=LAYOUTS)
def test_it_loads_what_the_tables_say(workspace, start, files, loaded):
    names = list(files)
    workspace.write({n: text.replace("MARK", f"MARK{names.index(n)}") for n, text in files.items()})
    assert {names[int(number)] for number in re.findall(r"MARK(\d+)", start())} == set(loaded)


@pytest.mark.parametrize(
    "text",
    [
        "---\na: b\n---\n<!-- note -->\n\n" + "".join(f"- MARK{n}\n" for n in range(6, 220)),
        "".join(f"{'🙂' * 100} MARK{n}\r\n" for n in range(1, 150)),
    ],
    ids=["lines", "units"],
)
def test_it_cuts_the_index_where_we_say(workspace, start, text):
    workspace.write({"~memory/MEMORY.md": text})
    memory = workspace.memory()
    first_lost = index_fit(memory.documents[0], memory.config.limits).first_lost
    assert max(map(int, re.findall(r"MARK(\d+)\\[rn]", start()))) == first_lost - 1


def test_it_names_a_long_path_as_we_do(workspace, start):
    folder = workspace.path("é🙂" + "deep_" * 40)
    folder.mkdir()
    start(folder)
    assert [p.name for p in workspace.path("~/.claude/projects").iterdir()] == [
        project_slug(folder)
    ]


@pytest.mark.parametrize("event", ["PreToolUse", "PostToolUse"])
def test_a_bad_hook_spreads_where_we_say(workspace, start, event):
    hook = {"type": "command", "command": "echo MARK"}
    hooks = {"SessionStart": [{"hooks": [hook]}], event: [{"hooks": [hook | {"timeout": "5"}]}]}
    workspace.write({".claude/settings.json": json.dumps({"hooks": hooks})})
    (finding,) = workspace.check(select=["HOK"])
    assert ("MARK" in start()) is not ("none of this file's hooks" in finding.message)
