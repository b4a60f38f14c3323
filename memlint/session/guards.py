"""Guards: a command or an edit to refuse, and the lesson that says why."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from glob import iglob
from itertools import islice, takewhile
from pathlib import Path

from memlint.codebase.git import find_checkout, main_checkout
from memlint.config.schema import Guard
from memlint.formats.globs import path_matcher
from memlint.formats.secrets import quote
from memlint.formats.shell import Command, ShellLimitError, parse_shell
from memlint.memory.project import Project
from memlint.session.command_patterns import CommandPattern
from memlint.session.event import Event
from memlint.session.loading import guards_in_force, project_at
from memlint.session.wording import shorten

MAX_REFUSAL = 2000
_MAX_EXPANDED = 200


class Attempt:
    """A shell command line, or an edit of some files, that an agent wants to make."""

    def __init__(
        self, project: Project, script: str = "", cwd: str | None = None, files: Sequence[Path] = ()
    ) -> None:
        self._script = script
        self._cwd = cwd or str(project.root)
        self._files = files
        self._variables = {"HOME": str(project.environment.home)}

    @cached_property
    def commands(self) -> list[Command]:
        try:
            return parse_shell(self._script, self._cwd, self._variables) if self._script else []
        except ShellLimitError:
            return []

    @cached_property
    def written(self) -> Sequence[Path]:
        if not self._script:
            return self._files
        from memlint.usage.calls import Use
        from memlint.usage.commands import shell_effects

        names = []
        for effect in shell_effects(self._script, self._cwd, self._variables):
            if effect.use is Use.WRITE:
                names.append(effect.subject)
                # `**` stands for a `find`, whose tests we cannot repeat.
                if effect.glob and "**" not in effect.subject:
                    names += islice(iglob(effect.subject), _MAX_EXPANDED)
        return list(map(Path, names))


class Judge:
    """One guard, ready to judge attempts. With a fault in its patterns, it refuses nothing."""

    def __init__(self, guard: Guard, project: Project) -> None:
        self.guard = guard
        self._project = project
        self._patterns: list[CommandPattern] = []  # the command, then its exceptions
        self._fault = ""
        if bool(guard.command) == bool(guard.edit):
            self._fault = "it needs either `command` or `edit`"
        for text in (guard.command, *guard.unless) if guard.command else ():
            try:
                self._patterns.append(CommandPattern(text))
            except ValueError as error:
                self._fault = f"{quote(text)} is no pattern: {str(error).lower()}"

    @cached_property
    def faults(self) -> list[str]:
        """Why this guard is not enforced, if it is not."""
        return [self._fault] if self._fault else list(self._failed_examples())

    @property
    def problems(self) -> list[str]:
        """What to tell its author."""
        name = f"guard `{self.guard.name}`"
        if not self.faults and not (self.guard.must_match and self.guard.must_not_match):
            return [f"{name} is untested: give it `must-match` and `must-not-match` examples"]
        return [f"{name} is off: {fault}" for fault in self.faults]

    def matches(self, attempt: Attempt) -> bool:
        if self._fault:
            return False
        if self.guard.edit:
            return any(map(self._protects, attempt.written))
        pattern, *exceptions = self._patterns
        return any(
            pattern.matches(command) and not any(other.matches(command) for other in exceptions)
            for command in attempt.commands
        )

    def _protects(self, path: Path) -> bool:
        covers, excepts = self._path_matchers
        real = Path(os.path.realpath(path))
        spellings = {path, real}
        checkout = find_checkout(real)
        if checkout and main_checkout(checkout).resolve() == self._project.main:
            spellings.add(self._project.root / real.relative_to(checkout))  # in another worktree
        return any((covers(s) or s in self._holders) and not excepts(s) for s in spellings)

    @cached_property
    def _holders(self) -> Sequence[Path]:
        """The folders that cannot be moved or removed without what is guarded."""
        parts = (self.guard.edit or "").split("/")
        fixed = "/".join(takewhile(lambda part: not re.search(r"[*?\[{]", part), parts))
        place = self._project.environment.absolute(fixed, self._project.root)
        return [place, *place.parents] if fixed and os.path.exists(place) else []

    @cached_property
    def _path_matchers(self) -> list[Callable[[Path], bool]]:
        root, home = self._project.root, self._project.environment.home
        edit = self.guard.edit or ""
        return [path_matcher(globs, root, home) for globs in ([edit], self.guard.unless)]

    def _failed_examples(self) -> Iterator[str]:
        for example in self.guard.must_match:
            if not self.matches(self._example(example)):
                yield f"it must match {quote(example)}, and does not"
        for example in self.guard.must_not_match:
            if self.matches(self._example(example)):
                yield f"it must not match {quote(example)}, and does"

    def _example(self, text: str) -> Attempt:
        project = self._project
        if self.guard.command:
            return Attempt(project, text)
        return Attempt(project, files=[project.environment.absolute(text, project.root)])


def refusal(event: Event) -> str | None:
    """What to tell the agent, if a guard refuses the call that it is about to make."""
    project = project_at(event.folder)
    files = list(map(Path, event.files_edited))
    attempt = Attempt(project, event.command, event.cwd, files)
    for guard in guards_in_force(project):
        judge = Judge(guard, project)
        if judge.matches(attempt) and not judge.faults:
            return shorten(
                f"memlint guard `{guard.name}` refuses this: {guard.reason}", MAX_REFUSAL
            )
    return None
