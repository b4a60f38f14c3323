"""Literals: what kind of value a token is, and when two are the same value."""

import datetime
import re

from memlint.claims.language import lexicon

Value = tuple[str, str, float | None]
"""Kind, one spelling for equal values, and the amount if it has one."""

QUANTITIES = frozenset({"number", "duration", "size", "percentage", "price"})

_NUMBER = re.compile(r"([$€£]?)(-?\d{1,15}(?:\.\d{1,15})?(?:e-\d\d?)?)([A-Za-z%]*)")
_SHAPES = re.compile(
    r"(?P<date>\d{4}-\d\d(?:-\d\d(?:T[\d:.+Z-]+)?)?|\d{1,4}/\d\d?/\d{2,4})"
    r"|(?P<time>\d\d?:\d\d(?::\d\d)?)"
    r"|(?P<address>\w+://.*|[\w.+-]+@[\w.-]+|(?:\d{1,3}\.){3}\d{1,3}(?:[:/]\d+)?|[\w.-]*:\d{2,5})"
    r"|(?P<version>[vV^~]?\d+(?:\.(?:\d+|x))+(?:[-+][\w.]+)?|[vV]\d+)"
    r"|(?P<reference>#\d+|[A-Z]{1,8}-\d+|(?=\d*[a-f])(?=[a-f]*\d)[0-9a-f]{7,40})"
    r"|(?P<ratio>\d+/\d+)|(?P<range>\d[\d.]*-\d[\d.]*[a-z%]*)"
)
_LEADING_DATE = re.compile(
    r"[\s\[(*_]{0,4}(?:(?:on|as of) )?(\d{4})[-/](\d\d)[-/](\d\d)"
    r"(?:[T ]\d\d:\d\d[\d:.]*(?:Z|[+-]\d\d:?\d\d| UTC)?)?(?![\w-])[\])*_:,\s–—-]*",
    re.IGNORECASE,
)


def split_date(text: str) -> tuple[datetime.date | None, str]:
    """The date that a text opens with, and the rest of the text."""
    if found := _LEADING_DATE.match(text):
        try:
            return datetime.date(*map(int, found.groups())), text[found.end() :]
        except ValueError:
            pass
    return None, text


def leading_date(text: str) -> datetime.date | None:
    """The date that a text opens with, as in `2026-01-12: ...` or `[2026-01-12] ...`."""
    return split_date(text)[0]


def quantity(number: float, unit: str) -> tuple[str, str, float]:
    kind, factor = lexicon.UNITS[unit.lower()]
    amount = round(number * factor, 9)
    bits = " bits" if unit[0].isupper() and unit[1:] == "b" else ""
    return kind, f"{amount:.15g}" + ("" if kind == "number" else f" {kind}{bits}"), amount


def read_value(text: str) -> Value | None:
    lower = text.lower()
    if lower in lexicon.NUMBERS:
        return "number", str(lexicon.NUMBERS[lower]), lexicon.NUMBERS[lower]
    if lower in lexicon.FREQUENCIES:
        return "duration", lower, lexicon.FREQUENCIES[lower]
    if text.isalpha():
        return ("name", text, None) if _is_camel_case(text) else None
    if len(text) == 1 and not text.isdecimal():
        return None
    if found := _NUMBER.fullmatch(text.replace(",", "")):
        return _number(text, *found.groups())
    if found := _SHAPES.fullmatch(text):
        kind = found.lastgroup or ""
        if kind == "version":
            return "number", text.lstrip("vV"), None
        return kind, text.zfill(5) if kind == "time" else text, None
    if not any(map(str.isalnum, text)) or text.replace("-", " ").replace("'", "").istitle():
        return _name_or_path(text) if any(c in text for c in "/._0123456789") else None
    if lower.endswith(("-based", "-driven")):
        return "style", lower, None
    if text[0] != "-" and re.fullmatch(r"[^\W\d_]+(?:[-' ][^\W\d_]+)+", text):
        return None
    return _name_or_path(text)


def _name_or_path(text: str) -> Value:
    is_path = "/" in text or "\\" in text or re.search(r"\.[a-z]{1,5}$", text)
    return "path" if is_path else "name", text, None


def _is_camel_case(text: str) -> bool:
    return text.isascii() and not (text[1:].islower() or text.rstrip("s").isupper() or not text[1:])


def _number(text: str, currency: str, digits: str, unit: str) -> Value:
    number = float(digits)
    if currency:
        return "price", f"{currency}{number:.15g}{unit}", number if not unit else None
    if not unit:
        return "number", digits, number
    if unit.lower() in lexicon.UNITS and unit != "M":
        return quantity(number, unit)
    if unit.lower() in ("am", "pm"):
        return "time", f"{int(number) % 12 + 12 * (unit.lower() == 'pm'):02}:00", None
    if unit in ("st", "nd", "rd", "th"):
        return "ordinal", text, number
    return f"amount in {unit.lower()}", text, number
