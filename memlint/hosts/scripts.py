"""What a hook's command runs. Nothing is executed."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from memlint.hosts.hooks import Hook
from memlint.hosts.placement import Scope, placements, scope_of
from memlint.memory.document import Document
from memlint.memory.layouts import peek
from memlint.memory.memory import Memory

if TYPE_CHECKING:
    from memlint.formats.shell import Command, Word

_INTERPRETER = r"python[\d.]*|py|(?:ba|z|da|k)?sh|source|\.|node|bun|deno|tsx|ts-node|ruby|perl|php"
_LAUNCHERS = ("uv", "npx", "bunx", "poetry", "pipenv", "pnpm")
_SCRIPT_SUFFIXES = tuple(".py .sh .bash .zsh .js .mjs .cjs .ts .rb .pl .php".split())
_OPTIONS_WITH_VALUES = frozenset("--with --python --project --env-file --package -W -X -o".split())
# After these, the arguments are code, or lie in another folder.
_NO_SCRIPT_OPTION = r"-|-[A-Za-z]{0,8}[cms]|-[eprC]|--(?:eval|directory|dir|cwd)(?:=.*)?"
_GIT_TOP = "$(git rev-parse --show-toplevel)"
_TESTS = r"\[\[? |\btest +(?:! +)?-|\bcommand -v|\bwhich "


class Script(Struct, frozen=True):
    path: Path
    runner: str  # the interpreter; empty when the file itself is run
    optional: bool  # the command tests for it first, or goes on without it


def hook_home(document: Document, memory: Memory) -> tuple[Scope, Path]:
    """The `.claude` folder, user's folder or plugin that a file of hooks belongs to."""
    if placement := memory.shared(placements).get(document):
        return placement.scope, placement.home
    for path in (document.path, *document.aliases):
        in_settings = path.name.startswith("settings")
        for home in path.parents[: 1 if in_settings else 3]:
            scope = scope_of(home, memory.project)
            if scope != "library" and (scope == "plugin") != in_settings:
                return scope, home
    return "library", document.path.parent


def hook_variables(document: Document, memory: Memory) -> dict[str, str]:
    """Those whose value is known. The user's hooks run in many projects."""
    scope, home = hook_home(document, memory)
    variables = {"HOME": str(memory.environment.home)}
    if scope == "plugin":
        variables["CLAUDE_PLUGIN_ROOT"] = str(home)
    elif scope in ("project", "nested"):
        variables["CLAUDE_PROJECT_DIR"] = str(home.parent)
    return variables


def hook_commands(document: Document, hook: Hook, memory: Memory) -> list["Command"]:
    """The simple commands of a hook, with the variables that are known here filled in."""
    import shlex

    from memlint.formats.shell import ShellLimitError, parse_shell

    if hook.type != "command" or hook.shell == "powershell":
        return []
    variables = hook_variables(document, memory)
    line = hook.action.text
    if memory.project.in_git and "CLAUDE_PROJECT_DIR" in variables:
        variables["GIT_TOP"] = str(memory.project.root)
        line = line.replace(_GIT_TOP, "${GIT_TOP}")
    if hook.arguments is not None:
        words = (
            re.sub(r"\$\{(\w+)\}", lambda name: variables.get(name[1], name[0]), word)
            for word in (line, *hook.arguments)
        )
        line = " ".join("$UNKNOWN" if "${" in word else shlex.quote(word) for word in words)
    try:
        return parse_shell(line, variables.get("CLAUDE_PROJECT_DIR"), variables)
    except ShellLimitError:
        return []


def hook_scripts(document: Document, hook: Hook, memory: Memory) -> Iterator[Script]:
    """The files that a hook runs, where their place can be known."""
    optional = bool(re.search(_TESTS, hook.action.text) or "||" in hook.action.text)
    for command in hook_commands(document, hook, memory):
        if command.argv and (script := _script_of(command, optional)):
            yield script


def hook_code(document: Document, hook: Hook, memory: Memory) -> str:
    """A hook's command, and the text of the scripts that it runs."""
    scripts = (peek(script.path) for script in hook_scripts(document, hook, memory))
    return "\n".join([hook.line, *(script.decode(errors="replace") for script in scripts)])


def _script_of(command: "Command", optional: bool) -> Script | None:
    program, *arguments = command.invocation
    runner = command.argv[0]
    is_runner = runner in _LAUNCHERS or re.fullmatch(_INTERPRETER, runner)
    word = _script_argument(runner, arguments) if is_runner else None
    if not word and "/" in program.text:
        runner, word = "", program
    # A Windows path means nothing to a POSIX shell.
    if not word or word.glob or re.search(r"^[A-Za-z]:|^%|\0", word.text):
        return None
    path = command.locate(word)
    return Script(Path(path), runner, optional) if path else None


def _script_argument(runner: str, arguments: list["Word"]) -> "Word | None":
    words = iter(arguments)
    for word in words:
        text = word.text
        if re.fullmatch(_NO_SCRIPT_OPTION, text):
            return None
        if text in _OPTIONS_WITH_VALUES:
            next(words, None)
        elif not (text[:1] == "-" or text in ("run", "exec") or re.fullmatch(_INTERPRETER, text)):
            # Node and the launchers try other suffixes and packages; a shell and Python do not.
            is_literal = "/" in text and (runner.endswith("sh") or runner.startswith("py"))
            return word if is_literal or text.endswith(_SCRIPT_SUFFIXES) else None
    return None
