import pytest

from tests.graphs import snapshot

NOTE = "---\nname: cents\ndescription: Money\n---\nStore money as integer cents.\n"
STORE = {
    "~memory/MEMORY.md": "- [Cents](cents.md) — no floats\n- [Tax](tax.md) — rounding\n",
    "~memory/cents.md": NOTE,
    "~memory/tax.md": "Round [cents](cents.md#top) half up.\n",
}


def faults(workspace):
    return workspace.check(select=["broken-link", "dangling-index-entry", "orphan-page"])


def test_a_note_moves_with_its_pointer_and_can_come_back(workspace, memlint):
    workspace.commit({"wiki/index.md": "# Wiki\n"})
    workspace.write(STORE | {"~memory/cents.md": NOTE + "\n# Top\n"})
    before = snapshot(workspace.root), snapshot(workspace.path("~memory"))
    assert memlint("promote", workspace.path("~memory/cents.md"), "--to", "wiki").status == 0
    moved = workspace.path("wiki/cents.md").read_text()
    assert "status: provisional\n---\nStore money as integer cents.\n" in moved
    assert "last_validated" not in moved
    assert (
        workspace.path("wiki/index.md").read_text() == "# Wiki\n- [Cents](cents.md) — no floats\n"
    )
    assert workspace.path("~memory/MEMORY.md").read_text() == "- [Tax](tax.md) — rounding\n"
    assert (workspace.path("~memory/cents.md").exists(), faults(workspace)) == (False, [])
    memlint("undo")
    assert (snapshot(workspace.root), snapshot(workspace.path("~memory"))) == before


def test_a_note_can_be_given_by_name(workspace, memlint):
    workspace.write(STORE | {"wiki/index.md": "", ".claude/agent-memory/clerk/tax.md": "Round."})
    assert "did you mean `cents`" in memlint("promote", "cent").err
    assert "several notes" in memlint("promote", "tax.md").err
    assert memlint("promote", "cents").status == 0
    assert workspace.path("wiki/cents.md").exists()


def test_with_no_index_in_the_vault_the_old_pointer_follows(workspace, memlint):
    config = {"~/.config/memlint/memlint.toml": '[vault]\npath = "~/My Vault"\n'}
    workspace.write(STORE | config | {"~/My Vault/Cents.md": "Taken.\n"})
    memlint("promote", workspace.path("~memory/cents.md"), "--to", "vault")
    assert workspace.path("~/My Vault/cents-2.md").read_text() == NOTE
    assert "/My%20Vault/cents-2.md) — no floats" in workspace.path("~memory/MEMORY.md").read_text()


def test_a_shared_page_never_spells_out_a_private_path(workspace, memlint):
    workspace.commit({"wiki/index.md": ""})
    workspace.write(STORE)
    assert "private file" in memlint("promote", workspace.path("~memory/tax.md")).out
    assert "[cents](cents.md#top)" in workspace.path("wiki/tax.md").read_text()


@pytest.mark.parametrize(
    ("files", "name", "cause"),
    [
        ({}, "cents.md", "`memlint init`"),
        ({"wiki/index.md": ""}, "MEMORY.md", "not an auto-memory note"),
        ({"wiki/index.md": "", "~memory/k.md": "ghp_" + "a1B2c3D4e5F6" * 3}, "k.md", "a secret"),
    ],
)
def test_refusals(workspace, memlint, files, name, cause):
    workspace.write(STORE | files)
    done = memlint("promote", workspace.path(f"~memory/{name}"))
    assert (done.status, cause in done.err) == (2, True)
    assert workspace.path(f"~memory/{name}").exists()
