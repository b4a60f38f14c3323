"""The line of a passage that shows why it matched."""

import re

from memlint.search.index import MARK, UNMARK

EXCERPT_CHARACTERS = 240
_MOST_WRAPPED_LINES = 2  # on either side
_OPENS_BLOCK = re.compile(r"\s*(?:$|[-*+>] |[#|]|```|\d+[.)] )")


def best_line(marked: str, wrapped: bool) -> tuple[int, str]:
    """The line that holds most of the words, cut around the first of them."""
    lines = marked.split("\n")

    def worth(number: int) -> tuple[int, bool]:
        words = {piece.partition(UNMARK)[0].casefold() for piece in lines[number].split(MARK)[1:]}
        is_prose = bool(lines[number].strip(" -")) and not lines[number].startswith("#")
        return len(words) * is_prose, is_prose

    number = max(range(len(lines)), key=worth)
    line = " ".join((_unwrapped(lines, number) if wrapped else lines[number]).split())
    plain = line.replace(MARK, "").replace(UNMARK, "")
    last_start = len(plain) - EXCERPT_CHARACTERS
    start = max(min(line.find(MARK) - EXCERPT_CHARACTERS // 4, last_start), 0)
    excerpt = plain[start : start + EXCERPT_CHARACTERS]
    return number, f"{'…' * bool(start)}{excerpt}{'…' * (start < last_start)}"


def _unwrapped(lines: list[str], number: int) -> str:
    """A line with the rest of the sentences that run over its ends."""

    def runs_on(at: int) -> bool:
        line = lines[at].rstrip() if 0 <= at < len(lines) - 1 else ""
        is_open = bool(line) and line[-1] not in ".!?:|" and not line.startswith(("#", "```"))
        return is_open and not _OPENS_BLOCK.match(lines[at + 1])

    first = last = number
    while number - first < _MOST_WRAPPED_LINES and runs_on(first - 1):
        first -= 1
    while last - number < _MOST_WRAPPED_LINES and runs_on(last):
        last += 1
    return " ".join(lines[first : last + 1])
