import os
import shlex

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memlint.formats.shell import ShellLimitError, parse_shell


def parse(script):
    return parse_shell(script, "/work", {"HOME": "/home/dev"})


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("git stash 2>/dev/null", ["git stash"]),
        ("git 2>/dev/null stash", ["git stash"]),
        ("git 2>&- stash", ["git stash"]),
        ("echo fix#2 && git stash # why", ["echo 'fix#2'", "git stash"]),
        ("git commit -m 'no git stash'", ["git commit -m 'no git stash'"]),
        ("git \\\n  stash", ["git stash"]),
        ("A=1 sudo -u me env B=2 timeout 5s /usr/bin/git stash", ["git stash"]),
        ("command -v git", ["command -v git"]),
        ("bash -lc 'git stash'", ["bash -lc 'git stash'", "git stash"]),
        ("bash <<EOF\ngit stash\nEOF", ["bash", "git stash"]),
        ("echo $(git stash)", ["git stash", "echo '$(git stash)'"]),
        ("cat <<'EOF'\ngit stash $(ls)\nEOF", ["cat"]),
        ("cat <<EOF; cat b\ngit stash\nEOF\nls", ["cat", "cat b", "ls"]),
        ("cat <<A <<B\none\nA\ntwo\nB", ["cat"]),
        ("cat <<EOF > a && ls\ntext\nEOF", ["cat", "ls"]),
        ("cat ~/a \"$HOME/b c\" '~/d' e\\ f", ["cat /home/dev/a '/home/dev/b c' '~/d' 'e f'"]),
        ("cat {a,b}.md", ["cat a.md b.md"]),
        ('D=~/m; for f in a b; do cat "$D/$f"; done', ["cat /home/dev/m/a", "cat /home/dev/m/b"]),
        ('echo "a\\"b\n $HOME $HOME"', ["echo 'a\"b\n /home/dev /home/dev'"]),
        ("if [ -f a ]; then cat a; else ls; fi", ["cat a", "ls"]),
    ],
)
def test_commands(script, expected):
    assert [shlex.join(command.argv) for command in parse(script)] == expected


def test_working_folder_follows_cd_but_not_out_of_a_subshell():
    commands = parse("cd a && x; (cd /b; x); x; cd -; x; cd; x; cd $WHERE; x")
    folders = ["/work/a", "/b", "/work/a", "/work", "/home/dev"]
    found = [command.cwd for command in commands if command.words == ["x"]]
    assert found == [*map(os.path.normpath, folders), None]


def test_a_redirection_belongs_to_the_command_before_it():
    first, second, third = parse("a && b | c > out 2>&1")
    assert (first.redirects, second.redirects, second.sink) == ([], [], third)
    assert [redirect.writes_file for redirect in third.redirects] == [True, False]


@pytest.mark.parametrize("script", ["cat > a <<'X'\nhi\nX", "cat <<X; :\nhi\nX", "cat <<< 'hi\n'"])
def test_heredoc_bodies_are_kept_apart(script):
    command = parse(script)[0]
    assert (command.words, command.heredocs) == (["cat"], ["hi\n"])


def test_words_say_whether_they_are_globs_and_whether_they_are_known():
    parts = parse("cat *.md '*.md' $X/a")[0].parts[1:]
    assert [(p.glob, p.known) for p in parts] == [(True, True), (False, True), (False, False)]


def test_long_chains_are_followed_and_deep_nesting_is_refused():
    assert len(parse(" && ".join(["ls > a"] * 2000))) == 2000
    with pytest.raises(ShellLimitError):
        parse("echo " + "$(echo " * 500 + ")" * 500)


@pytest.mark.parametrize("piece", ["<", "|", ">", "[a]("])
def test_a_long_run_of_errors_is_refused_before_it_takes_quadratic_time(piece):
    with pytest.raises(ShellLimitError, match="valid syntax"):
        parse(piece * 100_000)
    assert parse(f"cat > a <<'EOF'\n{piece * 100_000}\nEOF\nls")[-1].words == ["ls"]


PIECES = "cat a | && ; ( ) $( ` ' \" << <<< > 2> EOF \n for in do done { } , eval sh -c cd = \\ é"


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.lists(st.sampled_from([*PIECES.split(" "), " ", " ", " "]), max_size=30))
def test_any_text_parses_and_leaves_an_earlier_command_alone(pieces):
    assert parse("(first one);\n" + "".join(pieces))[0].words == ["first", "one"]
