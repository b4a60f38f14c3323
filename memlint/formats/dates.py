"""Dates as people write them. Nothing is guessed."""

import re
from datetime import UTC, date, datetime

from memlint.model.span import Span

NOT_A_DATE = "is not a date"

# In English, French, German, Spanish, Portuguese and Italian.
_MONTHS = (
    "january jan janvier januar enero janeiro gennaio",
    "february feb février februar febrero fevereiro febbraio",
    "march mar mars märz marzo março",
    "april apr avril abril aprile",
    "may mai mayo maio maggio",
    "june jun juin juni junio junho giugno",
    "july jul juillet juli julio julho luglio",
    "august aug août agosto",
    "september sep sept septembre septiembre setembro settembre",
    "october oct octobre oktober octubre outubro ottobre",
    "november nov novembre noviembre novembro",
    "december dec décembre dezember diciembre dezembro dicembre",
)
_MONTH_NUMBERS = {name: number for number, names in enumerate(_MONTHS, 1) for name in names.split()}
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? +)?"
_SPELLINGS = (
    r"(?P<year>\d{4})[-/.年년 ] ?(?P<month>\d\d?)[-/.月월 ] ?(?P<day>\d\d?)[日일]?(?!\d)",
    r"(?P<first>\d\d?)(?P<mark>[-/.]) ?(?P<second>\d\d?)[-/.] ?(?P<year>\d{4}|\d\d)(?!\d)",
    r"(?P<day>\d\d?)(?:st|nd|rd|th|er|\.)?[ -](?:of |de )?(?P<month>[^\W\d]{3,10})\.?,?[ -]"
    r"(?:de )?(?P<year>\d{4})",
    r"(?P<month>[a-z]{3,9})\.? (?P<day>\d\d?)(?:st|nd|rd|th)?,? (?P<year>\d{4})",
    r"(?P<year>\d{4})[-/ ](?P<month>[a-z]{3,9})\.?[-/ ](?P<day>\d\d?)(?!\d)",
    r"(?P<month>[a-z]{3,9})\.?,? (?P<year>\d{4})",
    r"(?P<epoch>\d{10})(?:\d{3}|\.\d+)?(?!\d)",
    r"(?P<year>(?:19|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)(?!\d)",
    r"(?P<year>\d{4})[-/年](?P<month>\d\d?)月?(?![\d/-])",
    r"(?P<year>(?:19|20)\d\d)(?![\w/.-]| \d)",
)
_TIME = r"[T ]\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[AP]M)?(?:Z|[+-]\d\d:?\d\d)?"
_DURATION = r"(\d{1,5}) ?(d|days?|w|weeks?|m|months?|y|years?)?"
# What word processors and input methods put for a hyphen, a space and a slash.
_TYPOGRAPHY = str.maketrans("\u2010\u2011\u2012\u2013\u2212\uff0d\xa0\u202f\uff0f", "------  /")
_UNIT_DAYS = {"d": 1, "w": 7, "m": 30, "y": 365}


class WrittenDate(Span, frozen=True):
    """A month or a year alone counts as its first day. With no `value`, `problem` says why."""

    value: date | None
    problem: str = ""


def parse_date(text: str) -> WrittenDate:
    """The date that `text` starts with. An author or a time zone may follow it."""
    text = text.translate(_TYPOGRAPHY)
    lead = re.match(rf"(?i)[\s\"'`*_\[]*(?:on )?({_WEEKDAY})", text)
    assert lead is not None
    for spelling in _SPELLINGS:
        if match := re.compile(spelling, re.IGNORECASE).match(text, lead.end()):
            time = re.compile(_TIME).match(text, match.end())
            start, end = lead.start(1), (time or match).end()
            try:
                readings = _readings(match.groupdict())
            except KeyError:
                break  # some other word stands where a month's name would
            except ValueError:
                return WrittenDate(start, end, None, "is not a day of the calendar")
            if len(readings) > 1:
                problem = f"is ambiguous: it could be {readings[0]} or {readings[1]}"
                return WrittenDate(start, end, None, problem)
            return WrittenDate(start, end, readings[0])
    return WrittenDate(0, len(text), None, NOT_A_DATE)


def find_date(text: str) -> WrittenDate:
    """As `parse_date`, or else the one ISO date further on: "against 4.2, on 2026-01-10"."""
    written = parse_date(text)
    found = list(re.finditer(r"(?<!\d)\d{4}-\d\d-\d\d", text))
    if written.problem != NOT_A_DATE or len(found) != 1:
        return written
    start = found[0].start()
    written = parse_date(text[start:])
    return WrittenDate(start, start + written.end, written.value, written.problem)


def _readings(parts: dict[str, str]) -> list[date]:
    if "epoch" in parts:
        return [datetime.fromtimestamp(int(parts["epoch"]), UTC).date()]
    year = int(parts["year"])
    if "first" not in parts:
        month = parts.get("month", "1")
        number = int(month) if month.isdigit() else _MONTH_NUMBERS[month.lower()]
        return [date(year, number, int(parts.get("day", "1")))]
    first, second = int(parts["first"]), int(parts["second"])
    # Nobody writes the month first with dots.
    orders = {(second, first)} if parts["mark"] == "." else {(first, second), (second, first)}
    year += 2000 if year < 100 else 0
    readings = sorted(date(year, month, day) for month, day in orders if month <= 12)
    if not readings:
        raise ValueError(parts)
    return readings


def parse_days(text: str) -> int | None:
    """A length of time such as `30`, `30d` or `6 months`, in days."""
    match = re.fullmatch(_DURATION, text.strip().lower())
    return int(match[1]) * _UNIT_DAYS[(match[2] or "d")[0]] if match else None
