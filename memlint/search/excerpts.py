"""The line of a passage that shows why it matched."""

from memlint.search.index import MARK, UNMARK

EXCERPT_CHARACTERS = 240


def best_line(marked: str) -> tuple[int, str]:
    """The line that holds most of the words, cut around the first of them."""
    lines = marked.split("\n")

    def worth(number: int) -> tuple[int, bool]:
        words = {piece.partition(UNMARK)[0].casefold() for piece in lines[number].split(MARK)[1:]}
        is_prose = bool(lines[number].strip(" -")) and not lines[number].startswith("#")
        return len(words) * is_prose, is_prose

    number = max(range(len(lines)), key=worth)
    line = " ".join(lines[number].split())
    plain = line.replace(MARK, "").replace(UNMARK, "")
    last_start = len(plain) - EXCERPT_CHARACTERS
    start = max(min(line.find(MARK) - EXCERPT_CHARACTERS // 4, last_start), 0)
    excerpt = plain[start : start + EXCERPT_CHARACTERS]
    return number, f"{'…' * bool(start)}{excerpt}{'…' * (start < last_start)}"
