"""The real Claude Code, in a scratch home with an empty environment, against a scripted model."""

import json
import os
import subprocess
import sys
from datetime import date
from pathlib import Path
from threading import Thread

import pytest

from memlint.state.sessions import last_run, open_records
from tests.real_parts import npm_package, program
from tests.session.scripted_model import ScriptedModel

VERSION = "2.1.358"
QUIET = (
    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC",
    "DISABLE_AUTOUPDATER",
    "DISABLE_ERROR_REPORTING",
    "DISABLE_TELEMETRY",
)
GUARD = """
[hooks]
guards = true

[[guards]]
name = "no-stash"
reason = "Sessions share one stash."
command = "git stash"
must-match = ["git stash"]
must-not-match = ["git status"]
"""
LESSON = "Release builds need the vendored zlib because the system one lacks a symbol"


@pytest.fixture(scope="module")
def claude_code():
    return [program("node"), npm_package("@anthropic-ai/claude-code", VERSION) / "cli-wrapper.cjs"]


@pytest.fixture
def model():
    with ScriptedModel() as server:
        Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.fixture
def session(claude_code, workspace, model, eventually):
    """Run a session that makes these tool calls, wait out its jobs, and give what the model saw."""
    workspace.today = str(date.today())  # the host stamps its transcripts by the real clock
    workspace.write({"~/tmp/.keep": ""})
    variables = workspace.variables | dict.fromkeys(QUIET, "1")
    variables |= {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{variables['PATH']}",
        "TMPDIR": str(workspace.path("~/tmp")),
        "ANTHROPIC_API_KEY": "mock",
        "ANTHROPIC_BASE_URL": model.url,
        # Anything meant for elsewhere goes to the stand-in too, which refuses it.
        "HTTPS_PROXY": model.url,
        "NO_PROXY": "127.0.0.1",
    }

    def is_settled():
        with open_records(workspace.environment, workspace.root) as records:
            return records.last_run("gc") and not records.unsettled()

    def run(*calls):
        model.calls = list(calls)
        subprocess.run(
            [*claude_code, "-p", "Work.", "--allowedTools", "Bash,Read,Write"],
            env=variables,
            stdin=subprocess.DEVNULL,
            check=True,
            timeout=120,
        )
        assert not model.calls
        eventually(is_settled)
        eventually(lambda: last_run(workspace.environment, workspace.root, "lint"))
        return model.received

    return run


def test_from_install_to_a_refused_command(workspace, memlint, session):
    entity = {"type": "entity", "name": "build", "entityType": "note"}
    workspace.commit(
        {
            "memlint.toml": GUARD,
            "memory.jsonl": json.dumps(
                entity | {"observations": [LESSON, "Uses make", "Uses make"]}
            ),
            "wiki/index.md": "# Wiki\n\n- [Money](money.md)\n",
            "wiki/money.md": "# Money\n\nAmounts are integer cents.\n",
            "app.py": "",
        }
    )
    assert memlint("install").status == 0

    skill = str(workspace.path("skills/deploy/SKILL.md"))
    broken = '---\nname: deploy\ndescription: "Ship a build\n---\nShip it.\n'
    seen = session(("Write", {"file_path": skill, "content": broken}))
    assert "skills/deploy/SKILL.md:3: error invalid-frontmatter" in seen

    assert workspace.path("memory.jsonl").read_text().count("Uses make") == 1
    assert sum(LESSON in page.read_text() for page in workspace.path("wiki").glob("*.md")) >= 1

    workspace.write({"app.py": "unsaved = True\n"})
    seen = session(
        ("Read", {"file_path": str(workspace.path("wiki/money.md"))}),
        ("Bash", {"command": "git stash 2>/dev/null"}),
    )
    assert "memlint brief:" in seen
    assert "in skills/deploy/SKILL.md" in seen
    assert "1 promote" in seen
    assert "Sessions share one stash." in seen
    assert workspace.git("stash", "list") == ""

    files = memlint("audit", "--output-format", "json").json["files"]
    assert {Path(file["path"]).name: file["reads"] for file in files}["money.md"] == 1


def test_capture_and_cautions_reach_the_model(workspace, memlint, session):
    workspace.commit(
        {
            "memlint.toml": "[hooks]\ncapture = true\n",
            "wiki/port.md": "---\nstatus: contested\n---\nThe port is 80.\n",
        }
    )
    memlint("install", "--scope", "user")
    commands = (
        "cat wiki/port.md",
        "echo 'See [it](docs/gone.md).' > CLAUDE.md; false",
        *["ls"] * 3,
    )
    seen = session(*(("Bash", {"command": command}) for command in commands))
    assert "wiki/port.md is contested" in seen
    assert "CLAUDE.md:1: " in seen
    assert "3 units of work and saved nothing" in seen
    assert "before you stop" in seen
