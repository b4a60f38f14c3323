"""Small helpers that keep messages in one voice."""

from collections.abc import Iterable


def count(number: int, singular: str, plural: str = "") -> str:
    return f"{number:,} {singular if number == 1 else plural or singular + 's'}"


def nearest(word: str, choices: Iterable[str], cutoff: int = 50) -> str | None:
    """The choice that `word` is most likely a misspelling of."""
    from rapidfuzz import fuzz, process

    match = process.extractOne(word, list(choices), scorer=fuzz.ratio, score_cutoff=cutoff)
    return match[0] if match else None


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    match = nearest(word, choices)
    return f"; did you mean `{match}`?" if match else ""
