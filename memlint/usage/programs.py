"""Common programs, and which of their arguments are files."""

from memlint.formats.shell import Word

PRINTERS = frozenset(
    "awk bat batcat cat gawk gc Get-Content glow head jq less more nl pr sed tac tail".split()
)
SEARCHERS = frozenset("ack ag egrep fgrep grep rg Select-String".split())
# They pass on the text that they are given.
FILTERS = frozenset("column cut echo expand fmt fold printf sort tee tr uniq".split())
# They seldom fail, so a command after them was most likely reached.
HARMLESS = FILTERS | frozenset("cd export ls mkdir pushd pwd true wc".split())

_SEARCH_OPTIONS = "-A -B -C -m -e -f --regexp --file --include --exclude --exclude-dir --max-count"
_OPTIONS_WITH_VALUE = {
    "awk": "-F -v -f",
    "bat": "-l -r --language --line-range --style",
    "head": "-n -c",
    "tail": "-n -c",
    "nl": "-b -w -s -v -n",
    "sed": "-e -f --expression --file",
    "perl": "-e -E",
    "truncate": "-s",
    "touch": "-d -t -r",
    "install": "-m -o -g",
    "rg": f"{_SEARCH_OPTIONS} -g -t -T --glob --type",
    **dict.fromkeys(("ack", "ag", "egrep", "fgrep", "grep"), _SEARCH_OPTIONS),
}
_TAKE_A_SCRIPT = SEARCHERS | {"awk", "gawk", "jq", "perl", "sed"}
_SCRIPT_OPTIONS = ("-e", "-f", "--expression", "--regexp", "--file")


def operands(program: str, arguments: list[Word]) -> list[Word]:
    """The files among the arguments: no options, and not the pattern or script that comes first."""
    with_value = _OPTIONS_WITH_VALUE.get(program, "").split()
    needs_script = program in _TAKE_A_SCRIPT
    files: list[Word] = []
    words = iter(arguments)
    for word in words:
        if word.text == "--":
            files += words
        elif word.text.startswith("-"):
            if program == "rg" and word.text == "--files":
                return [Word("")]
            needs_script = needs_script and word.text.partition("=")[0] not in _SCRIPT_OPTIONS
            if word.text in with_value:
                next(words, None)
        elif word.text:  # BSD sed takes an empty suffix after -i
            files.append(word)
    return files[1:] if needs_script else files


def edits_in_place(program: str, arguments: list[Word]) -> bool:
    if program not in ("sed", "perl"):
        return False
    options = [word.text.partition(".")[0] for word in arguments if word.text.startswith("-")]
    return any(o.startswith("--in-place") or (len(o) < 6 and "i" in o) for o in options)
