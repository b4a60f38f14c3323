"""How the repository is read: safely, in few calls, and again only where it changed."""

import os
import shutil
import subprocess
from datetime import datetime

import pytest

from memlint import Selection, check
from memlint.codebase import git, kinds

NOTE = "Call `load_user` in `src/users.py`, then run `make seed`. `MAX_ROWS` is 9.\n"
ALL_FOUR = ["contradicts-code", "stale-command", "stale-path", "stale-symbol"]


@pytest.fixture
def drifted(workspace):
    workspace.commit(
        {
            "CLAUDE.md": NOTE,
            "Makefile": "seed:\n\ttrue\n",
            "src/users.py": "def load_user(): ...\n",
            "src/limits.py": "MAX_ROWS = 5\n",
        }
    )
    workspace.commit({"Makefile": "test:\n\ttrue\n"}, ["src/users.py"], "2026-02-01")
    return workspace


@pytest.fixture
def git_calls(monkeypatch):
    """The words and the input of each call."""
    calls, run = [], subprocess.run

    def record(command, **options):
        calls.append((command, options.get("input")))
        return run(command, **options)

    monkeypatch.setattr(subprocess, "run", record)
    return calls


def warnings(workspace):
    return sorted(f.name for f in workspace.check(select=["COD"]) if f.level == "warning")


def test_none_of_the_repositorys_programs_run(drifted, tmp_path):
    drifted.commit({".gitattributes": "* diff=x filter=x\n", "wiki/a.md": "A\n"})
    marker = tmp_path / "ran"
    for key in (
        *("core.fsmonitor", "core.pager", "diff.external", "diff.x.command", "diff.x.textconv"),
        *("filter.x.clean", "filter.x.smudge", "filter.x.process", "gpg.program"),
    ):
        drifted.git("config", key, f"touch '{marker.as_posix()}'; cat")
    drifted.git("config", "filter.x.required", "true")
    drifted.write({"src/limits.py": "MAX_ROWS = 6\n"})  # of the same size, so git must read it

    assert sorted(f.name for f in drifted.check(select=["COD", "AGE"])) == ALL_FOUR
    assert git.uncommitted_files(drifted.environment, drifted.root) == {"src/limits.py"}
    assert not marker.exists()

    drifted.git("config", "--unset", "filter.x.process")
    drifted.git("status")
    assert marker.exists()


def test_git_calls_do_not_grow_with_mentions(drifted, git_calls):
    drifted.check(select=["COD"], use_cache=False)
    few = len(git_calls)
    drifted.write({f"~memory/{n}.md": f"{NOTE} `src/f{n}.py` `make t{n}`" for n in range(40)})
    git_calls.clear()
    assert len(drifted.check(select=["COD"], use_cache=False)) > 160
    assert len(git_calls) == few


def test_only_new_commits_are_read(drifted, git_calls):
    assert warnings(drifted) == ALL_FOUR
    old = drifted.git("rev-parse", "HEAD").strip()
    drifted.commit({"src/limits.py": "MAX_ROWS = 9\ndef load_user(): ...\n"}, date="2026-03-01")
    new = drifted.git("rev-parse", "HEAD").strip()
    git_calls.clear()

    assert warnings(drifted) == ["stale-command", "stale-path"]
    assert [words[-2] for words, _ in git_calls if "log" in words] == [f"{old}..{new}"]
    assert {given for words, given in git_calls if "-p" in words} == {f"{new}\n".encode()}


def test_a_rewritten_history_is_forgotten(drifted):
    assert warnings(drifted) == ALL_FOUR
    drifted.git("reset", "--hard", "HEAD^")
    assert warnings(drifted) == ["contradicts-code"]
    drifted.commit(delete=["src/users.py"], date="2026-04-01", message="Try again")
    (finding,) = drifted.check(select=["stale-path"])
    assert "Try again" in finding.message


def test_an_uncommitted_edit_counts_and_so_does_undoing_it(drifted):
    assert "stale-symbol" in warnings(drifted)
    drifted.write({"src/limits.py": "def load_user(): ...\n"})
    assert "stale-symbol" not in warnings(drifted)
    drifted.git("checkout", "src/limits.py")
    assert "stale-symbol" in warnings(drifted)


@pytest.mark.parametrize("cause", ["shallow clone", "not a git repository"])
def test_weakened_checks_are_named_once(drifted, tmp_path, cause):
    origin = tmp_path / "origin.git"
    drifted.git("clone", "--bare", "--depth=1", drifted.root.as_uri(), str(origin))
    (drifted.root / ".git").rename(tmp_path / "full")
    if cause == "shallow clone":
        shutil.copytree(origin, drifted.root / ".git")
        drifted.git("config", "core.bare", "false")
        drifted.git("reset")
    memory = drifted.memory()
    found = {f.name: f.level for f in check(memory, Selection(("COD",))).findings}
    assert found == {
        "stale-path": "info",
        "stale-command": "warning",
        "contradicts-code": "warning",
    }
    (notice,) = memory.notices
    assert cause in notice and "stale-symbol" in notice


def test_notes_that_name_nothing_ask_git_nothing(drifted, git_calls):
    drifted.write({"CLAUDE.md": "Keep answers short.\n"})
    memory = drifted.memory()
    git_calls.clear()
    assert not check(memory, Selection(("COD", "AGE"))).findings
    assert not git_calls and not memory.notices


def test_an_untracked_notes_time_shows_that_it_came_before_the_removal(drifted):
    drifted.write({"~memory/a.md": "If it hangs, the cause would be `src/users.py`.\n"})
    assert [f.level for f in drifted.check("~memory", select=["stale-path"])] == ["info"]
    moment = datetime(2026, 1, 15).timestamp()
    os.utime(drifted.path("~memory/a.md"), (moment, moment))
    assert [f.level for f in drifted.check("~memory", select=["stale-path"])] == ["warning"]


def test_names_with_spaces_and_accents_survive_a_fix_to_a_crlf_note(workspace):
    workspace.commit({"docs/café menu.txt": "soup of the day"})
    workspace.commit({"menus/café menu.txt": "soup of the day"}, ["docs"])
    workspace.write({"CLAUDE.md": "\ufeffPrêt:\r\n\r\n- `docs/café menu.txt`\r\n"})
    assert workspace.fix(select=["stale-path"])
    fixed = workspace.path("CLAUDE.md").read_bytes().decode()
    assert fixed == "\ufeffPrêt:\r\n\r\n- `menus/café menu.txt`\r\n"


def test_the_derivable_fix_waits_to_be_promoted(workspace, memlint):
    note = "- We use zod.\n- Ask first.\n"
    workspace.write({"package.json": '{"dependencies": {"zod": "3"}}', "wiki/a.md": note})
    memlint("check", "--select", "derivable", "--fix")
    assert workspace.path("wiki/a.md").read_text() == note
    workspace.write({"memlint.toml": 'extend-safe-fixes = ["derivable"]\n'})
    memlint("check", "--select", "derivable", "--fix")
    assert workspace.path("wiki/a.md").read_text() == "- Ask first.\n"
    memlint("undo")
    assert workspace.path("wiki/a.md").read_text() == note


def test_secrets_in_proofs_are_masked(workspace):
    token = "ghp_" + "a1B2c3D4e5F6" * 3
    workspace.commit({"src/old.py": "old", "src/keys.py": f'API_TOKEN = "{token}"\n'})
    workspace.commit(delete=["src/old.py"], message=f"Stop using the leaked deploy token {token}")
    workspace.write({"CLAUDE.md": 'See `src/old.py`.\n\n`API_TOKEN` is "none".\n'})
    findings = workspace.check(select=["COD"])
    assert [finding.name for finding in findings] == ["stale-path", "contradicts-code"]
    assert not any(token[:20] in finding.message for finding in findings)


def test_a_manifest_that_does_not_parse_is_named(workspace):
    workspace.write({"package.json": '{"scripts": {},}', "CLAUDE.md": "Run `npm run dev`.\n"})
    memory = workspace.memory()
    assert not check(memory, Selection(("COD",))).findings
    assert "package.json does not parse" in memory.notices[0]


def test_another_projects_memory_is_checked_against_that_project(drifted, memlint, monkeypatch):
    drifted.write({"~memory/a.md": NOTE, "~/other/CLAUDE.md": "Hi\n", "~/other/src/users.py": ""})
    monkeypatch.chdir(drifted.path("~/other"))
    done = memlint("check", "--all-projects", "--select", "COD", "--output-format", "json")
    findings = done.json["findings"]
    assert sorted(finding["name"] for finding in findings) == ALL_FOUR
    assert {place["path"] for finding in findings for place in finding["related"]} == {
        str(drifted.path("Makefile")),
        str(drifted.path("src/limits.py")),
    }


@pytest.mark.parametrize(("size", "expected"), [(3, 1), (4, 0)])
def test_a_library_of_skills_is_passed_by_whichever_files_are_named(
    workspace, monkeypatch, size, expected
):
    monkeypatch.setattr(kinds, "_LIBRARY", 3)
    skills = {f".claude/skills/s{n}/SKILL.md": "Read `src/users.py`.\n" for n in range(size)}
    own = {".claude/skills/own/SKILL.md": "Edit `src/users.py`.\n"}
    workspace.commit({"src/users.py": "users", **skills})
    workspace.commit(own, date="2026-01-20")
    workspace.commit({}, ["src"], "2026-02-01")
    everything = workspace.check(select=["stale-path"])
    for name, number in [(".claude/skills/s0/SKILL.md", expected), (*own, 1)]:
        alone = workspace.check(name, select=["stale-path"])
        assert alone == [f for f in everything if f.path == workspace.path(name)]
        assert len(alone) == number
