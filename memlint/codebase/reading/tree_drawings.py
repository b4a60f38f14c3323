"""Folder listings drawn with `├──` and `└──`."""

import re
from collections.abc import Iterator

_BRANCH = r"([│|\s]*+)[├└+`|\\][─-]{1,4} ?(?:[^\w\s.\[(<{*@$]{1,2} )?(\S+)"
_NAME = r"[\w.@+()\[\]/-]+"


def drawn_paths(fence: str) -> Iterator[tuple[int, int, str]]:
    """Where each entry's name lies, and its path from the top of the drawing."""
    if "├─" not in fence and "└─" not in fence and "|--" not in fence:
        return
    trail: list[tuple[int, str]] = []  # each enclosing entry's indent and name
    position = 0
    for line in fence.split("\n"):
        if branch := re.match(_BRANCH, line):
            indent, name = len(branch[1]), branch[2]
            trail = [*(above for above in trail if above[0] < indent), (indent, name)]
            path = "/".join(part.strip("/") for _, part in trail) + "/" * name.endswith("/")
            if re.fullmatch(_NAME, path) and "..." not in path:
                yield position + branch.start(2), position + branch.end(2), path
        elif top := re.match(r"\s*+([^\s│|`~#]+)\s*+(?:#|$)", line):
            trail = [(-1, top[1])] if top[1].strip("./") else []
        position += len(line) + 1
