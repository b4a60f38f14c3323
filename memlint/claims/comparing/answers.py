"""One question given two answers, in statements whose words are the same but stand otherwise.

This leans on the words that stand side by side, and little on the parse, which rewording upsets.
"""

from memlint.claims.comparing.literals import differ, is_numbering
from memlint.claims.language import lexicon
from memlint.claims.language.parts import EDGE, UNASSERTED, Clause, Part
from memlint.claims.language.reading import Reading
from memlint.claims.language.values import QUANTITIES
from memlint.claims.language.verbs import is_past, may_be_verb
from memlint.claims.relation import Slot

_MEASURES = QUANTITIES | {"time", "weekday", "ordinal", "date"}
_KINDS = _MEASURES | {"path"} | (lexicon.RIVAL_KINDS - lexicon.COEXISTING)
_LEAST_SHARED = 2


class _Answer:
    """A value that only one side has, with the words that say what it answers."""

    def __init__(self, reading: Reading, clause: Clause, part: Part, known: frozenset[str]) -> None:
        self.clause, self.part = clause, part
        scopes = [p for c in reading.clauses for p in c.parts if p.term.role == "scope"]
        key = [Part(term, term.meaning, "subject", "", EDGE, EDGE) for term in reading.key]
        parts = [*key, *scopes, *reading.clauses[0].zone(*clause.borrowed_zones), *clause.parts]
        self.frame = {
            p.meaning: p
            for p in parts
            if p is not part and not p.is_light and not _only_measures(p) and p.zone != "example"
        }
        self.own = [p for p in self.frame.values() if p.meaning not in known and self._is_own(p)]
        self.measures = {p.meaning for p in parts if p.term.role == "word" and _only_measures(p)}

    def _is_own(self, other: Part) -> bool:
        """False of the unit of a limit, of its purpose, and of what happens when it is passed."""
        part, parts = self.part, self.clause.parts
        if other.term.stem in lexicon.GENERIC or (self.is_bounded and other.term is part.after):
            return False
        if self.is_threshold:
            return other.opener == part.opener
        following = parts[parts.index(part) + 1 :] if part.term.kind in QUANTITIES else []
        aims = (p for p in following if p.before.exact == "to" and p.term.stem in lexicon.VERBS)
        aim = next(aims, None)
        return not (aim and other in following[following.index(aim) :])

    @property
    def is_threshold(self) -> bool:
        """As in "fails if the bundle exceeds 300 kB"."""
        parts = self.clause.parts[: self.clause.parts.index(self.part)]
        return self.part.zone == "case" and any(p.meaning in lexicon.COMPARING for p in parts[-1:])

    @property
    def names_job(self) -> bool:
        """As in "the tracker is Jira", which leaves no room for another tracker."""
        job = set(map(lexicon.meaning, self.part.term.kind.lower().split()))
        attribute = self.clause.zone("subject")[-1:]
        return not self.clause.verb and any(part.meaning in job for part in attribute)

    @property
    def is_bounded(self) -> bool:
        has_bound = any(part.term.role == "bound" for part in self.clause.parts)
        return has_bound or self.clause.verb_in(lexicon.SETTING_VERBS)

    @property
    def is_floor(self) -> bool:
        """A floor is no ceiling. A ceiling is what most settings are, said or not."""
        return any(part.meaning == "minimum" for part in self.clause.parts)

    @property
    def counted(self) -> set[str]:
        """What a bare number counts or is the version of."""
        beside = (self.part.before, self.part.after)
        return {term.meaning for term in beside if term.role in ("word", "value", "scope")}

    @property
    def is_setting(self) -> bool:
        clause, part = self.clause, self.part
        if clause.negated or clause.aside:
            return False
        is_option = clause.says(("can", "may")) and not self.is_bounded
        if clause.says(lexicon.ADDITIONS) or is_option or _is_item(clause, part):
            return False
        if self.is_threshold:
            return True
        if part.zone in UNASSERTED or part.opener in lexicon.CONDITIONS:
            return False
        is_limit = part.after.exact == "per" or self.is_bounded
        if clause.verb_in(lexicon.MANY_VALUED - lexicon.MEASURING) and not is_limit:
            return False
        if part.term.kind == "path":
            return part.zone == "place" and clause.verb_in(lexicon.ONE_VALUED)
        if part.term.kind not in _MEASURES:
            return part.zone in ("object", "place") and (bool(clause.verb) or self.names_job)
        if part.term.kind in ("weekday", "date"):  # "Meets on Monday" is one of several meetings
            has_subject = any(p.term.kind != "state" for p in clause.zone("subject"))
            return has_subject or clause.terms[0].exact == "the"
        names_subject = part.zone == "subject" and part.after.role not in ("word", "copula")
        return not names_subject and part.before.exact not in ("a", "an")


def changed_answer(a: Reading, b: Reading, given: frozenset[str]) -> Slot | None:
    if a.date or b.date or (a.key and b.key) or a.is_foreign or b.is_foreign:
        return None
    mine, theirs = _own_values(a, b), _own_values(b, a)
    for kind in sorted(mine.keys() & theirs.keys()):
        if len(mine[kind]) == len(theirs[kind]) == 1:
            old = _Answer(a, *mine[kind][0], known=b.meanings | given)
            new = _Answer(b, *theirs[kind][0], known=a.meanings | given)
            if _are_rivals(old, new) and _ask_the_same(old, new, bool(given)):
                return Slot(kind, old.part.term.text, new.part.term.text)
    return None


def _own_values(mine: Reading, other: Reading) -> dict[str, list[tuple[Clause, Part]]]:
    found: dict[str, list[tuple[Clause, Part]]] = {}
    for clause in mine.claims:
        for part in clause.parts:
            if part.term.kind in _KINDS and part.meaning not in other.meanings:
                found.setdefault(part.term.kind, []).append((clause, part))
    return found


def _are_rivals(old: _Answer, new: _Answer) -> bool:
    if not (differ(old.part.term, new.part.term) and old.is_setting and new.is_setting):
        return False
    if any(is_numbering(side.part.before, side.part.term) for side in (old, new)):
        return False
    if {old.part.opener, new.part.opener} in lexicon.TWO_ENDS or old.is_floor != new.is_floor:
        return False
    counts_the_same = not old.counted.isdisjoint(new.counted) or (old.is_bounded and new.is_bounded)
    return old.part.term.kind != "number" or counts_the_same


def _ask_the_same(a: _Answer, b: _Answer, has_subject: bool) -> bool:
    """Whether one side has no words of its own, and the other none that name another case."""
    wordier, plainer = (a, b) if a.own else (b, a)
    shared = a.frame.keys() & b.frame.keys()
    if any(_claims_all(x) and y.names_job and len(y.own) < 2 for x, y in ((a, b), (b, a))):
        return not any(
            p.term.role == "scope" or p.zone == "case" for p in a.own + b.own if p.meaning != "ci"
        )
    weight = (
        len(shared) + has_subject + bool(a.measures & b.measures or (a.is_bounded and b.is_bounded))
    )
    if plainer.own or not shared or weight < max(_LEAST_SHARED, len(wordier.own)):
        return False
    if _tells_other_deed(wordier, plainer):
        return False
    return not any(_narrows(part, wordier, shared) for part in wordier.own)


def _claims_all(answer: _Answer) -> bool:
    return answer.clause.terms[0].exact in ("all", "every") and len(answer.own) < 2


def _tells_other_deed(wordier: _Answer, plainer: _Answer) -> bool:
    """True of "rotated every day" beside "kept for 30 days"."""
    mine, theirs = wordier.clause.verb, plainer.clause.verb
    if not (mine and theirs and any(part.zone == "verb" for part in wordier.own)):
        return False
    return theirs.stem not in lexicon.LIGHT and theirs.meaning not in wordier.frame


def _narrows(part: Part, answer: _Answer, shared: set[str]) -> bool:
    term, in_subject = part.term, part.zone == "subject"
    if term.role == "scope" or part.opener in lexicon.CONDITIONS or term.kind in _MEASURES:
        return True
    if part.zone == "verb" or (in_subject and may_be_verb(term) and term.exact[-1] == "s"):
        return False
    is_beside = part.after.meaning in shared or (in_subject and part.before.meaning in shared)
    if is_beside and term.stem not in lexicon.GENERIC:
        return True  # the "read" of "read timeout"
    if in_subject and shared.isdisjoint(p.meaning for p in answer.clause.zone("subject")):
        return False  # who does it, as in "the chart sets the limit to 2 GB"
    if part.before is answer.part.after and part.before.exact == "of":
        return False  # "10 minutes of inactivity"
    opens_phrase = part.before.role in ("preposition", "article", "determiner", "sequence")
    return opens_phrase and part.zone != "object" and part.opener not in ("by", "to")


def _only_measures(part: Part) -> bool:
    """True of "valid", "at most", "raised" and the "after" of "after 15 minutes"."""
    term = part.term
    if term.role == "word":
        is_change = part.zone == "verb" and term.stem in lexicon.CHANGES and is_past(term)
        return is_change or term.stem in lexicon.MEASURING
    return term.role == "bound" or (term.role == "sequence" and bool(part.after.amount))


def _is_item(clause: Clause, part: Part) -> bool:
    kinds = [other.term.kind for other in clause.parts]
    return part.is_listed and kinds.count(part.term.kind) > 1
