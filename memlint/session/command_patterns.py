"""The patterns with which a guard names a command, such as `git push --force|-f`."""

import re
import shlex
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase

from memlint.formats.shell_command import Command, program_name

# Options whose value is a message, and so says nothing of what the command does.
_MESSAGE_OPTIONS = frozenset({"-m", "--message", "--body", "--title", "--notes"})
_WRITERS_OF_MESSAGES = frozenset({"git", "gh", "glab", "hg", "jj", "svn"})
# What may take a value ahead of git's subcommand. For other programs, any option may.
_GIT_OPTIONS = frozenset({"-C", "-c", "--git-dir", "--work-tree", "--namespace"})
# These write long options with one dash, so `-race` is not `-r -a -c -e`.
_WITHOUT_BUNDLES = frozenset(
    "clang ffmpeg find gcc go java openssl packer terraform tofu xcodebuild".split()
)
_WITHOUT_SUBCOMMANDS = frozenset(
    "cat chmod chown cp kill killall make mv pkill rm rmdir tee touch".split()
)


class CommandPattern:
    """A program, then operands in order and options anywhere. A word is a glob, or `a|b`."""

    def __init__(self, text: str) -> None:
        """Raises `ValueError` for a text that is no pattern."""
        words = shlex.split(text)
        if not words:
            raise ValueError("it is empty")
        if operator := next((word for word in words if not word.strip("|&;<>")), None):
            raise ValueError(f"a pattern is one command, and cannot hold `{operator}`")
        self.programs = [program_name(name) for name in words[0].split("|")]
        self._options = [word.split("|") for word in words[1:] if _is_option(word)]
        self._operands = [word.split("|") for word in words[1:] if not _is_option(word)]

    def matches(self, command: Command) -> bool:
        # As typed too, so that a pattern may name a wrapper such as `sudo`.
        return self._matches(command.argv) or self._matches(command.words)

    def _matches(self, words: Sequence[str]) -> bool:
        if not words or not _fits(program := program_name(words[0]), self.programs):
            return False
        options, operands, leading = _split_arguments(program, words[1:])
        if "--help" in options and ["--help"] not in self._options:
            return False
        bundles = () if program in _WITHOUT_BUNDLES else filter(_is_bundle, options)
        letters = {letter for bundle in bundles for letter in bundle[1:]}
        if not all(_has_option(options, letters, spellings) for spellings in self._options):
            return False
        if self._names_subcommand(program) and not any(
            _fits(word, self._operands[0]) for word in operands[:leading]
        ):
            return False
        remaining = iter(operands)
        return all(any(_fits(word, globs) for word in remaining) for globs in self._operands)

    def _names_subcommand(self, program: str) -> bool:
        return (
            bool(self._operands)
            and program not in _WITHOUT_SUBCOMMANDS
            and all(re.fullmatch(r"[a-z][a-z-]*", word) for word in self._operands[0])
        )


def _split_arguments(program: str, arguments: Sequence[str]) -> tuple[list[str], list[str], int]:
    """The options, the operands, and how many of the first operands could be the subcommand."""
    options: list[str] = []
    operands: list[str] = []
    leading = 0
    previous = ""
    for position, word in enumerate(arguments):
        is_message = program in _WRITERS_OF_MESSAGES and _takes_message(previous)
        if is_message or (program == "git" and not operands and previous in _GIT_OPTIONS):
            word = ""
        elif word == "--":
            operands += arguments[position + 1 :]
            break
        elif _is_option(word):
            options.append(word)
        else:
            operands.append(word)
            may_be_value = program != "git" and _is_option(previous) and "=" not in previous
            if not leading and not may_be_value:
                leading = len(operands)
        previous = word
    return options, operands, leading or len(operands)


def _takes_message(option: str) -> bool:
    return option in _MESSAGE_OPTIONS or (_is_bundle(option) and option.endswith("m"))


def _has_option(options: Sequence[str], letters: set[str], spellings: Sequence[str]) -> bool:
    """`-rf` is also `-fr` and `-r -f`; `--force` is also `--force=yes`."""
    return any(_is_bundle(s) and letters.issuperset(s[1:]) for s in spellings) or any(
        _fits(option, spellings) or _fits(option.partition("=")[0], spellings) for option in options
    )


def _is_option(word: str) -> bool:
    return word.startswith("-") and word != "-"


def _is_bundle(word: str) -> bool:
    return re.fullmatch(r"-[A-Za-z]+", word) is not None


def _fits(word: str, globs: Iterable[str]) -> bool:
    return any(word == glob or fnmatchcase(word, glob) for glob in globs)
