"""The observations of a graph, and when each says that it was written."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime
from hashlib import sha256
from typing import Any

from msgspec import Struct

from memlint.claims import leading_date
from memlint.formats.dates import parse_date
from memlint.formats.graph import Record, observation_text
from memlint.memory.document import Document

_TIME_KEYS = ("timestamp", "createdAt", "created_at", "created", "date", "time")
_LEADING_TIME = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d)?(?:\.\d+)?(?:Z|[+-]\d\d:?\d\d)?")


class Observation(Struct, frozen=True, eq=False, gc=False):
    entity: Record
    position: int  # in the entity's list
    text: str

    @property
    def key(self) -> bytes:
        return observation_key(self.entity.name, self.text)

    @property
    def moment(self) -> datetime | date | None:
        """From its own timestamp, as some forks keep, or else from a date that it opens with."""
        stored = self.entity.observations[self.position]
        stamps = [stored[k] for k in _TIME_KEYS if k in stored] if isinstance(stored, dict) else []
        if stamps and (moment := _read_stamp(stamps[0])):
            return moment
        day = leading_date(self.text)
        time = day and _LEADING_TIME.search(self.text, 0, 48)
        return (_read_stamp(time[0]) if time else None) or day

    @property
    def day(self) -> date | None:
        moment = self.moment
        return moment.date() if isinstance(moment, datetime) else moment


def observation_key(entity: str, text: str) -> bytes:
    """What our state knows an observation by, so that the state holds none of its words."""
    return sha256(f"{entity}\0{text}".encode(errors="surrogatepass")).digest()[:10]


def observations_of(entity: Record) -> list[Observation]:
    """Those that have a text. Any others are never touched."""
    return [
        Observation(entity, position, text)
        for position, stored in enumerate(entity.observations)
        if (text := observation_text(stored)) is not None
    ]


def all_observations(document: Document) -> list[Observation]:
    return [found for entity in document.graph.entities for found in observations_of(entity)]


def _read_stamp(stamp: Any) -> datetime | date | None:
    with suppress(ValueError, OverflowError, OSError):
        if isinstance(stamp, int | float):
            return datetime.fromtimestamp(stamp / 1000 if stamp > 1e11 else stamp, UTC)
        if isinstance(stamp, str) and ":" in stamp:
            moment = datetime.fromisoformat(stamp)
            return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
    return parse_date(stamp).value if isinstance(stamp, str) else None
