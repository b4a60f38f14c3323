import json

import pytest

from memlint.hosts import staging_folder
from memlint.memory.host_settings import project_slug


@pytest.fixture
def store(workspace):
    """Lay out the store of a folder, with a transcript for each place where a session ran."""

    def lay(folder, *launched):
        base = f"~/.claude/projects/{project_slug(workspace.path(folder))}"
        notes = {f"{base}/memory/{name}.md": "Text.\n" for name in "abc"}
        workspace.write(notes | {f"{base}/memory/MEMORY.md": "a.md b.md c.md\n"})
        for number, place in enumerate(launched):
            record = json.dumps({"type": "user", "cwd": str(workspace.path(place))})
            workspace.write({f"{base}/{number}.jsonl": f'{{"type":"summary"}}\n{record}\n'})
        workspace.write({f"{base}/empty.jsonl": ""})
        return workspace.path(base) / "memory"

    return lay


@pytest.fixture
def found(memlint):
    def check(*options):
        done = memlint("check", "--select", "LOD", "--output-format", "json", *options)
        return [(f["name"], f["severity"], f["message"]) for f in done.json["findings"]]

    return check


def test_g03_a_moved_project_leaves_its_store_behind(workspace, memlint, store, found):
    workspace.write({"~/market/a.py": "", "~/my-app.v2/a.py": "", "CLAUDE.md": "Test.\n"})
    stranded = store("~/shop", "~/shop")
    store("~/my-app.v2", "~/my-app.v2")
    ((name, severity, message),) = found("--all-projects", "--fix", "--unsafe-fixes")
    assert (name, severity) == ("stranded-store", "warning")
    assert f"3 notes: {workspace.path('~/shop')} no longer exists" in message
    assert len(list(stranded.iterdir())) == 4
    assert found() == []
    assert memlint("status", "--output-format", "json").json["stranded"] == [
        {"path": str(stranded), "old_paths": [str(workspace.path("~/shop"))], "notes": 3}
    ]


def test_without_transcripts_the_disk_is_searched_for_the_name(workspace, store, found):
    workspace.write({"~/my_app/a.py": ""})
    store("~/my_app")
    assert found("--all-projects") == []
    store("~/gone")
    assert [finding[:2] for finding in found("--all-projects")] == [("stranded-store", "info")]


def test_a_store_that_was_moved_with_its_project_is_not_stranded(workspace, store, found):
    workspace.write({"~/market/a.py": ""})
    store("~/market", "~/shop")
    assert found("--all-projects") == []


def test_two_projects_whose_paths_give_one_name(workspace, store, found):
    workspace.write({"~/my_app/a.py": "", "~/my-app/a.py": ""})
    store("~/my_app", "~/my_app", "~/my_app")
    assert found("--all-projects") == []
    store("~/my_app", "~/my_app", "~/my-app")
    ((name, _, message),) = found("--all-projects")
    assert name == "shared-store"
    assert "my_app" in message and "my-app" in message


def test_a_session_in_a_subfolder_is_no_second_project(workspace, store, found):
    workspace.write({"api/a.py": ""})
    store(".", ".", "api")
    assert found() == []


@pytest.mark.parametrize("url", ["git@example.com:acme/Shop.git", "https://example.com/a/shop/"])
def test_the_remote_names_the_staging_folder_before_the_manifest(workspace, url):
    workspace.commit({"Cargo.toml": 'package.name = "till"'})
    assert staging_folder(workspace.project()).name == "till"
    workspace.git("remote", "add", "origin", url)
    assert staging_folder(workspace.project()) == workspace.path("~/.claude/memory-staging/shop")
