"""Whether two clauses speak of the same thing, apart from the place where they disagree."""

from memlint.claims import lexicon
from memlint.claims.clauses import Clause, Part
from memlint.claims.containment import is_light
from memlint.claims.reading import Reading


class Frames:
    """Two clauses side by side, each within its statement."""

    def __init__(
        self, whole_a: Reading, a: Clause, whole_b: Reading, b: Clause, given: frozenset[str]
    ) -> None:
        self.whole_a, self.a, self.whole_b, self.b, self.given = whole_a, a, whole_b, b, given
        self._around_a, self._around_b = _around(whole_a, a), _around(whole_b, b)
        self._in_a = (
            a.meanings
            | {part.meaning for part in self._around_a}
            | {t.meaning for t in whole_a.key}
        )
        self._in_b = (
            b.meanings
            | {part.meaning for part in self._around_b}
            | {t.meaning for t in whole_b.key}
        )
        self.shared = (self._in_a & self._in_b) - lexicon.LIGHT

    def leftovers(self, disputed: list[Part]) -> tuple[list[Part], list[Part]]:
        """What each side says that the other does not, apart from the disputed parts."""
        skipped = self.given | {part.meaning for part in disputed}
        return (
            _unmatched(self.a, self.a.parts, self._in_b | skipped),
            _unmatched(self.b, self.b.parts, self._in_a | skipped),
        )

    def agree(self, disputed: list[Part]) -> bool:
        only_a, only_b = self.leftovers(disputed)
        if not self._same_setting(disputed):
            return False
        if any(self._tells_apart(p, self.a, self.b, self.whole_b) for p in only_a):
            return False
        if any(self._tells_apart(p, self.b, self.a, self.whole_a) for p in only_b):
            return False
        if {_contrast(part) for part in only_a} & {_contrast(part) for part in only_b}:
            return False
        if _direction(self.a, disputed) != _direction(self.b, disputed):
            return False
        fewer, more = sorted((len(only_a), len(only_b)))
        shared = len(self.shared) + bool(self.given)
        return fewer * 2 <= shared and more <= 2 * shared + 1

    def _same_setting(self, disputed: list[Part]) -> bool:
        """Whether what leads up to the two clauses puts them in the same case."""
        skipped = self.given | {part.meaning for part in disputed}
        sides = ((self._around_a, self.whole_b), (self._around_b, self.whole_a))
        if any(
            p.meaning not in other.meanings and p.meaning not in skipped
            for parts, other in sides
            for p in parts
        ):
            return False
        if self.a is self.whole_a.clauses[0] and self.b is self.whole_b.clauses[0]:
            keyed = [
                t
                for w, o in ((self.whole_a, self.whole_b), (self.whole_b, self.whole_a))
                for t in w.key
                if t.meaning not in o.meanings | skipped and t.stem not in lexicon.LIGHT
            ]
            return (
                not keyed
                or (len(self.shared) > 1
                and bool(self.a.zone("subject", "verb") and self.b.zone("subject", "verb")))
            )
        # A later clause leans on what came before, unless it names its subject in full.
        lead_a, lead_b = _lead(self.whole_a, self.a), _lead(self.whole_b, self.b)
        if lead_a and lead_b and len(lead_a & lead_b) >= 0.6 * min(len(lead_a), len(lead_b)):
            subjects = [
                {p.meaning for p in whole.clauses[0].zone("subject")}
                for whole in (self.whole_a, self.whole_b)
            ]
            return subjects[0] <= self.whole_b.meanings and subjects[1] <= self.whole_a.meanings
        return len(self.shared) > 2 and not self.a.aside and not self.b.aside

    def _tells_apart(self, part: Part, mine: Clause, theirs: Clause, other: Reading) -> bool:
        """Whether a word that only one side has makes it a claim about something else."""
        term = part.term
        if term.exact in lexicon.ADDITIONS:
            return True
        if term.role == "scope":
            return True
        if part.meaning in other.meanings:
            return False
        if term.role == "bound":
            return not (part.meaning == "maximum" and "limit" in self._in_a | self._in_b)
        if part.zone == "case":
            return not (term.role == "sequence" and part.after and part.after.amount) or False
        if part.zone == "subject":
            return term.stem not in lexicon.MEASURES
        if part.zone == "verb":
            return term.stem in lexicon.MANY_VALUED and theirs.verb is not None
        if (
            part.zone == "place"
            and part.opener in ("in", "on", "per", "inside", "within", "at", "from", "under")
            and term.amount is None
        ):
            return part.opener != "per" or any(t.exact == "per" for t in theirs.terms)
        modifies = (
            part.after is not None
            and part.after.meaning in self.shared
            and part.after.role == "word"
        )
        return modifies and term.role == "value"


def _unmatched(clause: Clause, parts: list[Part], known: frozenset[str]) -> list[Part]:
    return [
        part
        for part in parts
        if part.meaning not in known
        and part.zone not in ("rejected", "example")
        and not is_light(part)
        and not (part.zone == "verb" and clause.is_change)
    ]


def _contrast(part: Part) -> str:
    return "object" if part.zone == "place" and part.opener in ("to", "of") else part.zone


def _direction(clause: Clause, disputed: list[Part]) -> bool:
    return (
        (any(
            p.opener == "from" and p.zone == "place" and any(p is d for d in disputed)
            for p in clause.parts
        )
        and clause.verb is not None
        and clause.verb.stem not in lexicon.LIGHT | {"read", "load"})
        or any(t.exact in ("without", "unless", "except") for t in clause.terms)
    )


def _around(reading: Reading, clause: Clause) -> list[Part]:
    """The subject and the case that a clause takes over from the opening one."""
    opening = reading.clauses[0]
    if clause is opening:
        return []
    inherits = not clause.zone("subject")
    return [
        part
        for part in opening.parts
        if not is_light(part)
        and (part.term.role == "scope" or (inherits and part.zone in ("subject", "case")))
    ]


def _lead(reading: Reading, clause: Clause) -> frozenset[str]:
    """What the statement says before a clause; for the opening clause, what it says itself."""
    lead = {term.meaning for term in reading.key}
    for earlier in reading.clauses:
        if earlier is clause:
            break
        lead |= earlier.meanings
    return frozenset(lead - lexicon.LIGHT)
