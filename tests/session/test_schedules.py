"""The schedulers here are stand-ins, alone on a scratch PATH."""

import os
import shlex
import shutil
import subprocess

import pytest

from memlint.state.sessions import last_run

pytestmark = pytest.mark.skipif(os.name == "nt", reason="no systemd or cron")

CAT = shutil.which("cat")
CRONTAB = f"""
if [ "$1" = - ]; then {CAT} > "$HOME/crontab"
elif [ -e "$HOME/crontab" ]; then {CAT} "$HOME/crontab"
else echo "no crontab for me" >&2; exit 1; fi
"""
SYSTEMCTL = 'echo "$@" >> "$HOME/systemctl.log"'
MINE = "MAILTO=me\n\n0 1 * * * backup # nightly\n"


@pytest.fixture(autouse=True)
def provide(workspace, monkeypatch):
    monkeypatch.setenv("PATH", str(workspace.path("~/bin")))

    def call(**programs):
        for name, script in programs.items():
            workspace.write({f"~/bin/{name}": f"#!/bin/sh\n{script}\n"})
            workspace.path(f"~/bin/{name}").chmod(0o755)

    return call


def test_systemd_gets_two_timers_and_loses_them_again(workspace, memlint, provide):
    provide(systemctl=SYSTEMCTL, crontab=CRONTAB)
    assert memlint("install", "--schedule").status == 0
    folder = workspace.path("~/.config/systemd/user")
    freshness, lint = timers = sorted(folder.glob("*.timer"))
    assert "OnCalendar=Mon " in lint.read_text()
    assert "00/4:" in freshness.read_text()
    assert f'"lint" "{workspace.root}"' in lint.with_suffix(".service").read_text()

    memlint("uninstall")
    names = " ".join(timer.name for timer in reversed(timers))
    calls = workspace.path("~/systemctl.log").read_text().splitlines()
    assert calls[-2:] == [f"--user enable --now {names}", f"--user disable --now {names}"]
    assert not folder.exists()
    assert not workspace.path("~/crontab").exists()


def test_cron_is_used_without_a_user_manager_and_keeps_other_lines(workspace, memlint, provide):
    provide(systemctl="exit 1", crontab=CRONTAB)
    workspace.write({"~/crontab": MINE})
    for _ in range(2):
        assert memlint("install", "--schedule").status == 0
    table = workspace.path("~/crontab").read_text()
    assert table.startswith(MINE)
    assert [line.split()[1] for line in table.removeprefix(MINE).splitlines()] == ["9", "*/4"]
    memlint("uninstall")
    assert workspace.path("~/crontab").read_text() == MINE


def test_the_cron_entry_runs_the_lint_of_an_awkward_folder(workspace, memlint, provide):
    provide(crontab=CRONTAB)
    folder = workspace.path("~/it's 100% $HOME")
    workspace.write({str(folder / "CLAUDE.md"): "Be brief.\n"})
    os.chdir(folder)
    memlint("install", "--schedule")
    line = workspace.path("~/crontab").read_text().splitlines()[0]
    assert "%" not in line.replace("\\%", "")
    command = line.split(" ", 5)[5].replace("\\%", "%")
    assert str(folder) in shlex.split(command)
    subprocess.run(["/bin/sh", "-c", command], env={"HOME": str(workspace.home)})
    assert last_run(workspace.environment, folder, "lint").report


def test_a_crontab_that_cannot_be_read_is_not_overwritten(workspace, memlint, provide):
    provide(crontab=f'[ "$1" = -l ] && echo "permission denied" >&2 && exit 1\n{CRONTAB}')
    workspace.write({"~/crontab": MINE})
    done = memlint("install", "--schedule")
    assert (done.status, "permission denied" in done.err) == (2, True)
    assert workspace.path("~/crontab").read_text() == MINE


def test_with_no_scheduler_the_entries_are_printed(memlint):
    out = memlint("install", "--schedule").out
    assert "Nothing was scheduled" in out
    assert "\n17 9 * * 1 " in out


def test_diff_schedules_nothing(workspace, memlint, provide):
    provide(crontab=CRONTAB)
    assert "would get" in memlint("install", "--schedule", "--diff").out
    assert not workspace.path("~/crontab").exists()
