"""What a shell command line does to files: which it prints, searches or changes."""

import os
import re
from collections.abc import Iterator

from msgspec import Struct

from memlint.formats.shell import Command, ShellLimitError, Word, parse_shell
from memlint.usage.calls import Use
from memlint.usage.own_commands import OWN_PROGRAMS, memlint_changes
from memlint.usage.programs import (
    FILTERS,
    HARMLESS,
    PRINTERS,
    SEARCHERS,
    edits_in_place,
    operands,
)

_REMOVERS = ("rm", "unlink", "trash", "touch", "truncate", "tee", "sponge")
_COPIERS = ("cp", "mv", "install", "ln", "rsync")
_INTERPRETERS = ("python", "python3", "node")
_WRITES_IN_SCRIPT = r"""write_text\(|writeFile|appendFile|open\([^()\n]{1,300}, ?["'][wa]"""
_WITH_EFFECTS = frozenset(
    {
        *PRINTERS,
        *SEARCHERS,
        *_REMOVERS,
        *_COPIERS,
        *OWN_PROGRAMS,
        *_INTERPRETERS,
        "perl",
        "find",
        "apply_patch",
    }
)


class Effect(Struct, frozen=True):
    use: Use
    subject: str
    glob: bool = False
    sure: bool = True  # it happened even if the command line as a whole failed


def shell_effects(script: str, cwd: str | None, variables: dict[str, str]) -> list[Effect]:
    if ">" not in script and _WITH_EFFECTS.isdisjoint(re.findall(r"[\w-]+", script)):
        return []
    try:
        commands = parse_shell(script, cwd, variables)
    except ShellLimitError:
        return []
    found: list[tuple[Use, str, bool, bool]] = []
    reached = True
    for command in commands:
        program = command.program
        for use, word in _uses(command, program):
            if subject := word.text if use is Use.UPKEEP else command.locate(word):
                found.append((use, subject, word.glob, reached))
        reached = reached and (program in HARMLESS or program in PRINTERS)
    # A lone command with a lone file has nothing else to have failed on.
    alone = len(found) == 1 and sum(c.program != "cd" for c in commands) == 1
    return [Effect(use, subject, glob, sure and not alone) for use, subject, glob, sure in found]


def _uses(command: Command, program: str) -> Iterator[tuple[Use, Word]]:
    for redirect in command.redirects:
        if redirect.writes_file:
            yield Use.WRITE, redirect.target
    arguments = command.invocation[1:]
    if program == "git" and arguments and arguments[0].text in ("rm", "mv"):
        program, arguments = arguments[0].text, arguments[1:]
    yield from memlint_changes(command, program)
    if program in _REMOVERS or edits_in_place(program, arguments):
        yield from ((Use.WRITE, word) for word in operands(program, arguments))
    elif program in _COPIERS:
        yield from ((Use.WRITE, word) for word in _copied(program, operands(program, arguments)))
    elif program == "apply_patch":
        for line in _inline_text(command).split("\n"):
            if line.startswith("*** ") and " File: " in line:
                yield Use.WRITE, Word(line.partition(" File: ")[2].strip())
    elif program in _INTERPRETERS:
        yield from ((Use.WRITE, word) for word in _written_by_script(_inline_text(command)))
    elif program in ("find", "ls"):
        yield from _listed(command, program, arguments)
    elif program in PRINTERS or program in SEARCHERS:
        files = operands(program, arguments)
        files += [r.target for r in command.redirects if r.operator == "<" and not r.descriptor]
        if program in SEARCHERS:
            piped_into = program.endswith("grep") and not _is_recursive(arguments)
            yield from ((Use.SEARCH, word) for word in files or ([] if piped_into else [Word(".")]))
        elif use := _fate_of_output(command):
            yield from ((use, word) for word in files)


def _fate_of_output(command: Command) -> Use | None:
    """Printed text is read only if it reaches the agent: not a file, `wc` or a commit message."""
    while not any(redirect.diverts_output for redirect in command.redirects):
        if command.sink is None:
            return Use.READ
        command = command.sink
        program = command.program
        if program in SEARCHERS:
            return Use.SEARCH
        if program not in PRINTERS and program not in FILTERS:
            break
    return None


def _inline_text(command: Command) -> str:
    return "\n".join([*command.heredocs, *command.words[1:]])


def _written_by_script(source: str) -> list[Word]:
    """An inline script that writes at all is taken to write the Markdown files that it names."""
    if not re.search(_WRITES_IN_SCRIPT, source):
        return []
    strings = re.findall(r"""["']([^"'\n{}]{1,300}\.md)["']""", source)
    # A sentence may end in a file's name too, and must not reach the history.
    return [Word(text) for text in strings if " " not in text or os.path.isabs(text)]


def _copied(program: str, words: list[Word]) -> list[Word]:
    if len(words) < 2:
        return []
    *sources, target = words
    written = [target]
    if not os.path.splitext(target.text)[1]:  # a folder
        names = [(os.path.basename(word.text), word) for word in sources]
        written = [Word(f"{target.text}/{n}", w.glob, w.known and target.known) for n, w in names]
    return written + sources if program == "mv" else written


def _listed(command: Command, program: str, arguments: list[Word]) -> Iterator[tuple[Use, Word]]:
    """A listing reads nothing, unless `-exec` or `xargs` hands the files to another program."""
    texts = [word.text for word in arguments]
    runner, printer = "", command
    if "-exec" in texts[:-1]:
        runner = texts[texts.index("-exec") + 1]
    elif "-delete" in texts:
        runner = "rm"
    elif command.sink and command.sink.words[:1] == ["xargs"]:
        runner, printer = command.sink.program, command.sink
    use = Use.WRITE if runner in _REMOVERS else Use.SEARCH if runner in SEARCHERS else None
    use = _fate_of_output(printer) if runner in PRINTERS else use
    if use is None:
        return
    if program == "ls":
        yield from ((use, word) for word in operands(program, arguments))
        return
    options = next((n for n, text in enumerate(texts) if text[:1] in "-(!"), len(texts))
    name = texts[texts.index("-name") + 1] if "-name" in texts[:-1] else "*"
    for folder in arguments[:options] or [Word(".")]:
        yield use, Word(f"{folder.text}/**/{name}", True, folder.known)


def _is_recursive(arguments: list[Word]) -> bool:
    flags = [word.text for word in arguments if word.text.startswith("-")]
    return any(f == "--recursive" or (f[1:2] != "-" and "r" in f.lower()) for f in flags)
