"""A statement written again word for word, but for one literal."""

from memlint.claims.comparing.literals import NAMES, are_alike, differ, is_numbering
from memlint.claims.language import lexicon
from memlint.claims.language.parts import EDGE, Clause, Part
from memlint.claims.language.reading import Reading
from memlint.claims.language.terms import CONTENT, Term
from memlint.claims.language.verbs import is_past
from memlint.claims.relation import Slot

_OCCASIONS = ("date", "reference", "state", "weekday")
"""Two statements that differ in one of these tell of two occasions."""
_FEW, _SOME, _LONG = 3, 4, 7
"""Numbers of shared words. From `_LONG` on, the same wording is no chance, whatever the verb."""
_RENAMED = 55


def changed_literal(a: Reading, b: Reading) -> Slot | None:
    first, second = _content(a), _content(b)
    if a.date != b.date or len(first) != len(second):
        return None
    mine, theirs = list(map(_name, first)), list(map(_name, second))
    changed = [at for at, (x, y) in enumerate(zip(mine, theirs, strict=True)) if x != y]
    if len({(mine[at], theirs[at]) for at in changed}) != 1:  # it may recur, changed the same way
        return None
    at = changed[0]
    old, new = first[at], second[at]
    if (
        not are_alike(old, new)
        or old.kind in _OCCASIONS
        or is_numbering(first[at - 1] if at else EDGE, old)
    ):
        return None
    if mine[at] in theirs or theirs[at] in mine or not (differ(old, new) or old.kind == "path"):
        return None
    if not _mends(a, old, new, shared=len(first) - len(changed)):
        return None
    return Slot("subject" if old in a.key else old.kind, old.text, new.text)


def _content(reading: Reading) -> list[Term]:
    return [term for term in reading.terms if term.role in CONTENT or term.role == "negation"]


def _name(term: Term) -> str:
    return term.exact.removeprefix("./").strip("/") if term.kind == "path" else term.meaning


def _mends(a: Reading, old: Term, new: Term, shared: int) -> bool:
    """Whether the change mends a statement, rather than makes a second one after its pattern."""
    if _is_abridged(old, new):
        return False
    if _is_respelled(old, new):
        return shared >= _FEW - 1 and a.category != "plan"
    if _is_moved(old, new) or (
        old.code and old.kind == new.kind and old.kind in lexicon.RIVAL_KINDS - lexicon.COEXISTING
    ):
        return shared >= _FEW and a.category != "plan"
    from rapidfuzz import fuzz

    looks_renamed = old.kind in NAMES and fuzz.ratio(old.meaning, new.meaning) >= _RENAMED
    if old in a.key:
        is_identifier = old.kind in NAMES and (old.code or not old.text.isalpha())
        is_deed = any(
            clause.verb and is_past(clause.verb) and not clause.has_copula
            for clause in a.clauses[:1]
        )
        return is_identifier and not is_deed and shared >= (_SOME if looks_renamed else _LONG)
    found = next(((c, p) for c in a.clauses for p in c.parts if p.term is old), None)
    if found is None:
        return False
    clause, part = found
    if clause not in a.claims:
        return (
            looks_renamed
            and shared >= _SOME
            and not (a.date or _sets_topic(part) or _tells_deed(clause))
        )
    if a.key:
        return shared >= _FEW and (part is a.clauses[0].parts[0] or not _sets_topic(part))
    if clause is not a.clauses[0]:
        return shared >= _SOME
    if _sets_topic(part):
        return old.amount is not None and shared >= _LONG and part.zone == "case"
    if clause.negated or clause.verb_in(lexicon.MANY_VALUED) or clause.verb_in(lexicon.UNORDERED):
        return shared >= _LONG
    return shared >= (_SOME if looks_renamed else _LONG - 1)


def _is_moved(old: Term, new: Term) -> bool:
    """True of `lib/a.py` and `core/lib/x/a.py`, and of `README.md` and `readme.md`."""
    short, long = sorted((old.meaning.split("/"), new.meaning.split("/")), key=len)
    rest = iter(long)
    is_nested = short[-1] == long[-1] and all(folder in rest for folder in short)
    return old.kind == new.kind == "path" and is_nested


def _is_abridged(old: Term, new: Term) -> bool:
    """A file's name alone says nothing of its folder."""
    short, long = sorted((_name(old), _name(new)), key=len)
    return "/" not in short and long.endswith(f"/{short}")


def _is_respelled(old: Term, new: Term) -> bool:
    """True of `users.list` and `users_list`."""
    mine, theirs = ("".join(filter(str.isalnum, term.exact)) for term in (old, new))
    return old.code and new.code and old.kind in NAMES and mine == theirs


def _tells_deed(clause: Clause) -> bool:
    return clause.verb is not None and is_past(clause.verb) and bool(clause.zone("object"))


def _sets_topic(part: Part) -> bool:
    modifies = part.term.amount is None and part.after.role == "word" and part.zone == "place"
    return modifies or part.zone in ("subject", "case")
