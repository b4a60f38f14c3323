"""Calls of task runners, in commands as notes write them: with prompts and placeholders."""

import re
from collections.abc import Iterator

from msgspec import Struct

from memlint.model.span import Span

_PROGRAMS = "make|just|npm|pnpm|yarn|bun|uv|poetry|pdm|hatch|rye|poe"
# At the start of a command, after a prompt or variable assignments.
_CALL = (
    r"(?:^|&& |\|\| |; |\()[ \t]{0,20}(?:[$>] )?(?:[A-Z_]{1,40}=\S{0,80} ){0,5}"
    rf"({_PROGRAMS}|cd)((?: +[^\s&|;#)]++){{1,12}})"
)
# Outside code, "make", "just" and "yarn" are English unless they follow "run".
_CALL_IN_PROSE = (
    r"\b(p?npm(?= run )|(?<=\b[Rr]un )(?:make|just|yarn|pnpm|bun))((?: run)? [\w:-]*\w)"
    r"(?![\w/*<{-]|:\S)"
)
_TARGET = r"[A-Za-z][\w:.-]*(?<![:.-])"
_FOLDER_OPTIONS = ("-C", "--directory", "--prefix", "--cwd", "--dir")
_VALUE_OPTIONS = (*_FOLDER_OPTIONS, "--filter", "-F", "--workspace", "-j", "--with", "--extra")
_HARMLESS_OPTIONS = ("-r", "--recursive", "-s", "--silent", "--workspaces", "--parallel", "-B")
# What each client does itself, with no script of that name.
_OWN_COMMANDS = (
    "access add approve-builds audit autoclean bin cache cat-file check config constraints create"
    " dedupe deploy dlx doctor env exec explain fetch global help i ignored-builds import info init"
    " install licenses link list ln login logout ls node npm outdated owner pack patch patch-commit"
    " patch-remove plugin pm prune publish rebuild recursive remove rm root self-update set setup"
    " stage store tag un uninstall unlink unplug up update upgrade upgrade-interactive version"
    " versions view whoami why workspaces x"
)


class Invocation(Span, frozen=True):
    runner: str
    target: str
    only_scripts: bool  # false if the same words can also run a program
    folder: str  # where it is run, if the script says

    @property
    def key(self) -> tuple[str, str]:
        return self.runner, self.target


class _Words(Struct):
    operands: list[re.Match[str]]
    folder: str


def invocations(script: str, offset: int = 0, in_prose: bool = False) -> Iterator[Invocation]:
    """Each runs from the program to its target. `offset` is added to their spans."""
    folder = ""
    for call in re.finditer(_CALL_IN_PROSE if in_prose else _CALL, script, re.MULTILINE):
        if call[1] == "cd":
            folder = call[2].split()[0]
        elif (words := _without_options(script, call)) and (
            found := _target(call[1], [word[0] for word in words.operands])
        ):
            runner, index, only_scripts = found
            # Make alone takes several targets.
            for word in words.operands[index : None if call[1] == "make" else index + 1]:
                if not re.fullmatch(_TARGET, word[0]):
                    break
                # No program has a colon in its name, and `npm test` runs nothing but a script.
                sure = runner == "node" and (":" in word[0] or word[0] == "test")
                span = (offset + call.start(1), offset + word.end())
                is_first = word is words.operands[index]
                sure = (sure or only_scripts) and is_first and not (in_prose and not index)
                yield Invocation(*span, runner, word[0], sure, words.folder or folder)


def _without_options(script: str, call: re.Match[str]) -> _Words | None:
    """None if an option that we do not know comes before the target."""
    found = _Words([], "")
    words = re.compile(r"\S+").finditer(script, *call.span(2))
    for word in words:
        option, equals, value = word[0].partition("=")
        if option in _VALUE_OPTIONS or (option == "-w" and call[1] == "npm"):
            if not equals and (following := next(words, None)):
                value = following[0]
            if option in _FOLDER_OPTIONS:
                found.folder = value
        elif option.startswith("-") and option not in _HARMLESS_OPTIONS:
            break
        elif not equals and not option.startswith("-"):
            found.operands.append(word)
    return found if found.operands else None


def _target(program: str, operands: list[str]) -> tuple[str, int, bool] | None:
    """The runner, which operand is the target, and whether that can only be a script."""
    first = operands[0]
    if program in ("make", "just"):
        return program, 0, True
    if program == "poe":
        return "python", 0, True
    if program in ("uv", "poetry", "pdm", "hatch", "rye"):
        if first != "run" or len(operands) < 2:
            return None
        through_poe = operands[1] in ("poe", "task") and len(operands) > 2
        return ("python", 2, True) if through_poe else ("python", 1, False)
    if first in ("run", "run-script"):
        return ("node", 1, program in ("npm", "pnpm")) if len(operands) > 1 else None
    if program == "yarn" and first == "workspace":
        return ("node", 2, False) if len(operands) > 2 and operands[2] != "run" else None
    if program == "npm":
        return ("node", 0, False) if first in ("test", "start") else None
    if first in _OWN_COMMANDS.split() or (program == "bun" and first in ("test", "build")):
        return None
    return "node", 0, False
