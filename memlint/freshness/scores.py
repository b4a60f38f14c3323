"""Each note's score and verdict. Freshness points; it never deletes."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from memlint.freshness import curve
from memlint.freshness.ages import NoteAge, ages
from memlint.freshness.curve import Verdict
from memlint.freshness.signal import Reading
from memlint.memory.document import Document
from memlint.memory.memory import Memory
from memlint.model.kinds import ENTRY_KINDS, Kind
from memlint.model.wording import count


class Freshness(NoteAge, frozen=True):
    age_days: int
    half_life_days: int
    grace_days: int
    readings: tuple[Reading, ...] = ()  # taken only for a note that is old enough to be stale

    @property
    def score(self) -> float | None:
        """From 1 down to 0, by age alone."""
        return curve.score(self.age_days, self.half_life_days) if self.since else None

    @property
    def fresh_signals(self) -> int:
        return sum(reading.fresh for reading in self.readings)

    @property
    def verdict(self) -> Verdict:
        if not self.since:
            return Verdict.UNDATED
        return curve.verdict(self.age_days, self.half_life_days, self.fresh_signals)

    @property
    def stale_days(self) -> int:
        return max(self.age_days - curve.HALF_LIVES_TO_STALE * self.half_life_days, 0)

    @property
    def alarming(self) -> bool:
        """A project note, stale for the whole grace period, that no signal vouches for."""
        return (
            self.verdict is Verdict.STALE
            and self.type in curve.PROJECT_TYPES
            and self.stale_days >= self.grace_days
            and not self.fresh_signals
        )

    @property
    def explanation(self) -> str:
        if self.score is None:
            return "it has no date to go by"
        kind = f"{self.type} notes" if self.type in curve.HALF_LIFE_DAYS else "this note"
        text = (
            f"score {self.score:.2f}: {self.basis} {self.since}, {count(self.age_days, 'day')} ago,"
            f" with a half-life of {count(self.half_life_days, 'day')} for {kind}"
        )
        details = "; ".join(reading.detail for reading in self.readings)
        if self.verdict is not Verdict.STALE:
            return f"{text}; {details}" if details else text
        if self.fresh_signals:
            return f"{text}; {details}, but one signal is not enough"
        return f"{text}; {details or 'nothing corroborates it'}"


def freshness(memory: Memory) -> list[Freshness]:
    """Every judged note and wiki entry. Use it through `memory.shared`."""
    return assess(memory, memory.checked(ENTRY_KINDS))


def assess(memory: Memory, documents: Sequence[Document]) -> list[Freshness]:
    """The entries of these documents alone. A vault's pages fade only if their type says so."""
    settings = memory.config.freshness
    half_lives = curve.half_lives(settings.half_life_days)
    fading = {*curve.PROJECT_TYPES, *(kind.casefold() for kind in settings.half_life_days)}
    found = [
        Freshness(
            *(age.document, age.entry, age.type, age.since, age.basis),
            max((memory.today - age.since).days, 0) if age.since else 0,
            half_lives.get(age.type, half_lives[curve.DEFAULT_TYPE]),
            settings.grace_days,
        )
        for age in ages(memory, documents)
        if age.document.kind is not Kind.VAULT or age.type in fading
    ]
    old = {index: note for index, note in enumerate(found) if note.verdict is Verdict.STALE}
    for index, readings in zip(old, _readings(memory, list(old.values())), strict=True):
        found[index] = replace(found[index], readings=tuple(readings))
    return found


def spread(notes: Iterable[Freshness]) -> dict[Verdict, int]:
    """How many notes have each verdict, freshest first."""
    counts = Counter(note.verdict for note in notes)
    return {verdict: counts[verdict] for verdict in Verdict}


def _readings(memory: Memory, notes: list[Freshness]) -> list[list[Reading]]:
    taken: list[list[Reading]] = [[] for _ in notes]
    for signal in memory.plugins.freshness_signals() if notes else ():
        try:
            results = list(zip(taken, signal.read(memory, notes), strict=True))
        except Exception as error:
            memory.plugins.fail(f"freshness signal {signal.name} failed", error)
            continue
        for readings, reading in results:
            if reading:
                readings.append(reading)
    return taken
