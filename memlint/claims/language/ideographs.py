"""Scripts that put no spaces between words. Their pattern is slow to compile, and seldom needed."""

import re

from memlint.claims.language.vocabulary import IDEOGRAPHS


def spaced_out(text: str) -> str:
    """The text with each ideograph as a word of its own."""
    return re.sub(f"([{IDEOGRAPHS}])", r" \1 ", text) if _may_hold_one(text) else text


def count_ideographs(text: str) -> int:
    return len(re.findall(f"([{IDEOGRAPHS}])", text)) if _may_hold_one(text) else 0


def _may_hold_one(text: str) -> bool:
    return not text.isascii() and max(text) >= IDEOGRAPHS[0]
