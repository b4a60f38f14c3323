import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from memlint.session import wiring

SETTINGS = ".claude/settings.json"
SKILL = ".claude/skills/lint-memory/SKILL.md"
THEIRS = {"matcher": "Bash", "hooks": [{"type": "command", "command": "echo é"}]}
EXISTING = {"permissions": {"allow": ["Bash(ls *)"]}, "hooks": {"PostToolUse": [THEIRS]}, "n": 1.5}
LAYOUTS = {
    "two spaces": json.dumps(EXISTING, indent=2) + "\n",
    "tabs": json.dumps(EXISTING, indent="\t", ensure_ascii=False),
    "one line": json.dumps(EXISTING, separators=(",", ":")),
    "BOM and CRLF": "\ufeff" + json.dumps(EXISTING, indent=4).replace("\n", "\r\n"),
    "no hooks": '{\n  "model": "x"\n}\n',
    "empty containers": '{ "hooks": {\n "SessionEnd": [ ]\n} }',
    "empty object": "{\n}",
    "empty file": "",
}


@pytest.fixture(autouse=True)
def no_scheduler(workspace, monkeypatch):
    """Uninstall looks for our lines in the crontab, and must not find this machine's."""
    workspace.write({"~/bin/crontab": "#!/bin/sh\n"})
    workspace.path("~/bin/crontab").chmod(0o755)
    monkeypatch.setenv("PATH", str(workspace.path("~/bin")), prepend=os.pathsep)


def tree(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def settings(workspace, name=SETTINGS):
    return json.loads(workspace.path(name).read_bytes())


@pytest.mark.parametrize("layout", LAYOUTS)
def test_g31_install_adds_one_entry_an_event_and_uninstall_reverses_it(workspace, memlint, layout):
    workspace.write({SETTINGS: LAYOUTS[layout]})
    before = tree(workspace.root)
    assert memlint("install").status == 0
    installed = tree(workspace.root)
    assert "already installed" in memlint("install").out
    assert tree(workspace.root) == installed

    now, was = settings(workspace), json.loads(LAYOUTS[layout].lstrip("\ufeff") or "{}")
    hooks = now.pop("hooks")
    assert set(hooks) == set(wiring.CORE_EVENTS)
    for event, (*theirs, ours) in hooks.items():
        assert theirs == was.get("hooks", {}).get(event, [])
        assert "memlint-hook" in ours["hooks"][0]["command"]
        assert ours["hooks"][0]["timeout"] > 1.5
    assert now == {key: value for key, value in was.items() if key != "hooks"}

    assert memlint("uninstall").status == 0
    assert tree(workspace.root) == before


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{\n  "model": "x",\n}', "not valid JSON (line"),
        (b'// mine\n{"model": "x"}', "not valid JSON (line 1"),
        (b"[]", "no JSON object"),
        (b'{"hooks": []}', "`hooks` is not an object"),
        (b'{"hooks": {"SessionEnd": {}}}', "`hooks.SessionEnd` is not a list"),
        ("{}".encode("utf-16"), "not UTF-8"),
        (b"[" * 100_000, "past what memlint can read"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_g31_settings_that_cannot_be_read_are_refused_untouched(workspace, memlint, content, cause):
    workspace.write({SETTINGS: content})
    before = tree(workspace.root)
    for command in ("install", "uninstall"):
        done = memlint(command)
        assert done.status == 2
        assert cause in done.err
    assert tree(workspace.root) == before


def test_uninstall_leaves_no_file_or_folder_behind(workspace, memlint):
    memlint("install")
    workspace.write({"memlint.toml": "[hooks]\nguards = true\ncapture = true\n"})
    memlint("install")
    assert {"PreToolUse", "Stop", "PreCompact"} < set(settings(workspace)["hooks"])
    memlint("uninstall")
    assert list(workspace.root.iterdir()) == [workspace.path("memlint.toml")]


def test_edits_made_after_the_install_survive_the_uninstall(workspace, memlint):
    workspace.write({SETTINGS: LAYOUTS["two spaces"]})
    memlint("install")
    edited = settings(workspace) | {"model": "x"}
    own = {"type": "command", "command": "make lint && memlint-hook"}
    edited["hooks"]["SessionEnd"][0]["hooks"].append(own)
    workspace.write({SETTINGS: json.dumps(edited), SKILL: "my own words"})
    assert "did not write this text" in memlint("uninstall").out
    hooks = {"PostToolUse": [THEIRS], "SessionEnd": [{"hooks": [own]}]}
    assert settings(workspace) == EXISTING | {"model": "x", "hooks": hooks}
    assert workspace.path(SKILL).read_text() == "my own words"


@given(
    st.dictionaries(st.text(max_size=4), st.integers() | st.text() | st.just([{}]), min_size=1),
    st.sets(st.sampled_from([*wiring.CORE_EVENTS, "Stop"])),
    st.sampled_from([None, 0, 2, "\t"]),
    st.sampled_from(["\n", "\r\n"]),
)
def test_unwiring_needs_no_journal_to_be_exact(others, events, indent, newline):
    value = ({"hooks": dict.fromkeys(sorted(events), (THEIRS,))} if events else {}) | others
    data = json.dumps(value, indent=indent, ensure_ascii=False).replace("\n", newline).encode()
    wired = wiring.wire(data, Path(), wiring.hook_command("memlint-hook"), wiring.CORE_EVENTS)
    assert wiring.wired_events(json.loads(wired)) == set(wiring.CORE_EVENTS)
    assert wiring.unwire(wired, Path()) == data


def test_diff_shows_the_change_and_writes_nothing(workspace, memlint):
    assert '+    "SessionStart": [' in memlint("install", "--diff").out
    assert not tree(workspace.root)


def test_the_user_scope_names_the_program_by_its_path(workspace, memlint):
    memlint("install", "--scope", "user")
    command = settings(workspace, f"~/{SETTINGS}")["hooks"]["SessionEnd"][0]["hooks"][0]["command"]
    assert Path(sys.executable).with_name("memlint-hook").as_posix() in command
    assert "`--scope user` takes those out" in memlint("uninstall").err
    assert "may run twice" in memlint("install").err


def test_a_moved_program_is_repointed_and_the_users_timeout_kept(workspace, memlint):
    old = {"type": "command", "command": wiring.hook_command("'/old env/memlint-hook'")}
    workspace.write(
        {SETTINGS: json.dumps({"hooks": {"Stop": [{"hooks": [old | {"timeout": 3}]}]}})}
    )
    memlint("install")
    [[handler]] = [group["hooks"] for group in settings(workspace)["hooks"]["Stop"]]
    assert "/old env/" not in handler["command"]
    assert handler["timeout"] == 3


def test_a_symlink_cannot_send_the_settings_out_of_the_repository(workspace, memlint):
    workspace.commit({".claude/keep": "", "~/other.json": "{}"})
    workspace.path(SETTINGS).symlink_to(workspace.path("~/other.json"))
    assert memlint("install").status == 2
    assert workspace.path("~/other.json").read_text() == "{}"


def test_what_is_installed_passes_our_own_check(workspace, memlint):
    workspace.write({"memlint.toml": "[hooks]\nguards = true\ncapture = true\n"})
    memlint("install")
    assert [workspace.describe(finding) for finding in workspace.check()] == []


@pytest.mark.skipif(os.name == "nt", reason="needs sh")
def test_g30_the_installed_command_does_nothing_when_memlint_is_absent(workspace):
    done = subprocess.run(
        [shutil.which("sh"), "-c", wiring.hook_command("memlint-hook")],
        env=workspace.variables | {"PATH": str(workspace.root)},
        input=b"{}",
        capture_output=True,
    )
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
