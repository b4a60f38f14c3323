"""A version as a note states it, against a requirement as a manifest writes it."""

import re
from enum import IntEnum

Version = tuple[int, ...]
_BOUND = r"(\^|~=|~>|~|>=|<=|>|<|===?|=|!=)?\s*v?(\d{1,9}(?:\.\d{1,9}){0,2})"
_NO_CEILING = (1 << 40,)


class Fit(IntEnum):
    CONFLICT = 0
    HARMLESS = 1  # another patch release, or a higher minimum that the range allows
    POSSIBLE = 2  # allowed, or not comparable
    SAME = 3


def fit(stated: str, requirement: str, *, is_minimum: bool = False) -> Fit:
    """`stated` is like `18`, `3.11.4` or `20+`. With `is_minimum`, lower bounds must agree too."""
    version = _numbers(stated.rstrip("+"))
    fits = (
        _fit(version, stated.endswith("+"), part, is_minimum) for part in requirement.split("||")
    )
    return max(fits)


def _fit(version: Version, or_later: bool, requirement: str, is_minimum: bool) -> Fit:
    bounds = _bounds(requirement)
    if bounds is None:
        return Fit.POSSIBLE
    floor, ceiling = bounds
    padded = (*floor, 0, 0)[: len(version)]
    if version == padded:
        return Fit.SAME
    if version > padded:
        allowed = version < ceiling
        if allowed and or_later and is_minimum:
            return Fit.HARMLESS
    else:
        allowed = or_later and not is_minimum
    if allowed:
        return Fit.POSSIBLE
    return Fit.HARMLESS if len(version) == 3 and version[:2] == padded[:2] else Fit.CONFLICT


def _bounds(requirement: str) -> tuple[Version, Version] | None:
    """The least version allowed, and the first one past the range."""
    if re.search(r"[:/#]| - ", requirement):  # a link, an alias or a span
        return None
    floor: Version = ()
    ceiling: Version = _NO_CEILING
    for operator, digits in re.findall(_BOUND, re.sub(r"(?<=\d)[-+a-z][\w.+-]*", "", requirement)):
        version = _numbers(digits)
        if operator in ("<", "<="):
            ceiling = version if operator == "<" else _next(version, len(version))
        elif operator in (">", ">="):
            floor = version
        elif operator != "!=":
            floor, ceiling = version, _next(version, _fixed_parts(operator, version))
    return (floor, ceiling) if floor else None


def _fixed_parts(operator: str, version: Version) -> int:
    if operator == "^":
        return next((place for place, part in enumerate(version, 1) if part), len(version))
    if operator == "~":
        return min(len(version), 2)
    return max(len(version) - 1, 1) if operator in ("~=", "~>") else len(version)


def _next(version: Version, parts: int) -> Version:
    return (*version[: parts - 1], version[parts - 1] + 1)


def _numbers(text: str) -> Version:
    return tuple(int(part) for part in text.split(".")[:3] if part.isdecimal())
