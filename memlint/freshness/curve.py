"""The forgetting curve: a note's score halves with each half-life."""

from collections.abc import Mapping
from enum import StrEnum

DEFAULT_TYPE = "default"
HALF_LIFE_DAYS = {
    "user": 365,
    "preference": 365,
    "decision": 365,
    "feedback": 180,
    "reference": 180,
    "gotcha": 180,
    DEFAULT_TYPE: 120,
    "project": 30,
    "status": 14,
}
PROJECT_TYPES = ("project", "status")
HALF_LIVES_TO_STALE = 2  # a score of one quarter
SIGNALS_TO_OVERRIDE = 2


class Verdict(StrEnum):
    FRESH = "fresh"
    AGING = "aging"
    CORROBORATED = "corroborated"  # old enough to be stale, but the signals vouch for it
    STALE = "stale"
    UNDATED = "undated"


def half_lives(configured: Mapping[str, int]) -> dict[str, int]:
    return HALF_LIFE_DAYS | {kind.casefold(): days for kind, days in configured.items()}


def score(age_days: int, half_life_days: int) -> float:
    return float(0.5 ** (age_days / half_life_days))


def verdict(age_days: int, half_life_days: int, fresh_signals: int = 0) -> Verdict:
    if age_days <= half_life_days:
        return Verdict.FRESH
    if age_days < HALF_LIVES_TO_STALE * half_life_days:
        return Verdict.AGING
    return Verdict.CORROBORATED if fresh_signals >= SIGNALS_TO_OVERRIDE else Verdict.STALE
