"""The command line."""

import gc
import io
import os
import sys
from importlib import import_module

from memlint.model.errors import MemlintError
from memlint.model.own_folders import own_folder

# In the order that the help shows them. Each is a module of `commands`.
COMMANDS = (
    *("check", "status", "audit", "rule"),
    *("gc", "review", "promote", "sync", "log", "undo", "restore"),
    *("add", "revalidate", "observe", "recall", "brief"),
    *("init", "install", "uninstall"),
)
FAILURE = 2
INTERRUPTED = 130


def main() -> None:
    sys.exit(_as_process(sys.argv[1:]))


def lint_memory() -> None:
    sys.exit(_as_process(sys.argv[1:], "lint-memory"))


def lint_skills() -> None:
    sys.exit(_as_process(sys.argv[1:], "lint-skills"))


def system_gc() -> None:
    sys.exit(_as_process(sys.argv[1:], "system-gc"))


def run(arguments: list[str], program: str = "memlint") -> int:
    """Run a command and give its exit status. No traceback gets past here."""
    try:
        try:
            import_module("memlint.cli.app").build(program, arguments)(arguments, prog_name=program)
        finally:
            sys.stdout.flush()
    except SystemExit as done:
        if done.code == INTERRUPTED:  # as typer reports it
            return _interrupted(program)
        return done.code if isinstance(done.code, int) else 0
    except KeyboardInterrupt:
        return _interrupted(program)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return FAILURE
    except Exception as error:
        if os.environ.get("MEMLINT_DEBUG"):
            raise
        from memlint.report.terminal import printable

        print(f"{program}: {printable(_explain(error))}", file=sys.stderr)
        return FAILURE
    return 0


def _interrupted(program: str) -> int:
    print(f"{program}: interrupted; `memlint log` shows any change that was begun", file=sys.stderr)
    return INTERRUPTED


def _as_process(arguments: list[str], program: str = "memlint") -> int:
    if sys.getfilesystemencoding() != "utf-8":
        # Notes name files in UTF-8, whatever the locale says.
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
    # A run is short and makes few cycles; looking for them would cost a fifth of its time.
    gc.disable()
    sys.stdout = sys.stdout or io.StringIO()  # closed, as some schedulers leave it
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    status = run(arguments, program)
    gc.freeze()
    return status


def _explain(error: Exception) -> str:
    if isinstance(error, MemlintError):
        return str(error)
    if isinstance(error, OSError):
        if not error.filename:
            return error.strerror or str(error)
        message = f"cannot use {error.filename}: {error.strerror}"
        state = own_folder("state", dict(os.environ), os.path.expanduser("~"))
        if state.startswith(place := str(error.filename)) or place.startswith(state):
            message += (
                "; memlint keeps its records there, unless XDG_STATE_HOME names another place"
            )
        return message
    return f"internal error: {type(error).__name__}: {error} (MEMLINT_DEBUG=1 shows where)"
