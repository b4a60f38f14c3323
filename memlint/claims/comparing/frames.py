"""Whether two clauses speak of the same thing, apart from the place where they disagree."""

from memlint.claims.language import lexicon
from memlint.claims.language.parts import UNASSERTED, Clause, Part
from memlint.claims.language.reading import Reading


class Side:
    """A clause within its statement."""

    def __init__(self, whole: Reading, clause: Clause) -> None:
        self.whole, self.clause = whole, clause
        self.opens = clause is whole.clauses[0]
        self.inherited = [] if self.opens else self._inherited()
        self.meanings = clause.meanings.union(
            [part.meaning for part in self.inherited], [term.meaning for term in whole.key]
        )

    def _inherited(self) -> list[Part]:
        """The subject and the case that a later clause takes over from the opening one."""
        zones = self.clause.borrowed_zones
        parts = self.whole.clauses[0].parts
        return [p for p in parts if not p.is_light and (p.term.role == "scope" or p.zone in zones)]

    @property
    def lead(self) -> set[str]:
        """What the statement says before this clause."""
        earlier = self.whole.clauses[: self.whole.clauses.index(self.clause)]
        return {term.meaning for term in self.whole.key}.union(*(c.meanings for c in earlier))

    def unmatched(self, known: frozenset[str]) -> list[Part]:
        return [
            part
            for part in self.clause.parts
            if part.meaning not in known
            and part.zone not in UNASSERTED
            and not part.is_light
            and part.term.exact not in lexicon.PAST
            and not (part.zone == "verb" and self.clause.is_change)
        ]


class Frames:
    """Two clauses side by side. `given` is what both are known to be about."""

    def __init__(self, a: Side, b: Side, given: frozenset[str]) -> None:
        self.a, self.b, self.given = a, b, given
        self.shared = (a.meanings & b.meanings) - lexicon.LIGHT
        self.only_a = a.unmatched(b.meanings | given)
        self.only_b = b.unmatched(a.meanings | given)

    def leftovers(self, disputed: list[Part]) -> tuple[list[Part], list[Part]]:
        """What each side says that the other does not, apart from the disputed parts."""
        skipped = {part.meaning for part in disputed}
        return (
            [part for part in self.only_a if part.meaning not in skipped],
            [part for part in self.only_b if part.meaning not in skipped],
        )

    def agree(self, disputed: list[Part]) -> bool:
        only_a, only_b = self.leftovers(disputed)
        fewer, more = sorted((len(only_a), len(only_b)))
        shared = len(self.shared) + bool(self.given)
        return (
            2 * fewer <= shared
            and more <= 2 * shared + 1
            and {_slot(part) for part in only_a}.isdisjoint(map(_slot, only_b))
            and not any(self._tells_apart(part, self.b) for part in only_a)
            and not any(self._tells_apart(part, self.a) for part in only_b)
            and self.a.clause.says(lexicon.EXCEPTIONS) == self.b.clause.says(lexicon.EXCEPTIONS)
            and self._same_setting(self.given.union(part.meaning for part in disputed))
        )

    def _same_setting(self, skipped: frozenset[str]) -> bool:
        """Whether what leads up to the two clauses puts them in the same case."""
        sides = (
            (self.a, self.b.whole.meanings | skipped),
            (self.b, self.a.whole.meanings | skipped),
        )
        if any(part.meaning not in known for side, known in sides for part in side.inherited):
            return False
        if self.a.opens and self.b.opens:
            if all(term.meaning in known for side, known in sides for term in side.whole.key):
                return True
            return len(self.shared) > 1 and all(s.clause.zone("subject", "verb") for s, _ in sides)
        first, second = self.a.lead, self.b.lead
        if first and second and len(first & second) >= 0.6 * min(len(first), len(second)):
            return all(
                part.meaning in known
                for side, known in sides
                for part in side.whole.clauses[0].zone("subject", "case")
            )
        if self.given and (self.a.opens or self.b.opens):  # "Public, no login required"
            lead = (self.b if self.a.opens else self.a).whole.clauses[0]
            if all(
                part.term.role == "word" and part.zone in ("object", "verb") for part in lead.parts
            ):
                return len(lead.parts) == 1
        # With nothing in common before them, the clauses have to name their subject in full.
        return len(self.shared) > 2 and not (self.a.clause.aside or self.b.clause.aside)

    def _tells_apart(self, part: Part, other: Side) -> bool:
        """Whether a word that only one side has makes it a claim about something else."""
        term = part.term
        if term.role == "scope" or term.exact in lexicon.ADDITIONS:
            return True
        if part.meaning in other.whole.meanings:
            return False
        if term.role == "bound":
            return not (part.meaning == "maximum" and "limit" in self.a.meanings | self.b.meanings)
        if part.zone == "case":
            return not (term.role == "sequence" and part.after.amount)  # "after 15 minutes"
        if part.zone == "subject":
            describes_name = term.meaning in lexicon.OPPOSED and part.after.code
            return term.stem not in lexicon.GENERIC and not describes_name
        if part.zone == "verb":
            return (
                term.stem in lexicon.MANY_VALUED
                and bool(other.clause.verb)
                and not other.clause.is_change
            )
        if part.opener == "per":
            return other.clause.says(("per",))
        if part.opener in lexicon.WHEREABOUTS and term.amount is None:
            return term.stem not in lexicon.GENERIC
        return (
            term.role == "value" and part.after.role == "word" and part.after.meaning in self.shared
        )


def _slot(part: Part) -> str:
    return "object" if part.opener == "to" else part.zone
