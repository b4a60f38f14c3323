"""A search that follows the last one's trail finds what a whole search does."""

import random

import pytest

from memlint.testing import Workspace

SUBJECTS = ["upload timeout", "export timeout", "upload retry limit"]
PLACES = ["of the billing worker", "of the billing worker queue", "for large invoices"]


def sentence(chance):
    value = chance.choice(["30 seconds", "90 seconds", "always set by hand"])
    return f"The {chance.choice(SUBJECTS)} {chance.choice(PLACES)} is {value}."


def pairs(workspace, **options):
    return workspace.check(select=["CLM"], **options)


@pytest.mark.parametrize("seed", range(2))
def test_edits_among_crowded_keys_give_what_a_cold_run_does(tmp_path, seed):
    chance, workspace = random.Random(seed), Workspace(tmp_path)
    names = [f"wiki/{n}.md" for n in range(24)] + [".claude/skills/a/SKILL.md"] * (seed % 2)
    workspace.write({name: sentence(chance) for name in names})
    assert pairs(workspace)
    for name in chance.sample(names, 20):
        if chance.random() < 0.7:
            workspace.path(name).unlink()
        else:
            workspace.write({name: sentence(chance)})
        assert pairs(workspace) == pairs(workspace, use_cache=False)


def test_a_key_that_stops_being_common_pairs_two_unchanged_files(tmp_path):
    workspace = Workspace(tmp_path)
    note = "# Phase {}\n\nThe upload timeout of the billing worker is {} seconds.\n"
    between = {f"wiki/m{n}.md": note.format(n, 100 + n) for n in range(1, 10)}
    workspace.write({"wiki/a.md": note.format(0, 30), "wiki/z.md": note.format(0, 90), **between})
    before = pairs(workspace)
    for name in between:
        workspace.path(name).unlink()
    assert (before, [finding.name for finding in pairs(workspace)]) == ([], ["contradiction"])


def test_an_import_brings_two_unchanged_files_together(tmp_path):
    workspace = Workspace(tmp_path)
    workspace.write(
        {
            "CLAUDE.md": "Be brief.\n",
            "api/CLAUDE.md": "The upload timeout is 30 seconds.\n",
            "web/CLAUDE.md": "The upload timeout is 90 seconds.\n",
        }
    )
    assert pairs(workspace) == []
    workspace.write({"CLAUDE.md": "@api/CLAUDE.md\n"})
    assert [finding.name for finding in pairs(workspace)] == ["contradiction"]
