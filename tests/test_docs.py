"""The manual's commands, examples and links work."""

import os
import re
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest

from fixtures import demo
from memlint import Config
from memlint.cli import COMMANDS
from memlint.config.schema import Table
from memlint.formats.markdown import parse_markdown
from memlint.memory import anchor_key

ROOT = Path(__file__).parents[1]
PAGES = {path: path.read_text("utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}


def blocks(name, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```$", PAGES[ROOT / name])


def test_the_demo_does_the_four_jobs():
    done = subprocess.run([sys.executable, demo.__file__], capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr) == (0, "")
    for outcome in (
        "contradiction",
        "superseded",
        "Undid run",
        "invalid-frontmatter",
        "never-read",
    ):
        assert outcome in done.stdout


def test_the_readmes_commands_run_and_print_what_it_shows(workspace, spawn):
    demo.lay_out(workspace.root.parent)
    lines = [line for block in blocks("README.md", "sh") for line in block.splitlines()]
    commands = [line.partition("#")[0].split() for line in lines]
    ours = [words for words in commands if re.match("memlint|lint-|system-gc", words[0])]
    installed = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    printed = ""
    for words in ours:
        done = spawn(*words, variables=installed)
        assert (done.status, done.err) == (0, ""), words
        printed += done.out
    shown = [line for block in blocks("README.md", "text") for line in block.splitlines()]
    assert len(ours) >= 4 and shown
    for line in shown:
        assert all(part in printed for part in line.split("…")), line


def test_the_python_example_runs(workspace, capsys):
    workspace.write({"wiki/a.md": "[x](gone.md)\n"})
    exec(blocks("docs/plugins.md", "python")[-1], {})
    printed = capsys.readouterr().out
    assert "broken-link" in printed and printed.endswith("conflict\n")


def test_the_example_settings_are_valid(workspace, memlint):
    workspace.write(
        {"memlint.toml": blocks("docs/configuration.md", "toml")[0], "wiki/a.md": "A\n"}
    )
    done = memlint("check")
    assert (done.status, done.err) == (1, "") and "the configuration requires it" in done.out


def test_the_manual_lists_exactly_the_settings():
    keys = set()
    for field in msgspec.structs.fields(Config):
        inner = field.default.__struct_encode_fields__ if isinstance(field.default, Table) else ()
        keys |= {f"{field.encode_name}.{name}" for name in inner} or {field.encode_name}
    assert set(re.findall(r"(?m)^\| `([\w.-]+)`", PAGES[ROOT / "docs/configuration.md"])) == keys


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help_and_is_in_the_manual(memlint, command):
    assert f"Usage: memlint {command}" in memlint(command, "--help").out
    assert any(f"memlint {command}" in text for text in PAGES.values())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for link in parse_markdown(PAGES[page]).links:
        if not link.external:
            target = (page.parent / link.target).resolve() if link.target else page
            assert target.exists(), link
            if link.fragment:
                titles = {anchor_key(h.info) for h in parse_markdown(PAGES[target]).headings}
                assert anchor_key(link.fragment) in titles, link
