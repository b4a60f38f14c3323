"""Which of memlint's own commands change memory, and so make a session one of upkeep."""

from collections.abc import Iterator

from memlint.formats.shell import Command, Word
from memlint.model.kinds import Tier
from memlint.usage.calls import Use

_LAUNCHERS = ("uv", "uvx", "pipx", "poetry", "pdm", "python", "python3", "py")
_NOTES = (Tier.WIKI, Tier.VAULT, Tier.AUTO_MEMORY)
# Each command: the option without which it only looks, and the tiers that it then changes.
_WRITERS: dict[str, tuple[str | None, tuple[Tier, ...]]] = {
    "check": ("--fix", tuple(Tier)),
    "lint-memory": ("--fix", (*_NOTES, Tier.INSTRUCTIONS)),
    "lint-skills": ("--fix", (Tier.SKILLS,)),
    "gc": ("--apply", (Tier.GRAPH, Tier.WIKI)),
    "system-gc": ("--apply", (Tier.GRAPH, Tier.WIKI)),
    "sync": ("--apply", (Tier.GRAPH,)),
    "audit": ("--apply", _NOTES),
    "add": (None, (Tier.WIKI,)),
    "observe": (None, (Tier.GRAPH,)),
    "promote": (None, _NOTES),
    "revalidate": (None, _NOTES),
    "review": (None, _NOTES),
    "restore": (None, _NOTES),
    "undo": (None, _NOTES),
}
OWN_PROGRAMS = ("memlint", "lint-memory", "lint-skills", "system-gc")
_CHANGE_ONLY_NAMED = ("check", "lint-memory", "lint-skills", "revalidate")


def memlint_changes(command: Command, program: str) -> Iterator[tuple[Use, Word]]:
    """The files that the command changes if it names them, and otherwise the tiers."""
    if program not in _LAUNCHERS and program not in OWN_PROGRAMS:
        return
    argv = command.argv
    reach = len(argv) if program in _LAUNCHERS else 1
    names = [word.rpartition("/")[2] for word in argv[:reach]]
    start = next((n for n, name in enumerate(names) if name in OWN_PROGRAMS), None)
    if start is None or {"--help", "--diff"} & set(argv):
        return
    name, arguments = names[start], command.invocation[start + 1 :]
    if name == "memlint" and arguments:
        name, arguments = arguments[0].text, arguments[1:]
    option, tiers = _WRITERS.get(name, (None, ()))
    if option is not None and option not in argv:
        return
    paths = [w for w in arguments if w.text[:1] != "-" and ("/" in w.text or ".md" in w.text)]
    if paths and name in _CHANGE_ONLY_NAMED:
        yield from ((Use.WRITE, path) for path in paths)
    else:
        yield from ((Use.UPKEEP, Word(tier.value)) for tier in tiers)
