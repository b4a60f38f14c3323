"""Confidence as people write it."""

import re

_CONFIDENCE_WORDS = {
    "very high": 0.95, "certain": 1.0, "confirmed": 0.95, "verified": 0.95, "high": 0.9,
    "medium": 0.6, "med": 0.6, "moderate": 0.6, "mixed": 0.5,
    "low": 0.3, "very low": 0.1, "speculative": 0.1, "unverified": 0.1,
}  # fmt: skip


def parse_confidence(text: str) -> float | None:
    """From 0 to 1. A remark may follow the word or number."""
    text = text.lower().lstrip("*_`\"'[ 🟢🟡🔴")
    if number := re.match(r"(\d{0,3}[.,]?\d{1,20}) ?(%|/ ?[1-9]\d{0,2})?(?![\w%])", text):
        scale = 100 if number[2] == "%" else int(number[2][1:]) if number[2] else 1
        value = float(number[1].replace(",", ".")) / scale
        return value if value <= 1 else None
    if stars := re.match("[⭐★]{1,5}(?![⭐★])", text.replace("\ufe0f", "")):
        return len(stars[0]) / 5
    word = re.match(r"(?:very[ -])?[a-z]+", text)
    return _CONFIDENCE_WORDS.get(word[0].replace("-", " ")) if word else None
