"""Where cold notes belong, and what `--apply` does about it."""

import pytest

from memlint.hosts import paths_match, scope_patterns

CODE = ["src/billing/tax.py", "src/billing/vat.py", "src/billing/fee.py", "app/[id]/page.tsx"]
SECRET = "ghp_" + "a1B2c3D4e5F6" * 3


@pytest.fixture
def cold(workspace, write, session):
    """A project with one working session, which opened none of these notes."""
    workspace.commit(dict.fromkeys([*CODE, "CLAUDE.md"], ""))
    session()

    def cold(index=None, **notes):
        index = index or "".join(f"- [{name}]({name}.md) — hook\n" for name in notes)
        write({f"~memory/{name}.md": text for name, text in (notes | {"MEMORY": index}).items()})
        return workspace.path("~memory")

    return cold


def snapshot(*folders):
    files = (path for folder in folders for path in folder.rglob("*.md"))
    return {path: path.read_bytes() for path in files}


@pytest.mark.parametrize(
    ("text", "home", "trigger"),
    [
        ("Never run `git stash` here: sessions share it.", "guard", "git stash"),
        ("Use `pnpm add`, not `npm install <package>`.", "guard", "npm install"),
        ("**Do not** use git rebase on shared branches.", "guard", "git rebase"),
        ("`terraform destroy` is forbidden.", "guard", "terraform destroy"),
        ("Never run `git push` without asking.", "index-line", ""),
        ("Always run `make lint` first.", "index-line", ""),
        ("Never use `any` in new code.", "index-line", ""),
        ("Do not make assumptions.", "index-line", ""),
        ("Round half up in `src/billing/tax.py:12`.", "path-rule", "src/billing/tax.py"),
        ("Amounts under `billing/` are in cents.", "path-rule", "src/billing/**"),
        ("Keep tax.py, vat.py and fee.py in step.", "path-rule", "src/billing/**"),
        ("Round in `{project}/src/billing/vat.py`.", "path-rule", "src/billing/vat.py"),
        ("`app/[id]/page.tsx` is cached.", "path-rule", "app/**"),
        ("Amounts in `src/gone.py` are in cents.", "cold-storage", ""),
        ("This was moved out of `CLAUDE.md`.", "cold-storage", ""),
        ("---\ntype: user\n---\nShe wrote `src/billing/tax.py`.", "index-line", ""),
        ("Always " + "think and " * 40 + "act.", "cold-storage", ""),
        ("---\ndescription: Never log tokens\n---\n" + "It went so. " * 30, "index-line", ""),
        ("See the backlog. Do not copy it here.", "cold-storage", ""),
        ("", "cold-storage", ""),
    ],
)
def test_homes(text, home, trigger, cold, audit):
    cold(note=text)
    filing = audit().column("filing")["note.md"]
    assert (filing["home"], filing["command"] or " ".join(filing["globs"])) == (home, trigger)


def test_apply_files_what_it_can_and_undo_puts_it_back(cold, audit, memlint, workspace):
    store = cold(
        tax="---\ndescription: Rounding\n---\nRound half up in `src/billing/`.\n",
        old="The launch went well.\n",
        terse="Keep answers short.\n",
        stash="Never run `git stash`.\n",
    )
    before = snapshot(store, workspace.root)
    (index,) = audit()["indexes"]
    assert (index["before"]["lines"], index["after"]["lines"]) == (4, 2)
    assert 'command = "git stash"' in memlint("audit", "--diff").out
    assert snapshot(store, workspace.root) == before

    assert memlint("audit", "--apply").status == 0
    assert sorted(path.name for path in store.iterdir()) == ["MEMORY.md", "stash.md"]
    assert (
        store / "MEMORY.md"
    ).read_text() == "- Keep answers short.\n- [stash](stash.md) — hook\n"
    rule = workspace.memory().document(workspace.path(".claude/rules/tax.md"))
    assert rule.text.endswith("# Rounding\n\nRound half up in `src/billing/`.\n")
    globs = [pattern.text for pattern in scope_patterns(rule)]
    assert [path for path in CODE if paths_match(globs, path)] == CODE[:3]

    assert "Nothing to file" in memlint("audit", "--apply").out
    assert memlint("undo").status == 0
    assert snapshot(store, workspace.root) == before


def test_only_named_notes_are_filed(cold, memlint):
    store = cold("- a.md: one\r\n## More\r\n- [b](b.md)\r\n", a="Old.\n", b="Old too.\n")
    memlint("audit", "--apply", store / "a.md")
    assert snapshot(store) == {
        store / "b.md": b"Old too.\n",
        store / "MEMORY.md": b"## More\r\n- [b](b.md)\r\n",
    }


def test_a_rule_keeps_no_link_to_a_note(cold, memlint, workspace):
    cold(
        tax="In `src/billing/`, see [[old]], [that](old.md) and [this](https://a.example).", old=""
    )
    memlint("audit", "--apply")
    text = workspace.path(".claude/rules/tax.md").read_text()
    assert text.endswith("see old, that and [this](https://a.example).\n")


def test_a_rule_never_overwrites_another(cold, memlint, workspace):
    cold(tax="Round in `src/billing/`.\n")
    workspace.write({".claude/rules/tax.md": "Mine.\n"})
    memlint("audit", "--apply")
    assert workspace.path(".claude/rules/tax.md").read_text() == "Mine.\n"
    assert workspace.path(".claude/rules/tax-2.md").exists()


@pytest.mark.parametrize(
    ("index", "notes", "reason"),
    [
        (None, {"a": f"`src/billing/` uses {SECRET}"}, "it holds a secret"),
        (None, {"a": "Keep it short.\n\n**Why:** time."}, "put its lesson in the index"),
        (None, {"a": "Never `rm -r`; see [[b]].", "b": "[[c]]", "c": "Old."}, "b.md points to it"),
        ("- [a](a.md) and [b](b.md)\n", {"a": "Old.", "b": "Old."}, "MEMORY.md points to it"),
        ("- [a](a.md)\n  - a detail\n", {"a": "Old."}, "MEMORY.md points to it"),
        ("We ship on Fridays; see a.md.\n", {"a": "Old."}, "MEMORY.md points to it"),
    ],
)
def test_a_note_that_cannot_go_whole_stays(index, notes, reason, cold, memlint, workspace):
    store = cold(index, **notes)
    before = snapshot(store, workspace.root)
    done = memlint("audit", "--apply")
    assert reason in done.out and SECRET not in done.out
    assert snapshot(store, workspace.root) == before


def test_a_subagents_note_becomes_a_rule_only_when_named(cold, write, session, audit):
    note = ".claude/agent-memory/critic/tax.md"
    write({note: "Round in `src/billing/`.\n"})
    session("s2").call("Agent", subagent_type="critic")
    assert audit("--apply")["actions"] == []
    assert [action["kind"] for action in audit("--apply", note)["actions"]] == ["path-rule"]


def test_new_notes_read_notes_and_wiki_pages_are_never_filed(
    cold, write, session, audit, workspace
):
    store = cold(used="Old.\n")
    session("s2").read(store / "used.md")
    write({"wiki/page.md": "Old.\n"})
    workspace.write({"~memory/new.md": "New.\n"})
    assert audit("--apply")["actions"] == []


def test_sessions_of_upkeep_alone_make_nothing_cold(store, session, audit):
    session().edit(store / "MEMORY.md")
    assert audit("--apply")["actions"] == []


def test_a_note_that_a_staying_page_names_stays(store, session, write, memlint, workspace):
    path = (store / "c.md").relative_to(workspace.environment.home).as_posix()
    write({"~memory/a.md": "For details see `b.md`.\n", "CLAUDE.md": f"Read ~/{path} first.\n"})
    session().read(store / "a.md")
    text = memlint("audit", "--apply").out
    assert "a.md points to it" in text and "CLAUDE.md points to it" in text
    assert (store / "b.md").exists() and (store / "c.md").exists()


def test_a_note_is_filed_by_the_name_that_the_report_shows(store, session, memlint):
    session().read(store / "a.md")
    assert memlint("audit", "--apply", "b.md").status == 0
    assert sorted(path.name for path in store.iterdir()) == ["MEMORY.md", "a.md", "c.md"]
