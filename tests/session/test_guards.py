from pathlib import Path

import pytest

from memlint.config.schema import Guard
from memlint.session.guards import Attempt, Judge
from memlint.session.replay import replay_guards
from memlint.usage import PastAction

STASH = """
[[guards]]
name = "no-stash"
reason = "Sessions share one stash."
command = "git stash"
unless = ["git stash list"]
must-match = ["git stash pop"]
must-not-match = ["git stash list"]
"""
MIGRATIONS = """
[[guards]]
name = "frozen"
reason = "Add a new migration."
edit = "migrations/*.sql"
unless = ["migrations/next.sql"]
must-match = ["migrations/1.sql"]
must-not-match = ["src/1.sql"]
"""
ON = "[hooks]\nguards = true\n"

# pattern: (what it refuses, what it lets through)
COMMANDS = {
    "git stash": (
        [
            "git stash",
            "git stash 2>/dev/null",
            "git 2>/dev/null stash",
            "git commit -m fix#2 && git stash",
            "cd web; /usr/bin/git -C .. -c a=b --no-pager stash pop",
            "GIT_TRACE=1 sudo -u me git 'stash'",
            "echo $(git stash)",
            "bash -c 'git stash'",
            "if true; then git stash -u | cat; fi",
            "cat <<EOF > notes\ntext\nEOF\ngit stash",
            "git \\\n  stash",
        ],
        [
            "git status",
            "git commit -m 'never git stash'",
            "git commit -m stash",
            "git commit -m \"$(cat <<'EOF'\ngit stash\nEOF\n)\"",
            "cat <<EOF\ngit stash\nEOF",
            "echo git stash",
            "ls # git stash",
            "git --no-pager log stash",
            "git -C stash status",
            "git log --grep stash",
            "git stashed",
            "git stash --help",
            "git 'unclosed",
        ],
    ),
    "git push --force|-f": (
        ["git push -f", "git push origin main --force", "git push -uf origin x"],
        ["git push", "git push --force-with-lease", "git push -- -f", "git add -f x; git push"],
    ),
    "git commit --no-verify|-n": (
        ["git commit -nm x", "git commit -m x --no-verify"],
        ["git commit -m --no-verify", "git commit -am '-n'"],
    ),
    "rm -rf /": (["rm -vdfir /", "rm -r -f a b /"], ["rm -rf /tmp/x", "rm -r /"]),
    "git push main|*:main": (["git push origin HEAD:main"], ["git push origin maintenance"]),
    "kubectl delete": (["kubectl -n prod delete pod x"], ["kubectl get pod delete"]),
    "find -delete": (["find . -delete"], ["find . -depth -ls -newer x -type d"]),
    "go test -race": (["go test -race ./..."], ["go test -cover -parallel 2"]),
    "make deploy": (["make clean deploy"], ["make test"]),
    "sudo": (["sudo ls"], ["ls sudo"]),
    "npm|yarn install": (["yarn install"], ["pnpm install"]),
}


@pytest.mark.parametrize("pattern", COMMANDS)
def test_a_pattern_matches_the_command_and_not_its_data(workspace, pattern):
    project = workspace.project()
    judge = Judge(Guard("g", "why", command=pattern), project)
    refused, allowed = COMMANDS[pattern]
    assert [line for line in refused + allowed if judge.matches(Attempt(project, line))] == refused


@pytest.fixture
def attempt(send):
    def call(tool="Bash", **tool_input):
        reply = send("PreToolUse", tool_name=tool, tool_input=tool_input)
        assert reply is None or reply["hookSpecificOutput"]["permissionDecision"] == "deny"
        return reply and reply["hookSpecificOutput"]["permissionDecisionReason"]

    return call


def test_guards_are_off_until_switched_on_and_then_give_their_reason(workspace, attempt):
    workspace.write({"memlint.toml": STASH})
    assert attempt(command="git stash") is None
    workspace.write({"memlint.toml": ON + STASH})
    assert "Sessions share one stash." in attempt(command="git stash")
    assert attempt(command="git stash list") is None
    assert attempt(command="git stash list && git stash drop")


def test_an_edit_guard_covers_every_way_to_write(workspace, attempt):
    workspace.write({"memlint.toml": ON + MIGRATIONS})
    frozen = str(workspace.path("migrations/1.sql"))
    assert attempt("Edit", file_path=frozen)
    assert attempt("mcp__files__write_file", path=frozen)
    assert attempt(command="cd migrations && sed -i s/a/b/ 1.sql")
    assert attempt("Write", file_path=str(workspace.path("migrations/next.sql"))) is None
    assert attempt("mcp__files__read_file", path=frozen) is None
    assert attempt(command="cat migrations/1.sql") is None


def test_an_edit_guard_holds_in_every_worktree(workspace, attempt):
    workspace.commit({"memlint.toml": ON + MIGRATIONS})
    workspace.git("worktree", "add", "--quiet", "../second")
    assert attempt("Edit", file_path=str(workspace.path("../second/migrations/1.sql")))
    assert attempt("Edit", file_path=str(workspace.path("../other/migrations/1.sql"))) is None


def test_a_repository_cannot_switch_off_the_users_guards(workspace, attempt):
    workspace.write(
        {"~/.config/memlint/memlint.toml": ON + STASH, "memlint.toml": "[hooks]\nguards = false"}
    )
    assert attempt(command="git stash")


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ('["git stash pop"]', '["git pop"]', 'it must match "git pop", and does not'),
        ('unless = ["git stash list"]', "", 'it must not match "git stash list", and does'),
        ('"git stash"', '"git stash && ls"', "cannot hold `&&`"),
        ('"git stash"', '"git \'stash"', "no closing quotation"),
        ('command = "git stash"', "", "it needs either `command` or `edit`"),
    ],
)
def test_a_faulty_guard_allows_and_the_brief_says_why(workspace, attempt, hear, old, new, problem):
    workspace.write({"memlint.toml": ON + STASH.replace(old, new)})
    assert attempt(command="git stash") is None
    assert problem in hear("SessionStart")


def test_a_command_past_the_parsers_limit_is_allowed(workspace, attempt):
    workspace.write({"memlint.toml": ON + STASH})
    assert attempt(command="git stash; " + "(" * 500 + "ls" + ")" * 500) is None


def test_replay_counts_guards_that_are_not_on_yet(workspace):
    workspace.write({"memlint.toml": STASH + MIGRATIONS})
    done = [("git stash", None), ("ls", None), (None, workspace.path("migrations/1.sql"))]
    actions = [PastAction(*deed, None, None, "s", Path("s.jsonl"), 1) for deed in done]
    replays = replay_guards(workspace.project(), actions)
    assert [(r.guard.name, r.refused, r.judged) for r in replays] == [
        ("no-stash", actions[:1], 3),
        ("frozen", actions[2:], 3),
    ]


def test_an_edit_guard_sees_through_globs_and_folders(workspace, attempt):
    guard = '[[guards]]\nname = "g"\nreason = "r"\nedit = "db/applied/*.sql"\n'
    workspace.write({"memlint.toml": ON + guard, "db/applied/1.sql": "", "db/seed.txt": ""})
    refused = ["rm -r db", "mv db/applied old", "rm db/applied/1.*", "rm -rf *"]
    allowed = ["rm db/*.txt", "cp a.txt db", "mv b.txt .", "find . -iname '*.pyc' -delete"]
    assert [line for line in refused + allowed if attempt(command=line)] == refused


def test_a_reason_cannot_flood_the_session(workspace, attempt):
    workspace.write({"memlint.toml": ON + STASH.replace("Sessions", "word " * 10_000)})
    assert len(attempt(command="git stash")) == 2000
