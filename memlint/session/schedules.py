"""The weekly lint and the four-hourly freshness pass, under a systemd user timer or cron."""

import os
import shlex
import shutil
import subprocess
from enum import StrEnum
from pathlib import Path

from memlint.memory.project import Project
from memlint.model.errors import MemlintError
from memlint.session.background import job_command
from memlint.state.folders import folder_key

# Each job's times, for systemd and for cron.
_TIMES = {
    "lint": ("Mon *-*-* 09:17", "17 9 * * 1"),
    "freshness": ("*-*-* 00/4:23", "23 */4 * * *"),
}
# A scheduler starts with next to no environment, and these say where memory and our state are.
_VARIABLES = (
    "CLAUDE_CONFIG_DIR", "CODEX_HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME",
)  # fmt: skip


class Scheduler(StrEnum):
    SYSTEMD = "systemd"
    CRON = "cron"
    PRINT = "print"


class Schedule:
    """One project's two jobs."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._variables = project.environment.variables
        self._name = f"memlint-{folder_key(project.main)}"
        self.unit_folder = project.environment.config_dir.parent / "systemd" / "user"

    def best_scheduler(self) -> Scheduler:
        # Containers and WSL often have systemctl, and no user manager behind it.
        probe = self._find("systemctl") and self._call("systemctl", "--user", "show-environment")
        if probe and probe.returncode == 0:
            return Scheduler.SYSTEMD
        return Scheduler.CRON if self._find("crontab") else Scheduler.PRINT

    def units(self) -> dict[Path, bytes]:
        units = {}
        for job, (calendar, _) in _TIMES.items():
            head = f"[Unit]\nDescription=memlint {job}\n\n"
            command = " ".join(map(_systemd_word, self._command(job)))
            units[self._unit(job, "service")] = (
                f"{head}[Service]\nType=oneshot\nNice=10\nExecStart={command}\n"
            )
            units[self._unit(job, "timer")] = (
                f"{head}[Timer]\nOnCalendar={calendar}\nPersistent=true\n\n"
                "[Install]\nWantedBy=timers.target\n"
            )
        return {path: os.fsencode(text) for path, text in units.items()}

    def installed_units(self) -> list[Path]:
        units = (self._unit(job, kind) for job in _TIMES for kind in ("service", "timer"))
        return list(filter(os.path.lexists, units))

    def start_timers(self) -> None:
        self._require("systemctl", "--user", "daemon-reload")
        self._require("systemctl", "--user", "enable", "--now", *self._timers())

    def stop_timers(self) -> None:
        """With no user manager there is nothing to stop, and the files must still go."""
        if self._find("systemctl"):
            self._call("systemctl", "--user", "disable", "--now", *self._timers())

    def cron_lines(self) -> list[str]:
        return [
            f"{times} {_cron_command(self._command(job))} >/dev/null 2>&1 # {self._name}"
            for job, (_, times) in _TIMES.items()
        ]

    def installed_cron_lines(self) -> list[str]:
        if not self._find("crontab"):
            return []
        table = os.fsdecode(self._call("crontab", "-l").stdout)
        return [line for line in table.split("\n") if self._is_ours(line)]

    def set_cron_lines(self, lines: list[str]) -> None:
        """Put these in place of our lines, and keep all others as they are."""
        listed = self._call("crontab", "-l")
        # Any other failure, taken for an empty table, would wipe the user's.
        if listed.returncode and not any(s in listed.stderr for s in (b"no crontab", b"No such")):
            raise _failure(listed)
        kept = [line for line in os.fsdecode(listed.stdout).split("\n") if not self._is_ours(line)]
        table = "\n".join([*(kept if kept[-1] else kept[:-1]), *lines, ""])
        self._require("crontab", "-", stdin=os.fsencode(table))

    def _is_ours(self, line: str) -> bool:
        return line.endswith(f" # {self._name}")

    def _command(self, job: str) -> list[str]:
        settings = [f"{n}={self._variables[n]}" for n in _VARIABLES if self._variables.get(n)]
        words = ["/usr/bin/env", *settings, *job_command(job, str(self._project.main))]
        # Neither scheduler can quote a line break, and each has its own rules for backslashes.
        for word in words:
            if not word.isprintable() or ("\\" in word and os.sep != "\\"):
                raise MemlintError(f"cannot schedule a command that holds {word!r}")
        return words

    def _unit(self, job: str, kind: str) -> Path:
        return self.unit_folder / f"{self._name}-{job}.{kind}"

    def _timers(self) -> list[str]:
        return [self._unit(job, "timer").name for job in _TIMES]

    def _find(self, program: str) -> str | None:
        return shutil.which(program, path=self._variables.get("PATH", ""))

    def _call(
        self, program: str, *arguments: str, stdin: bytes = b""
    ) -> "subprocess.CompletedProcess[bytes]":
        if not (path := self._find(program)):
            raise MemlintError(f"{program} is not installed; `--scheduler print` shows the entries")
        variables = self._variables | {"LC_ALL": "C"}
        return subprocess.run(
            [path, *arguments], input=stdin, capture_output=True, env=variables, check=False
        )

    def _require(self, program: str, *arguments: str, stdin: bytes = b"") -> None:
        done = self._call(program, *arguments, stdin=stdin)
        if done.returncode:
            raise _failure(done)


def _failure(done: "subprocess.CompletedProcess[bytes]") -> MemlintError:
    said = done.stderr.decode(errors="replace").strip()
    return MemlintError(f"`{shlex.join(done.args)}` failed: {said or f'status {done.returncode}'}")


def _systemd_word(word: str) -> str:
    escaped = word.replace('"', '\\"').replace("%", "%%").replace("$", "$$")
    return f'"{escaped}"'


def _cron_command(words: list[str]) -> str:
    """Cron ends a command at `%`, even between quotes."""
    return shlex.join(words).replace("%", "\\%")
