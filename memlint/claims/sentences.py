"""Prose cut into the smallest pieces that can be read alone."""

import re

from memlint.claims.language import vocabulary

_BREAK = re.compile(
    r"`[^`\n]*`|\([^()]{0,300}\)|\b(?:e\.g|i\.e|vs|etc|cf|approx)\.|"
    r"(?P<stop>[.!?][*\")]{0,3}(?=\s+[^\sa-z])|[。！])\s*|(?P<line>\n)\s*"
)
_LABELLED = re.compile(r"\*\*[^*\n]{1,40}(?::\*\*|\*\*:)|[A-Z][\w -]{1,24}: ")
_LEANING = tuple(f"{word} " for word in vocabulary.LEANING.split())
_WRAPPED_WIDTH = 60


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """A sentence that leans on the one before it, as "But not on CI." does, stays with it."""
    if ". " not in text and "\n" not in text and ".*" not in text and text.isascii():
        return [(0, len(text))]
    spans = []
    start = 0
    for found in _BREAK.finditer(text):
        if found["stop"]:
            end = found.end("stop")
        elif found["line"] and _is_new_line(text, start, found):
            end = found.start()
        else:
            continue
        if not text[found.end() : found.end() + 16].replace("'", " ").startswith(_LEANING):
            spans.append((start, end))
            start = found.end()
    return [*spans, (start, len(text))] if start < len(text) else spans


def _is_new_line(text: str, start: int, found: re.Match[str]) -> bool:
    """Whether a line break was meant, and is no mere wrapping."""
    width = found.start() - max(start, text.rfind("\n", start, found.start()))
    opening = text[found.end() : found.end() + 1]
    is_short = width < _WRAPPED_WIDTH and opening.isupper()
    return is_short or bool(_LABELLED.match(text, found.end()))
