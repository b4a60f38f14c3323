"""Following observations from one session to the next."""

from collections.abc import Collection, Iterable, Mapping
from datetime import date

from msgspec.structs import replace

from memlint.model.environment import Environment
from memlint.state.sightings import Sighting, Sightings

_SESSIONS_KEPT = 10
_DAYS_REMEMBERED = 90  # after an observation has left the graph


def current_session(environment: Environment) -> str:
    """Outside an agent, a day's runs count as one session."""
    return environment.variables.get("CLAUDE_CODE_SESSION_ID") or str(environment.today)


def sighted(
    known: Sightings,
    copies: Mapping[bytes, int],
    session: str,
    today: date,
    put_back: Collection[bytes] = (),
) -> Sightings:
    """What we know once we have seen a graph that holds these observations.

    A session has written an observation if there are more copies than we left. Merely staying
    in the file is no recurrence, and neither is being `put_back` by an undo.
    """
    new = Sighting(today, today, (session,), 1)
    seen = {
        key: replace(old, copies=0)
        for key, old in known.items()
        if key not in copies and (today - old.last).days <= _DAYS_REMEMBERED
    }
    for key, number in copies.items():
        old = known.get(key, new)
        is_written = number > old.copies and key not in put_back
        sessions = _joined(old.sessions, [session]) if is_written else old.sessions
        first, scratch = (old.first, old.scratch) if old.copies else (today, False)
        seen[key] = Sighting(first, today, sessions, number, scratch)
    return seen


def bequeath(seen: Sightings, repeats: Iterable[tuple[bytes, bytes]]) -> None:
    """Each observation that stands in for a reworded one takes over its sessions."""
    for old, heir in repeats:
        seen[heir] = replace(seen[heir], sessions=_joined(seen[old].sessions, seen[heir].sessions))


def written(known: Sighting | None, session: str, today: date, scratch: bool) -> Sighting:
    """After `observe`, which never leaves a second copy."""
    sessions = _joined(known.sessions if known else (), [session])
    if known is None or not known.copies:
        return Sighting(today, today, sessions, 1, scratch)
    return Sighting(known.first, today, sessions, known.copies, scratch)


def _joined(old: Iterable[str], new: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys([*old, *new]))[-_SESSIONS_KEPT:]
