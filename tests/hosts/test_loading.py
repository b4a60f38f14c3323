import pytest

from memlint.hosts import paths_match, scope_patterns, startup_files, startup_listings
from tests.hosts.loading_tables import LAYOUTS


@pytest.mark.parametrize(("files", "loaded"), LAYOUTS.values(), ids=LAYOUTS)
def test_what_loads_at_start(workspace, files, loaded):
    workspace.write(files)
    memory = workspace.memory()
    found = [item.path for item in (*startup_files(memory), *startup_listings(memory))]
    assert sorted(found) == sorted(map(workspace.path, loaded))


def test_files_load_from_the_most_general_on(workspace):
    files, loaded = LAYOUTS["places"]
    workspace.write(files)
    found = [file.path for file in startup_files(workspace.memory())]
    assert found == list(map(workspace.path, loaded))


def test_a_file_over_4_mib_is_skipped(workspace):
    workspace.write({"CLAUDE.md": "a" * (4 * 1024 * 1024 + 1)})
    assert startup_files(workspace.memory()) == []
    assert "4 MiB" in workspace.check(select=["never-loaded"])[0].message


@pytest.mark.parametrize(
    ("paths", "expected"),
    [
        ("src/**/*.py", True),
        ("src/**/*.{py,ts}", True),
        ("src", True),
        ("src/", True),
        ("/src/**", True),
        ("SRC/**", True),
        ("*.py", True),
        ("pkg/**", True),
        ("lib/**, src/**", True),
        ("src/*.py", False),
        ("pkg/*.py", False),
        ("pkg/**/*.py", False),
        ("./src/**", False),
        ("src/[pkg/**", False),
        ("**/*.py, !**/a.py", False),
        ("src/**, !src/pkg/**", True),
        ("src/pkg/a.py, " + "{a,b}" * 30, True),
    ],
)
def test_paths_match_as_in_gitignore(workspace, paths, expected):
    workspace.write({".claude/rules/a.md": f'---\npaths: "{paths}"\n---\n'})
    patterns = [pattern.text for pattern in scope_patterns(workspace.memory().documents[0])]
    assert paths_match(patterns, "src/pkg/a.py") is expected


def test_a_skill_linked_into_place_is_loaded_by_the_links_name(workspace):
    workspace.write({".agents/skills/a/SKILL.md": "---\nname: a\ndescription: Ship\n---\n"})
    workspace.path(".claude/skills").mkdir(parents=True)
    workspace.path(".claude/skills/a").symlink_to("../../.agents/skills/a")
    assert len(startup_listings(workspace.memory())) == 1
    assert workspace.check(select=["LOD", "SKL"]) == []


def test_a_linked_agents_file_is_not_switched_off(workspace):
    workspace.write({"AGENTS.md": "Run the tests.\n"})
    workspace.path("CLAUDE.md").symlink_to("AGENTS.md")
    assert [file.tokens for file in startup_files(workspace.memory())] == [4]
    assert workspace.check(select=["LOD"]) == []
