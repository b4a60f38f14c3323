"""The installed product, away from the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SOURCES = ["memlint", "rules", "pyproject.toml", "README.md", "LICENSE", ".gitignore"]


def python(*arguments):
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True)


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_an_installed_copy_does_the_main_job(workspace, tmp_path, way):
    source, site = tmp_path / "source", tmp_path / "site"
    source.mkdir()
    for name in SOURCES:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, source / name)
    if way == "wheel":
        python("-m", "build", "--no-isolation", source)
        (package,) = (source / "dist").glob("*.whl")
    else:
        for command in (["init"], ["add", "."], ["commit", "--message", "All"]):
            workspace.git("-C", str(source), *command)
        package = f"git+{source.as_uri()}"
    python("-m", "pip", "install", "--no-deps", "--no-build-isolation", "--target", site, package)

    def run(program, *arguments):
        variables = workspace.variables | {"PYTHONPATH": str(site)}
        done = subprocess.run([program, *arguments], env=variables, capture_output=True, text=True)
        return done.stdout + done.stderr

    scripts = site / ("Scripts" if os.name == "nt" else "bin")
    entity = '{"type":"entity","name":"a","entityType":"note","observations":["x","x"]}'
    workspace.write({"wiki/a.md": "[x](gone.md)\n", "memory.jsonl": entity})
    where = "import memlint, memlint_rules; print(memlint.__file__, memlint_rules.__file__)"
    assert run(sys.executable, "-c", where).count(str(site)) == 2
    assert "broken-link" in run(scripts / "lint-memory")
    assert "Changed 1 file" in run(scripts / "system-gc", "--apply")
    assert "</html>" in run(scripts / "memlint", "audit", "--output-format", "html")
