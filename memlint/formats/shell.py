"""Shell scripts as the simple commands that they run. Nothing is executed."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING

from memlint.formats.shell_command import Command, Redirect
from memlint.formats.shell_heredocs import lift_heredocs
from memlint.formats.shell_words import Word, expand, source_of
from memlint.model.errors import MemlintError

if TYPE_CHECKING:
    from tree_sitter import Node, Parser

__all__ = ["Command", "Redirect", "ShellLimitError", "Word", "parse_shell"]

LONGEST_SCRIPT = 1_000_000
DEEPEST_NESTING = 100
_MOST_LOOP_TURNS = 500  # past this many in all, a loop is followed once, its variable unknown
_LONGEST_VARIABLE = 4096
_CHUNK = 1024
_MOST_READS = 20 * LONGEST_SCRIPT // _CHUNK
_SHELLS = ("sh", "bash", "zsh", "dash", "ksh")
_REDIRECTS = ("file_redirect", "heredoc_redirect", "herestring_redirect")


class ShellLimitError(MemlintError):
    """The script is too long, too deeply nested or too broken to follow."""


def parse_shell(
    script: str, cwd: str | None = None, variables: Mapping[str, str] | None = None
) -> list[Command]:
    """Every simple command in `script`, in order, from all branches.

    Those in `$(...)`, `sh -c` and `eval` are included, and a `for` over literal words is unrolled.
    `variables` gives values to `$NAME`; `HOME` also serves `~`. Broken syntax yields what parses.
    """
    if len(script) > LONGEST_SCRIPT:
        raise ShellLimitError(f"the command is longer than {LONGEST_SCRIPT:,} characters")
    walker = _Walker({name: Word(value) for name, value in (variables or {}).items()})
    walker.move_to(cwd)
    walker.script(script)
    return walker.commands


@cache
def _parser() -> "Parser":
    import tree_sitter_bash
    from tree_sitter import Language, Parser

    return Parser(Language(tree_sitter_bash.language()))


def _parse(text: str) -> "Node | None":
    """None for a long run of errors, at each of which the parser would read all the rest again."""
    data = text.encode("utf-8", "replace")
    reads_left = _MOST_READS

    def read(offset: int, _point: object) -> bytes:
        nonlocal reads_left
        reads_left -= 1
        return data[offset : offset + _CHUNK] if reads_left > 0 else b""

    if len(data) > 4 * _CHUNK:
        _parser().parse(read)
    return _parser().parse(data).root_node if reads_left > 0 else None


class _Walker:
    def __init__(self, variables: dict[str, Word]) -> None:
        self.commands: list[Command] = []
        self.variables = variables
        self.cwd: str | None = None
        self.earlier_folders: list[str | None] = []
        self.lifted: dict[str, str] = {}
        self.depth = 0
        self.turns_left = _MOST_LOOP_TURNS

    def script(self, text: str) -> list[Command]:
        root = _parse(text)
        if (root is None or root.has_error) and "<<" in text:
            root = _parse(lift_heredocs(text, self.lifted))
        if root is None:
            raise ShellLimitError("the command is too far from valid syntax to follow")
        return self.visit(root)

    def visit(self, node: "Node") -> list[Command]:
        """Record the commands under `node`; give those whose output is the node's output."""
        self.depth += 1
        if self.depth > DEEPEST_NESTING:
            raise ShellLimitError(f"the command is nested more than {DEEPEST_NESTING} deep")
        kind = node.type
        if kind == "command":
            outputs = self.command(node)
        elif kind in ("list", "redirected_statement"):
            outputs = self.chain(node)
        elif kind == "pipeline":
            outputs = self.pipeline(node.named_children, [])
        elif kind == "for_statement":
            outputs = self.loop(node)
        elif kind == "variable_assignment":
            outputs = self.assign(node)
        elif kind in ("subshell", "command_substitution", "process_substitution"):
            with self.subshell():
                outputs = self.each(node.named_children)
        else:
            outputs = self.each(node.named_children)
        self.depth -= 1
        return outputs

    def each(self, nodes: list["Node"]) -> list[Command]:
        return [command for node in nodes if node.child_count for command in self.visit(node)]

    def chain(self, node: "Node") -> list[Command]:
        # `a && b > f || c` nests to the left, with each redirection around all that precedes it.
        steps: list[Node] = []
        while node.type in ("list", "redirected_statement") and node.named_child_count:
            node, *rest = node.named_children
            steps.extend(reversed(rest))
        earlier: list[Command] = []
        latest: list[Command] = []
        for step in reversed([*steps, node]):
            if step.type in _REDIRECTS:
                latest = self.redirect(step, latest or [self.record([])])
            elif step.type not in ("comment", "ERROR"):
                earlier += latest
                latest = self.visit(step)
        return earlier + latest

    def pipeline(self, stages: list["Node"], feeding: list[Command]) -> list[Command]:
        for stage in stages:
            outputs = self.visit(stage)
            if outputs:
                self.feed(feeding, outputs[0])
                feeding = outputs
        return feeding

    def feed(self, sources: list[Command], sink: Command) -> None:
        for source in sources:
            source.sink = sink

    def loop(self, node: "Node") -> list[Command]:
        variable, body = node.child_by_field_name("variable"), node.child_by_field_name("body")
        if variable is None or body is None:
            return self.each(node.named_children)
        sources = node.children_by_field_name("value")
        self.feed(self.each(sources), Command([], self.cwd))
        values = [word for source in sources for word in expand(source, self.variables)]
        name = source_of(variable)
        cost = len(values) * (1 + (body.end_byte - body.start_byte) // 200)
        if 0 < cost <= self.turns_left:
            self.turns_left -= cost
        else:
            values = [Word(f"${name}", known=False)]
        outputs = []
        for value in values:
            self.variables[name] = value
            outputs += self.visit(body)
        return outputs

    def assign(self, node: "Node") -> list[Command]:
        name, value = node.child_by_field_name("name"), node.child_by_field_name("value")
        if name is not None and value is not None:
            self.feed(self.each([value]), Command([], self.cwd))
            word = expand(value, self.variables)[0]
            if word.known and value.type != "array" and len(word.text) <= _LONGEST_VARIABLE:
                self.variables[source_of(name)] = word
            else:
                self.variables.pop(source_of(name), None)
        return []

    def command(self, node: "Node") -> list[Command]:
        arguments, redirects = [], []
        for child in node.named_children:
            kind = child.type
            if kind in _REDIRECTS:
                redirects.append(child)
            elif kind == "variable_assignment":
                self.feed(self.each(child.named_children), Command([], self.cwd))
            elif kind == "command_name":
                arguments += child.named_children
            elif kind != "comment":
                arguments.append(child)
        command = self.record(arguments)
        for redirect in redirects:
            self.redirect(redirect, [command])
        return [command, *self.follow(command)]

    def record(self, arguments: list["Node"]) -> Command:
        command = Command([], self.cwd)
        self.add_arguments(command, arguments)
        self.commands.append(command)
        return command

    def add_arguments(self, command: Command, arguments: list["Node"]) -> None:
        self.feed(self.each(arguments), command)
        for argument in arguments:
            command.parts += expand(argument, self.variables)

    def follow(self, command: Command) -> list[Command]:
        """Do what the command does to the shell itself: change folder, or run more script."""
        program = command.program
        if program in ("cd", "pushd", "popd"):
            operands = [w for w in command.invocation[1:] if w.text not in ("--", "-L", "-P")]
            if program == "popd" or command.argv[1:] == ["-"]:
                self.move_to(self.earlier_folders.pop() if self.earlier_folders else None)
            else:
                target = operands[0] if operands else self.variables.get("HOME")
                self.earlier_folders.append(self.cwd)
                self.move_to(command.locate(target) if target else None)
        elif program == "eval":
            return self.script(" ".join(command.argv[1:]))
        elif program in _SHELLS:
            for option, script in pairwise(command.argv):
                if re.fullmatch(r"-[a-z]{0,8}c[a-z]{0,8}", option):
                    return self.child_script(script)
        return []

    def child_script(self, script: str) -> list[Command]:
        with self.subshell():
            return self.script(script)

    @contextmanager
    def subshell(self) -> Iterator[None]:
        outer = self.cwd, self.earlier_folders
        self.earlier_folders = []
        yield
        folder, self.earlier_folders = outer
        self.move_to(folder)

    def redirect(self, node: "Node", commands: list[Command]) -> list[Command]:
        if node.type == "heredoc_redirect":
            return self.heredoc(node, commands)
        operands = [c for c in node.named_children if c.type not in ("file_descriptor", "ERROR")]
        operator = next((child.type for child in node.children if not child.is_named), "")
        if operator.endswith("-") or not operands:
            self.add_arguments(commands[-1], operands)
            return commands
        self.feed(self.each(operands[:1]), commands[-1])
        target = expand(operands[0], self.variables)[0]
        # The grammar files `a.md` under the redirection in `cat 2>/dev/null a.md`, and
        # splits a `<<<` that follows another redirection.
        self.add_arguments(commands[-1], operands[1:])
        split = (before := node.prev_sibling) is not None and before.text == b"<<"
        if operator == "<<<" or split or target.text in self.lifted:
            self.attach_text(commands[-1], self.lifted.get(target.text, target.text))
            return commands
        number = node.child_by_field_name("descriptor")
        digits = source_of(number) if number else ""
        descriptor = int(digits) if digits.isdecimal() and len(digits) < 5 else None
        for command in commands:
            command.redirects.append(Redirect(operator, target, descriptor))
        return commands

    def heredoc(self, node: "Node", commands: list[Command]) -> list[Command]:
        # The grammar files the rest of the first line under the heredoc.
        owner = commands[-1]
        self.add_arguments(owner, node.children_by_field_name("argument"))
        for child in node.named_children:
            if child.type in _REDIRECTS:
                self.redirect(child, commands)
            elif child.type == "pipeline":
                commands = self.pipeline(child.named_children, commands)
            elif child.type == "heredoc_body":
                self.feed(self.each(child.named_children), owner)
                self.attach_text(owner, source_of(child))
        return commands + self.each(node.children_by_field_name("right"))

    def attach_text(self, command: Command, text: str) -> None:
        command.heredocs.append(text)
        if command.program in _SHELLS and all(word.startswith("-") for word in command.argv[1:]):
            self.child_script(text)

    def move_to(self, folder: str | None) -> None:
        self.cwd = folder if folder and len(folder) <= _LONGEST_VARIABLE else None
        self.variables["PWD"] = Word(self.cwd) if self.cwd else Word("$PWD", known=False)
