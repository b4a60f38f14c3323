"""One simple command of a shell script, as the shell would run it."""

import os

from msgspec import Struct

from memlint.formats.shell_words import Word

# Programs that run the rest of their arguments, each with its options that take a value.
_WRAPPERS = {
    "builtin": (),
    "command": (),
    "doas": ("-u",),
    "env": ("-u", "-C", "--unset", "--chdir"),
    "exec": ("-a",),
    "nice": ("-n",),
    "nohup": (),
    "stdbuf": ("-i", "-o", "-e"),
    "sudo": ("-u", "-g", "-h", "-p", "-C", "-D", "--user", "--group"),
    "time": ("-f", "-o"),
    "timeout": ("-k", "-s", "--kill-after", "--signal"),
    "xargs": ("-I", "-n", "-P", "-L", "-d", "-a", "-s", "-E"),
}


class Redirect(Struct, frozen=True):
    operator: str  # as written, without the descriptor: `>`, `>>`, `<`, `&>`, `>&`
    target: Word
    descriptor: int | None = None

    @property
    def writes_file(self) -> bool:
        names_descriptor = self.operator.endswith("&") and self.target.text.strip("-").isdigit()
        return ">" in self.operator and not names_descriptor

    @property
    def diverts_output(self) -> bool:
        return self.writes_file and self.descriptor in (None, 1)


class Command(Struct, eq=False):
    """Quotes are removed, and `~`, braces and variables with a known value are expanded."""

    parts: list[Word]
    cwd: str | None  # None after a `cd` whose target cannot be known
    redirects: list[Redirect] = []
    heredocs: list[str] = []  # bodies and here-strings: data, never words
    sink: "Command | None" = None  # what takes its output, by pipe or by `$(...)`

    @property
    def words(self) -> list[str]:
        """Every word as typed, less leading `NAME=value` assignments."""
        return [part.text for part in self.parts]

    @property
    def invocation(self) -> list[Word]:
        """The program that does the work and its arguments, past `sudo`, `env` and the like."""
        parts = self.parts
        index = 0
        while index < len(parts) and (name := program_name(parts[index].text)) in _WRAPPERS:
            start = index
            index += 1
            while index < len(parts) and _belongs_to_wrapper(name, text := parts[index].text):
                if name == "command" and text in ("-v", "-V"):
                    return parts[start:]
                index += 2 if text in _WRAPPERS[name] else 1
            if index >= len(parts):
                return parts[start:]
        return parts[index:]

    @property
    def program(self) -> str:
        """The bare name of what does the work: `git`, not `/usr/bin/git` or `sudo`."""
        name = program_name(self.parts[0].text) if self.parts else ""
        return program_name(self.invocation[0].text) if name in _WRAPPERS else name

    @property
    def argv(self) -> list[str]:
        """`invocation` as text, with `program` first."""
        return [self.program, *(part.text for part in self.invocation[1:])] if self.parts else []

    def locate(self, word: Word) -> str | None:
        """The absolute path that a word names, if that can be known."""
        if not word.known or not word.text:
            return None
        if word.text.startswith("/") or os.path.isabs(word.text):
            return os.path.normpath(word.text)
        return self.cwd and os.path.normpath(os.path.join(self.cwd, word.text))


def program_name(word: str) -> str:
    return word.rpartition("/")[2].removesuffix(".exe")


def _belongs_to_wrapper(wrapper: str, word: str) -> bool:
    is_assignment = "=" in word and word.partition("=")[0].isidentifier()
    return word.startswith("-") or is_assignment or (wrapper == "timeout" and word[:1].isdigit())
