"""Programs that tests run for real: npm packages, and a browser."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from filelock import FileLock

TOOLS = Path(__file__).parents[1] / ".tools"
# Read before any test swaps the environment: installers need its proxies and certificates.
OUTER_ENVIRONMENT = dict(os.environ)


def program(*names):
    """The path of the first of these on PATH. Without one, the test is skipped, except in CI."""
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    verdict = pytest.fail if OUTER_ENVIRONMENT.get("MEMLINT_TEST_EVERYTHING") else pytest.skip
    return verdict(f"{names[0]} is not installed")


def npm_package(name, version):
    """The folder of a package, installed once under `.tools`."""
    npm = program("npm")
    prefix = TOOLS / f"{name.rpartition('/')[2]}-{version}"
    prefix.mkdir(parents=True, exist_ok=True)
    with FileLock(prefix / "install.lock"):
        if not (prefix / "installed").exists():
            subprocess.run([npm, "install", "--prefix", prefix, f"{name}@{version}"], check=True)
            (prefix / "installed").touch()
    return prefix / "node_modules" / name
