"""Pairs gathered so that one fault makes one finding, on the side that should give way."""

from msgspec import Struct

from memlint.claims.linking import linked
from memlint.claims.pairs import related_pairs
from memlint.claims.statement import Located, Pair
from memlint.formats.secrets import quote
from memlint.memory.memory import Memory
from memlint.model.finding import Related
from memlint.model.kinds import Tier

_BY_AUTHORITY = (
    Tier.GRAPH,
    Tier.AUTO_MEMORY,
    Tier.SKILLS,
    Tier.VAULT,
    Tier.WIKI,
    Tier.INSTRUCTIONS,
)
_MOST_RELATED = 10


class Group(Struct, frozen=True):
    """`pair` joins `here`, where the finding goes, with `there`. `others` are more of the kind."""

    pair: Pair
    here: Located
    there: Located
    others: list[Located]

    def place(self, memory: Memory) -> str:
        """The other side's file. A line number would change the message at each edit above."""
        path = self.there.document.path
        is_here = path == self.here.document.path
        return "another line of this file" if is_here else memory.environment.display(path)

    @property
    def related(self) -> list[Related]:
        places = [self.there, *self.others[:_MOST_RELATED]]
        return [place.document.related(place.statement, quote(place.text, 160)) for place in places]


def conflicts(memory: Memory) -> list[Group]:
    """Each disagreement once, however many copies either side has."""
    pairs = [pair for pair in related_pairs(memory) if pair.verdict.is_conflict]
    return [_group(memory, joined) for joined in linked(pairs)]


def repeats(memory: Memory) -> list[Group]:
    """Each repeated statement once, however many copies it has."""
    pairs = [
        pair
        for pair in related_pairs(memory)
        if pair.verdict.likely and not pair.verdict.is_conflict
    ]
    return [_group(memory, joined) for joined in linked(pairs)]


def _group(memory: Memory, pairs: list[Pair]) -> Group:
    views = [(p, x, y) for p in pairs for x, y in ((p.b, p.a), (p.a, p.b))]
    pair, here, there = min(
        views,
        key=lambda view: (view[1].document not in memory.judged, *_reasons_to_stay(*view)),
    )
    sides = dict.fromkeys(side for _, side, _ in views)
    return Group(pair, here, there, [side for side in sides if side not in (here, there)])


def _reasons_to_stay(pair: Pair, mine: Located, other: Located) -> tuple[bool, bool, int, int]:
    """The lesser, the older and the less authoritative side is the one to look at."""
    fuller = {"a": pair.a, "b": pair.b, None: None}[pair.verdict.relation.fuller]
    dates = mine.statement.date, other.statement.date
    is_older = dates[0] is not None and dates[1] is not None and dates[0] < dates[1]
    outdated = is_older and pair.verdict.is_conflict
    return mine is fuller, not outdated, _authority(mine), -_authority(other)


def _authority(side: Located) -> int:
    return _BY_AUTHORITY.index(side.document.store.tier)


def standing(here: Located, there: Located) -> str:
    """Which side is newer and better evidenced, as far as the two say."""
    remarks = []
    mine, theirs = here.statement.date, there.statement.date
    if mine and theirs and mine != theirs:
        newer = "this one" if mine > theirs else "the other"
        remarks.append(f"{newer} is newer ({max(mine, theirs)} against {min(mine, theirs)})")
    elif bool(mine) != bool(theirs):
        remarks.append(f"only {'this one' if mine else 'the other'} is dated ({mine or theirs})")
    support = _support(here), _support(there)
    if support[0] != support[1]:
        better = "this one" if support[0] > support[1] else "the other"
        has_more = "cites evidence" if support[0][0] != support[1][0] else "has more confidence"
        remarks.append(f"{better} {has_more}")
    return " and ".join(remarks)


def _support(side: Located) -> tuple[bool, float]:
    entry = side.entry
    confidence = entry.confidence if entry else None
    return bool(entry and entry.evidence), 0.5 if confidence is None else confidence
