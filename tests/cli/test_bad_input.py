"""Bad files and a bad machine get a clear message, and nothing is lost."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files and signals")
FIXABLE = "---\ntitle: a: b\n---\n"
BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 40))
BAD_FILES = {
    "latin-1": ("---\ntitle: a: b\n---\ncafé".encode("latin-1"), "not UTF-8"),
    "utf-16": (FIXABLE.encode("utf-16"), "not UTF-8"),
    "binary": (b"\0\1\2", "not UTF-8"),
    "broken yaml": (b"---\na: 1\n b: [\nstray\n---\n", "YAML"),
    "alias bomb": (f"---\n{BOMB}---\n".encode(), "aliases expand"),
    "alias loop": (b"---\na: &a [*a]\n---\n", "levels deep"),
    "deep yaml": (b"---\na: " + b"[" * 100_000 + b"]" * 100_000 + b"\n---\n", "levels deep"),
    "deep quotes": (b">" * 100_000 + b" x\n", "levels deep"),
    "huge": (b"x" * (8 * 2**20 + 1), "8 MiB"),
}


def only_fault(workspace, memlint, name):
    """The message of the one finding at `name`, given that its neighbour is still fixed."""
    workspace.write({"wiki/good.md": FIXABLE})
    done = memlint("check", "--fix", "--unsafe-fixes", "--output-format", "json")
    (finding,) = (f for f in done.json["findings"] if f["path"] == str(workspace.path(name)))
    assert (done.status, done.json["fixed"], finding["severity"]) == (1, 1, "error")
    return finding["message"]


@pytest.mark.parametrize("kind", BAD_FILES)
def test_a_bad_file_gets_one_finding_and_is_never_written(workspace, memlint, kind):
    content, cause = BAD_FILES[kind]
    workspace.write({"wiki/bad.md": content})
    assert cause in only_fault(workspace, memlint, "wiki/bad.md")
    assert workspace.path("wiki/bad.md").read_bytes() == content


@posix
@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("bad.md", lambda path: os.mkfifo(path), "not a regular file"),
        ("bad.md", lambda path: path.symlink_to("/dev/zero"), "not a regular file"),
        ("bad.md", lambda path: path.symlink_to("bad.md"), "symbolic links"),
        ("bad.md", lambda path: path.symlink_to("gone.md"), "does not exist"),
        ("loop", lambda path: path.symlink_to("."), "symlink loop"),
    ],
)
def test_a_special_file_gets_one_finding(workspace, memlint, name, make, cause):
    workspace.path("wiki").mkdir()
    make(workspace.path(f"wiki/{name}"))
    assert cause in only_fault(workspace, memlint, f"wiki/{name}")


def test_a_damaged_cache_is_rebuilt(workspace, memlint):
    workspace.write({"wiki/a.md": FIXABLE + "[x](gone.md)\n"})
    expected = memlint("check")
    files = [path for path in workspace.environment.cache_dir.rglob("*") if path.is_file()]
    assert files
    for damage in (lambda data: data[: len(data) // 2], lambda data: data.replace(b"e", b"3")):
        for path in files:
            path.write_bytes(damage(path.read_bytes()))
        assert memlint("check") == expected


def test_a_cache_that_cannot_be_written_is_done_without(workspace, memlint):
    workspace.write({"wiki/a.md": FIXABLE, "~/.cache": "a file, not a folder"})
    assert memlint("check") == memlint("check", "--no-cache")


def test_a_read_only_file_is_refused_by_name(workspace, memlint):
    workspace.write({"wiki/a.md": FIXABLE, "wiki/b.md": FIXABLE})
    workspace.path("wiki/b.md").chmod(0o444)
    done = memlint("check", "--fix")
    assert done.status == 2 and "b.md: it is read-only; nothing was changed" in done.err
    assert workspace.path("wiki/a.md").read_text() == FIXABLE


@posix
def test_a_full_disk_loses_nothing(workspace, spawn):
    import resource

    note = FIXABLE + "Long enough.\n" * 40_000
    workspace.write({"wiki/a.md": note})

    def fill():
        resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))

    done = spawn("memlint", "check", "--select", "DOC002", "--fix", preexec_fn=fill)
    assert done.status == 2 and "cannot write" in done.err and "nothing was changed" in done.err
    assert [path.read_text() for path in workspace.path("wiki").iterdir()] == [note]


def start(workspace, *arguments):
    program = Path(sys.executable).with_name("memlint")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([program, *arguments], env=workspace.variables, **pipes)


@posix
def test_a_closed_pipe_is_no_traceback(workspace):
    workspace.write({"wiki/a.md": "[x](gone.md)\n" * 2000})
    with start(workspace, "check") as process:
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode > 0


@posix
def test_ctrl_c_is_no_traceback(workspace):
    workspace.write({"wiki/a.md": "[x](gone.md)\n" * 2000})
    with start(workspace, "check") as process:
        process.stdout.read(1)  # it now waits on the full pipe
        process.send_signal(signal.SIGINT)
        assert process.communicate()[1].startswith(b"memlint: interrupted")
    assert process.returncode == 130


@posix
def test_an_ascii_locale_finds_the_same(workspace, spawn):
    workspace.write(
        {"wiki/é.md": "[語](語.md) [[café]] [ü](ü.md)\n", "wiki/café.md": "", "wiki/ü.md": ""}
    )
    plain = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    done = spawn("memlint", "check", "--select", "DOC", variables=plain)
    assert (done.status, done.err) == (0, "") and "Found 1 warning." in done.out


@posix
def test_a_file_name_that_is_not_utf8(workspace, spawn):
    workspace.write({os.fsdecode(b"wiki/caf\xe9.md"): FIXABLE, "wiki/index.md": "# Wiki\n"})
    for arguments in (
        ["check"],
        ["check", "--output-format", "sarif"],
        ["check", "--fix"],
        ["undo"],
    ):
        done = spawn("memlint", *arguments)
        assert done.status < 2 and not done.err


def test_a_missing_git_is_survived(workspace, spawn):
    workspace.commit({"wiki/a.md": "See `src/a.py` and [x](gone.md).\n"})
    done = spawn("memlint", "check", variables={"PATH": str(workspace.home)})
    assert (done.status, done.err) == (0, "") and "broken-link" in done.out


def test_a_path_that_is_missing_or_foreign_is_a_usage_error(workspace, memlint):
    workspace.write({"a.py": ""})
    assert "does not exist" in memlint("check", "gone.md").err
    assert memlint("check", "a.py").status == 2


def test_recall_needs_no_cache_and_the_log_says_where_its_records_go(workspace, memlint):
    workspace.write({"wiki/a.md": "Keep whole cents.\n", "~/.cache": "", "~/.local": ""})
    assert "whole cents" in memlint("recall", "cents").out
    assert "XDG_STATE_HOME" in memlint("log").err


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ('fail-on = "warn"', "`fail-on` cannot be 'warn'; choose from error, warning, info"),
        ('severity.DOC = "off"', "`severity` cannot be 'off'; choose from error"),
        ('wiki.require = ["date"]', "`wiki.require` cannot be 'date'; choose from evidence"),
    ],
)
def test_a_wrong_choice_in_the_settings_lists_the_right_ones(workspace, memlint, setting, message):
    workspace.write({"memlint.toml": setting})
    assert message in memlint("check").err


@posix
def test_a_file_name_cannot_start_a_line_of_output(workspace, memlint):
    workspace.write({"wiki/a\n::error::b.md": FIXABLE})
    for arguments in (["check"], ["check", "--fix"], ["log"], ["undo"]):
        assert "\n::error" not in memlint(*arguments).out
