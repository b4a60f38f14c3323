"""What is a read, what is upkeep, and whose they are."""

from datetime import UTC, datetime
from pathlib import Path

import pytest

from benchmarks.transcripts import generate
from memlint.usage import scan as scanning


@pytest.mark.parametrize(
    ("command", "read"),
    [
        ("cat {m}/a.md", "a"),
        ("cat '{m}/a.md' \"{m}/b.md\" 2>/dev/null | head -40", "ab"),
        ("cd {m} && sed -n '1,40p' a.md; tail -n 5 ./b.md", "ab"),
        ("cd {m}/.. ; (cd /tmp); head -c 100 memory/a.md", "a"),
        ("cat {tilde}/a.md", "a"),
        ("cat $HOME/.claude/projects/*/memory/b.md", "b"),
        ("cat {m}/[ab].md", "ab"),
        ("cat {m}/{{a,c}}.md", "ac"),
        ("cat < {m}/a.md", "a"),
        ("cat 2>/dev/null {m}/a.md", "a"),
        ("cat {m}/a.md {m}/a.md", "a"),
        ('for f in {m}/?.md; do echo "== $f"; cat "$f"; done', "abc"),
        ("bash -c 'cat {m}/a.md'", "a"),
        ("find {m} -name '?.md' -exec cat {{}} +", "abc"),
        ("ls {m}/?.md | xargs cat", "abc"),
        ("ls -la {m} {m}/a.md", ""),
        ("wc -l {m}/*.md", ""),
        ("cat {m}/a.md | wc -l", ""),
        ("cat {m}/a.md > /tmp/copy.txt", ""),
        ("cat {m}/a.md >/dev/null", ""),
        ("cat '{m}/*.md'", ""),
        ("echo 'cat {m}/a.md'", ""),
        ("# cat {m}/a.md", ""),
        ("git commit -m 'See {m}/a.md; cat {m}/b.md'", ""),
        ('git commit -m "$(cat {m}/a.md)"', ""),
        ("cat <<'EOF'\ncat {m}/a.md\nEOF", ""),
        ("grep -n pnpm {m}/a.md", ""),
        ("test -f {m}/a.md && stat {m}/a.md", ""),
        ("cat a.md", ""),
    ],
)
def test_shell_reads(command, read, store, session, audit, workspace):
    tilde = f"~/{store.relative_to(workspace.home).as_posix()}"
    session().run(command.format(m=store, tilde=tilde))
    report = audit()
    assert report.column("reads") == {f"{name}.md": 1 for name in read}
    assert report["window"]["upkeep_sessions"] == 0


@pytest.mark.parametrize(
    "command",
    [
        "echo '- [d](d.md)' >> {m}/MEMORY.md",
        "cat > {m}/since-deleted.md <<'EOF'\nText\nEOF",
        "sed -i.bak 's/x/y/' {m}/b.md",
        "perl -pi -e 's/x/y/' {m}/*.md",
        "cd {m} && rm old.md",
        "cp /tmp/d.md {m}/",
        "mv {m}/old.md /tmp/",
        "echo x | tee -a {m}/b.md",
        "memlint check --fix",
        "uvx --from agent-memlint memlint promote b.md --to wiki",
        "lint-memory --fix {m}",
        "python3 - <<'EOF'\nfrom pathlib import Path\nPath('{m}/b.md').write_text('x')\nEOF",
    ],
)
def test_a_session_that_writes_by_shell_is_upkeep(command, store, session, audit):
    session().read(store / "a.md").run(command.format(m=store))
    report = audit()
    assert (report.column("reads"), report.column("upkeep_reads")) == ({}, {"a.md": 1})
    assert report.column("verdict")["a.md"] == "upkeep-only"


@pytest.mark.parametrize(
    "command",
    ["memlint check", "memlint audit", "memlint gc", "cp {m}/b.md /tmp/", "echo x > docs/b.md"],
)
def test_looking_at_a_store_is_not_upkeep(command, store, session, audit):
    session().read(store / "a.md").run(command.format(m=store))
    assert audit().column("reads") == {"a.md": 1}


def test_upkeep_of_one_store_is_work_for_another(store, write, session, audit, workspace):
    write({"wiki/page.md": "Text\n"})
    page = workspace.path("wiki/page.md")
    session().read(store / "a.md").read(page).edit(page)
    report = audit()
    assert (report.column("reads"), report.column("upkeep_reads")) == ({"a.md": 1}, {"page.md": 1})


def test_what_failed_does_not_count(store, session, audit):
    (
        session()
        .read(store / "a.md", failed=True)
        .edit(store / "a.md", failed=True)
        .run(f"cat {store}/a.md", failed=True, output="PreToolUse:Bash hook error: no")
        .run(f"false && cat {store}/a.md", failed=True, output="Exit code 1")
        .run(f"cat {store}/a.md | head", output=f"cat: {store}/a.md: No such file or directory")
        .run(f"cat {store}/b.md && make", failed=True, output="Exit code 2\nAbout b.")
    )
    assert audit().column("reads") == {"b.md": 1}


def test_mentions_are_reads_and_the_rest_is_counted_apart(store, write, session, audit, workspace):
    rule = "---\npaths: ['src/**']\n---\nText\n"
    write({".claude/rules/src.md": rule, ".claude/commands/ship.md": "Go\n", "memory.jsonl": ""})
    write({".claude/skills/deploy/SKILL.md": "---\nname: deploy\n---\n"})
    loaded = {"type": "nested_memory", "path": str(workspace.path(".claude/rules/src.md"))}
    (
        session()
        .record("attachment", attachment={"type": "file", "filename": str(store / "a.md")})
        .record("attachment", attachment={"type": "edited_text_file", "filename": f"{store}/b.md"})
        .record("attachment", attachment=loaded)
        .call("Grep", pattern="x", path=store / "b.md", output=f"{store}/c.md")
        .call("Grep", pattern="x", path=store)
        .run(f"grep -l x {store}/*.md")
        .call("Glob", pattern="*.md", path=store)
        .call("Skill", skill="deploy")
        .record("user", message={"content": "<command-name>/deploy</command-name>"})
        .call("SlashCommand", command="/ship now")
        .call("mcp__memory__search_nodes", query="port")
    )
    report = audit()
    assert report.column("reads") == {"a.md": 1}
    assert report.column("loads") == {"src.md": 1}
    assert report.column("searches") == {"b.md": 1}
    assert {s["tier"]: s["searches"] for s in report["stores"] if s["searches"]} == {
        "auto-memory": 2
    }
    assert report.column("uses") == {"SKILL.md": 2, "ship.md": 1, "memory.jsonl": 1}


def test_a_fork_counts_nothing_twice(store, session, audit):
    first = session().read(store / "a.md")
    fork = session("s2").append(first.path.read_text().replace('"s1"', '"s2"'))
    fork.read(store / "b.md").read(store / "c.md")
    assert audit().column("reads") == {"a.md": 1, "b.md": 1, "c.md": 1}


def test_subagents_belong_to_their_parent(store, session, audit):
    working, upkeep = session(), session("s2").edit(store / "MEMORY.md")
    working.subagent("agent-1").read(store / "a.md")
    working.subagent("workflows/w/agent-2").read(store / "b.md")
    upkeep.subagent("agent-3").read(store / "c.md")
    report = audit()
    assert (report["window"]["sessions"], report["window"]["upkeep_sessions"]) == (2, 1)
    assert report.column("reads") == {"a.md": 1, "b.md": 1}
    assert report.column("upkeep_reads") == {"c.md": 1}
    assert (report["summary"]["never_opened"], report["summary"]["never_opened_at_work"]) == (0, 1)


def test_a_subagent_that_writes_makes_its_parent_upkeep(store, session, audit):
    session().read(store / "a.md").subagent("agent-1").edit(store / "b.md")
    assert audit().column("upkeep_reads") == {"a.md": 1}


def test_sessions_come_from_worktrees_and_subfolders(store, session, audit, workspace, tmp_path):
    workspace.commit({"wiki/page.md": "Text\n", "src/a.py": ""})
    worktree = tmp_path.resolve() / "feature"
    workspace.git("worktree", "add", "--quiet", str(worktree))
    session("in-worktree", cwd=worktree).run("cat wiki/page.md")
    session("in-subfolder", cwd=workspace.root / "src").run("cat ../wiki/page.md")
    session("elsewhere", cwd=f"{workspace.root}-2").run("cat wiki/page.md")
    for _ in ("while the worktree is there", "after it is removed"):
        report = audit()
        assert (report["window"]["sessions"], report.column("reads")) == (2, {"page.md": 2})
        if worktree.exists():
            workspace.git("worktree", "remove", str(worktree))


def test_counts_of_a_generated_month_read_by_several_processes(tmp_path, monkeypatch, audit):
    monkeypatch.setattr(scanning, "_BATCH_BYTES", 1 << 20)
    workload = generate(tmp_path, 12, notes=20, end=datetime(2026, 6, 1, tzinfo=UTC))
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(workload.claude_dir))
    monkeypatch.chdir(workload.project)
    report = audit()
    assert report["window"]["sessions"] == workload.sessions
    assert report.column("reads") == dict(+workload.reads) != {}
    assert report.column("upkeep_reads") == dict(+workload.upkeep_reads)
    assert {Path(file["path"]).parent for file in report["files"]} == {workload.store}
