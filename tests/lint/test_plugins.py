import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
NOTE = {"wiki/a.md": "It broke yesterday. [x](gone.md)\n"}


def lay_out_pack(folder, name, source):
    (folder / f"{name}-1.dist-info").mkdir(parents=True)
    (folder / f"{name}-1.dist-info/METADATA").write_text(f"Name: {name}\nVersion: 1\n")
    (folder / f"{name}-1.dist-info/entry_points.txt").write_text(f"[memlint]\n{name} = {name}\n")
    (folder / f"{name}.py").write_text(source)
    return {"PYTHONPATH": str(folder)}


def test_the_example_pack_installs_runs_and_passes_its_tests(workspace, spawn, tmp_path):
    source = shutil.copytree(ROOT / "fixtures/plugin", tmp_path / "pack")
    install = ["install", "--quiet", "--no-build-isolation", "--target", tmp_path / "site", source]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    variables = {"PYTHONPATH": str(tmp_path / "site")}
    workspace.write(NOTE)

    found = spawn("memlint", "check", "--output-format", "json", variables=variables).json
    assert {"HSE001", "DOC004"} <= {finding["code"] for finding in found["findings"]}
    assert "soon means nothing" in spawn("memlint", "rule", "HSE", variables=variables).out
    assert "2 passed" in spawn("pytest", source, variables=variables).out


def test_the_manual_shows_the_example_pack():
    example = (ROOT / "fixtures/plugin/memlint_house_rules.py").read_text("utf-8")
    assert example in (ROOT / "docs/plugins.md").read_text("utf-8")


RULE = """
from memlint import file_rule, hookimpl

@file_rule({code!r})
def fragile(document, config):
    raise KeyError("boom")

@hookimpl
def memlint_rules():
    return [{rule}]
"""


@pytest.mark.parametrize(
    ("source", "named"),
    [
        ("import no_such_module", "plugin faulty failed to load: ModuleNotFoundError"),
        ("raise SystemExit(0)", "plugin faulty failed to load: SystemExit"),
        (RULE.format(code="BAD001", rule="fragile"), "rule BAD001 fragile failed on"),
        (RULE.format(code="DOC004", rule="fragile"), "belongs to DOC004 broken-link"),
        (RULE.format(code="BAD001", rule="1 / 0"), "plugin faulty failed in memlint_rules"),
        (RULE.format(code="BAD001", rule="print"), "has no rule decorator"),
    ],
)
def test_a_faulty_pack_is_named_and_the_run_goes_on(workspace, spawn, tmp_path, source, named):
    variables = lay_out_pack(tmp_path / "site", "faulty", source)
    workspace.write(NOTE)
    for _cold_then_cached in range(2):
        done = spawn("memlint", "check", variables=variables)
        assert (done.status, "broken-link" in done.out) == (2, True)
        assert named in done.err and "Traceback" not in done.err


def test_a_pack_adds_a_store(workspace, spawn, tmp_path):
    source = """
from memlint import Kind, Store, Tier, hookimpl

@hookimpl
def memlint_stores(project):
    folder = project.root / "lore"
    return [Store(Tier.WIKI, folder, dict.fromkeys(folder.glob("*.md"), Kind.WIKI))]
"""
    workspace.write({"lore/a.md": "[x](gone.md)\n"})
    done = spawn("memlint", "check", variables=lay_out_pack(tmp_path / "site", "lore", source))
    assert "lore/a.md:1:1: warning DOC004" in done.out


def test_a_repository_cannot_plant_a_pack(workspace, spawn):
    lay_out_pack(workspace.root, "planted", "open('ran', 'w')")
    workspace.write(NOTE)
    assert spawn("memlint", "check").status == 0
    assert not workspace.path("ran").exists()
