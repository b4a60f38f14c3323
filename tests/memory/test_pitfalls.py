"""Faults that users of similar tools have met."""

import os

NOTE = "---\nname: {0}\ndescription: About {0}\n{1}\n---\nFact {0}.\n"


def snapshot(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and ".git" not in path.parts)
    return {path: path.read_bytes() for path in files}


def test_file_times_are_not_validation_dates(workspace, memlint):
    workspace.write(
        {
            "wiki/a.md": "---\nmetadata:\n  last_validated: 2026-01-10\n---\nA\n",
            "wiki/b.md": "---\nlast_validated: 2026-05-20\n---\nB\n",
            "wiki/c.md": "C\n",
        }
    )
    os.utime(workspace.path("wiki/b.md"), (1.58e9, 1.58e9))
    found = workspace.check(select=["expired", "never-validated"])
    assert [(f.path.name, f.name) for f in found] == [
        ("a.md", "expired"),
        ("c.md", "never-validated"),
    ]
    assert "142 days" in found[0].message
    before = snapshot(workspace.root)
    memlint("check", "--fix", "--unsafe-fixes")
    memlint("gc", "--apply")
    assert snapshot(workspace.root) == before


def test_the_cache_cannot_hide_an_expiry(workspace):
    workspace.write({"wiki/a.md": "---\nlast_validated: 2026-05-20\n---\nA\n"})
    assert workspace.check(select=["expired"]) == []
    workspace.today = "2026-08-19"
    assert len(workspace.check(select=["expired"])) == 1


def test_unreadable_is_not_empty(workspace, memlint):
    index = b"".join(b"- [N](n%d.md) %s\n" % (n, b"caf\xe9" * (n == 2)) for n in range(5))
    workspace.write({f"~memory/n{n}.md": f"Topic {n}\n" for n in range(6)})
    workspace.write({"~memory/MEMORY.md": index})
    found = [(f.name, f.path.name, f.line) for f in workspace.check()]
    assert found == [("unreadable-file", "MEMORY.md", 3)]
    memlint("check", "--fix", "--unsafe-fixes")
    assert workspace.path("~memory/MEMORY.md").read_bytes() == index


def test_an_ordinary_store_is_not_a_wiki(workspace, memlint):
    kinds = ["type: project", "metadata:\n  type: project"]
    workspace.write({f"~memory/n{n}.md": NOTE.format(f"n{n}", kinds[n % 2]) for n in range(40)})
    workspace.write({"~memory/MEMORY.md": "".join(f"- [n{n}](n{n}.md)\n" for n in range(40))})
    done = memlint("check")
    assert done.status == 0 and "WIK" not in done.out
    assert f"{workspace.environment.display(workspace.path('~memory'))}  (40 notes" in done.out


def test_finding_no_files_is_no_pass(memlint):
    done = memlint("check")
    assert done.status == 2 and "found no memory files" in done.err


def test_old_and_unread_notes_survive_a_clean_up(workspace, memlint):
    old = "---\nlast_validated: 2020-01-01\n---\n"
    workspace.write({f"~memory/n{n}.md": f"{old}Lesson {n}.\n" for n in range(19)})
    workspace.write({"~memory/push.md": f"{old}Never force-push to main\n"})
    before = snapshot(workspace.path("~memory"))
    memlint("gc", "--apply")
    memlint("check", "--fix")
    assert snapshot(workspace.path("~memory")).items() >= before.items()


def test_one_edit_changes_one_line(workspace, memlint):
    header = "---\nz: 1\n# why\nversion: 1.10\nat: 12:30\nid: 0123\nlast_validated: {}\n---\nBody"
    real = workspace.path("notes/a.md")

    def content(date):
        return ("\ufeff" + header.format(date)).replace("\n", "\r\n").encode()

    workspace.write({"notes/a.md": content("2026-01-10"), "wiki/index.md": ""})
    real.chmod(0o600)
    mode = real.stat().st_mode
    workspace.path("wiki/a.md").symlink_to(real)
    assert memlint("revalidate", "wiki/a.md").status == 0
    assert (real.read_bytes(), real.stat().st_mode) == (content("2026-06-01"), mode)
    assert workspace.path("wiki/a.md").is_symlink()


def test_a_fix_neither_spreads_nor_repeats(workspace, memlint):
    skill = "---\nname: log\ndescription: Keep the log: daily\n---\n"
    instructions = "Update the changelog after login.\n"
    workspace.write({".claude/skills/log-v2/SKILL.md": skill, "CLAUDE.md": instructions})
    shown = memlint("check", "--output-format", "json").json["findings"]
    memlint("check", "--fix", "--unsafe-fixes")
    fixed = snapshot(workspace.root)
    memlint("check", "--fix", "--unsafe-fixes")
    assert snapshot(workspace.root) == fixed
    assert workspace.path("CLAUDE.md").read_text() == instructions
    (run,) = memlint("log", "--output-format", "json").json["runs"]
    reasons = {f"{finding['name']}: {finding['message']}" for finding in shown}
    assert {action["reason"] for action in run["actions"]} <= reasons


def test_nothing_is_left_where_agents_or_git_look(workspace, memlint):
    name = ".claude/skills/ship/SKILL.md"
    workspace.commit({name: "---\nname: ship\ndescription: Ship: tag, push\n---\n"})
    memlint("check")
    memlint("audit")
    assert workspace.git("status", "--porcelain", "--ignored") == ""
    memlint("check", "--fix")
    assert workspace.git("status", "--porcelain", "--ignored") == f" M {name}\n"
    assert not workspace.environment.claude_dir.exists()
