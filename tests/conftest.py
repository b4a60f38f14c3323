"""Every test runs in a scratch project, with a scratch home."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from memlint.cli import run
from memlint.testing import Workspace

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


class Done(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture(autouse=True)
def workspace(tmp_path, monkeypatch):
    workspace = Workspace(tmp_path / "workspace")
    for name in list(os.environ):
        if (
            name.startswith(("CLAUDE", "CODEX", "XDG_", "GIT_", "MEMLINT"))
            and name != "GIT_SSL_CAINFO"
        ):
            monkeypatch.delenv(name)
    for name, value in workspace.variables.items():
        monkeypatch.setenv(name, value)
    monkeypatch.chdir(workspace.root)
    return workspace


@pytest.fixture
def memlint(workspace, capsys, monkeypatch):
    """Run a command in this process, on the workspace's `today`."""

    def call(*arguments, program="memlint"):
        monkeypatch.setenv("MEMLINT_NOW", workspace.variables["MEMLINT_NOW"])
        capsys.readouterr()
        status = run([str(argument) for argument in arguments], program)
        return Done(status, *capsys.readouterr())

    return call


@pytest.fixture
def spawn(workspace):
    """Run one of the installed programs as a process of its own."""

    def call(program, *arguments, variables=None, **options):
        done = subprocess.run(
            [Path(sys.executable).with_name(program), *arguments],
            env=workspace.variables | (variables or {}),
            capture_output=True,
            text=True,
            timeout=120,
            **options,
        )
        return Done(done.returncode, done.stdout, done.stderr)

    return call
