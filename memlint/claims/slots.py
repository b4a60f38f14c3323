"""Two values for one slot."""

from memlint.claims import lexicon
from memlint.claims.clauses import CONTENT, Clause, Part
from memlint.claims.containment import is_light
from memlint.claims.frames import Frames
from memlint.claims.reading import Reading
from memlint.claims.relation import Slot
from memlint.claims.terms import Term
from memlint.claims.values import QUANTITIES

_NAMES = frozenset({"name", "path", "address"})
_SURE_COPY = 7
"""Words that two statements must share, in order, for any changed literal to count."""


def rival_values(frames: Frames) -> Slot | None:
    a, b = frames.a, frames.b
    if a.negated != b.negated or (a.negated and not frames.shared & lexicon.COMPARING):
        return None
    if any(term.exact in lexicon.ADDITIONS and term.role == "filler" for term in a.terms + b.terms):
        return None
    only_a, only_b = frames.leftovers([])
    pairs = _pair_up(only_a, only_b)
    if (
        not pairs
        and len(only_a) == len(only_b) == 1
        and _is_setting(frames.whole_a, a, only_a[0])
        and _is_setting(frames.whole_b, b, only_b[0])
    ):
        pairs = [(only_a[0], only_b[0])]
    pairs = [(x, y) for x, y in pairs if _fills_slot(frames, x, y)]
    if not pairs or len(pairs) > 3:
        return None
    old, new = pairs[0]
    if len(pairs) > 1 and any(
        x.zone == "case"
        or (x.opener in ("on", "at", "in")
        and x.term.kind not in ("time", "weekday"))
        for x, _ in pairs[1:]
    ):
        return None
    disputed = [part for pair in pairs for part in pair]
    for part, clause in ((old, a), (new, b)):
        disputed += _same_phrase(clause, part)
    if _is_also_said(old, frames.whole_b, b) or _is_also_said(new, frames.whole_a, a):
        return None
    if not frames.agree(disputed):
        return None
    return Slot(old.term.kind or "value", old.term.text, new.term.text)


def _is_also_said(part: Part, other: Reading, rival: Clause) -> bool:
    """Whether the other statement holds this value too, so that both may be right."""
    return any(
        part.meaning in clause.meanings
        for clause in other.claims
        if clause is not rival and not clause.negated and not clause.aside
    )


def _same_phrase(clause: Clause, part: Part) -> list[Part]:
    """The other words of a name or a command: `ruff format`, Cloudflare Pages."""
    if part.term.amount is not None or part.term.role != "value":
        return []
    at = next(n for n, other in enumerate(clause.parts) if other is part)
    found = []
    for other in clause.parts[at + 1 :]:
        if other.term.kind not in _NAMES or not other.before or other.before.role != "value":
            break
        found.append(other)
    return found


def _pair_up(first: list[Part], second: list[Part]) -> list[tuple[Part, Part]]:
    pairs: list[tuple[Part, Part]] = []
    left = [part for part in second if part.term.role == "value"]
    for part in first:
        if part.term.role == "value":
            match = next(
                (other for other in left if other.term.kind == part.term.kind), None
            ) or next((other for other in left if _are_names(part.term, other.term)), None)
            if match:
                left.remove(match)
                if differ(part.term, match.term):
                    pairs.append((part, match))
    return pairs


def _are_names(a: Term, b: Term) -> bool:
    return all(term.kind in _NAMES or term.kind in lexicon.RIVAL_KINDS for term in (a, b))


def differ(a: Term, b: Term) -> bool:
    """False where one value is only a rounder or shorter way to give the other."""
    if a.kind == "number" and ("." in a.exact or "." in b.exact):
        short, long = sorted(
            (term.exact.lstrip("^~").removesuffix(".x") for term in (a, b)), key=len
        )
        return not f"{long}.".startswith(f"{short}.") and not (
            short[0] == "0" and a.amount == b.amount != None
        )
    if a.amount is not None and b.amount is not None:
        same_unit = (
            a.text.lstrip("0123456789. ")[:2].lower() == b.text.lstrip("0123456789. ")[:2].lower()
        )
        return abs(a.amount - b.amount) > (
            0 if same_unit or a.kind == "number" else 0.025 * max(a.amount, b.amount)
        )
    if a.kind in _NAMES and b.kind in _NAMES:
        short, long = sorted((a.meaning, b.meaning), key=len)
        return not long.endswith(f"/{short}") and not (
            long.startswith(f"{short}/") and "." in long.rpartition("/")[2]
        )
    return a.meaning != b.meaning


def _fills_slot(frames: Frames, x: Part, y: Part) -> bool:
    """Whether two values answer one question, rather than name two things."""
    a, b = frames.a, frames.b
    kind = x.term.kind if x.term.kind == y.term.kind else "name"
    if not x.term.kind or not y.term.kind:
        return True
    if kind == "state":
        return _changes_state(frames, x, y)
    if is_numbering(x.before, x.term) or is_numbering(y.before, y.term) or kind == "reference":
        return False
    if not frames.shared and not (a.verb and b.verb) and not frames.given:
        return False
    sides = ((frames.whole_a, a, x), (frames.whole_b, b, y))
    if any(part.zone == "subject" and not _may_lead(clause, part) for _, clause, part in sides):
        return False
    if (
        kind in QUANTITIES
        or kind in ("time", "date", "weekday", "switch", "range")
        or kind.startswith("amount")
    ):
        if (x.opener == "before") != (y.opener == "before") and "after" in (x.opener, y.opener):
            return False
        return all(_is_measure(whole, clause, part) for whole, clause, part in sides)
    if any(part.zone == "case" or _takes_many(clause) for _, clause, part in sides):
        return False
    if kind in lexicon.RIVAL_KINDS:
        return all(_is_pick(frames, clause, part) for _, clause, part in sides)
    return all(_names_the_one(whole, clause, part) for whole, clause, part in sides)


def is_numbering(before: Term | None, term: Term) -> bool:
    return term.kind == "number" and before is not None and before.exact in lexicon.SERIES


def _may_lead(clause: Clause, part: Part) -> bool:
    """Whether a value in the subject is the point: "Jest is the test runner"."""
    is_the_one = any(
        t.role == "copula" and n.exact in ("the", "our")
        for t, n in zip(clause.terms, clause.terms[1:], strict=False)
    )
    if part.term.kind in lexicon.RIVAL_KINDS:
        return len(clause.zone("subject")) == 1 and (
            is_the_one or (clause.verb is not None and clause.verb.stem in ("us", "handl", "manag"))
        )
    is_needed = clause.verb is not None and clause.verb.meaning == "need" and clause.has_copula
    return part.term.kind in QUANTITIES and (is_needed or is_the_one)


def _takes_many(clause: Clause) -> bool:
    verb = clause.verb
    return (
        verb is not None
        and verb.stem in lexicon.MANY_VALUED
        and not (clause.has_copula and verb.stem in lexicon.ONE_VALUED | {"read", "send"})
        and not (verb.stem == "writ")
    )


def _is_measure(whole: Reading, clause: Clause, part: Part) -> bool:
    term = part.term
    if (
        whole.date
        and not any(p.term.stem in lexicon.SETTINGS for p in clause.parts)
        and not any(t.stem in lexicon.SETTINGS for t in whole.key)
        and not (clause.verb and clause.verb.stem in lexicon.SETTING_VERBS)
    ):
        return False  # a series of readings
    if term.kind == "date":
        return not any(t.exact in ("since", "as of") for t in clause.terms) and (
            clause.has_copula
            or bool(whole.key and whole.key[-1].stem in lexicon.SETTINGS)
            or (clause.verb is not None
            and clause.verb.exact.endswith("s"))
        )
    if term.kind != "number":
        return True
    counts = part.after is not None and part.after.role in ("word", "bound")
    if part.zone == "case" and not counts:
        return False
    is_bounded = any(p.term.role == "bound" for p in clause.parts)
    return counts or is_bounded or not _takes_many(clause)


def _is_pick(frames: Frames, clause: Clause, part: Part) -> bool:
    """Whether a tool or a language is what was chosen, and not what the claim is about."""
    if part.term.kind not in lexicon.COEXISTING:
        return True
    if (
        part.zone == "place"
        and part.after
        and part.after.role == "word"
        and part.opener in ("in", "on")
    ):
        return False
    verb = clause.verb
    return (
        bool(frames.shared - {"need"})
        or (verb is not None and verb.stem in lexicon.ONE_VALUED)
        or (part.term.kind == "database"
        and verb is not None
        and verb.stem == "us")
    )


def _is_setting(whole: Reading, clause: Clause, part: Part) -> bool:
    """Whether a part is all that follows "the default branch is"."""
    subject = [p.term for p in clause.zone("subject")] or whole.key
    if not subject or subject[-1].stem not in lexicon.NAMED_SETTINGS or clause.negated:
        return False
    return [p for p in clause.parts if p.zone not in ("subject", "case")] == [part]


def _names_the_one(whole: Reading, clause: Clause, part: Part) -> bool:
    verb = clause.verb
    subject = [p.term for p in clause.zone("subject")] or whole.key
    if part.before and part.before.stem in lexicon.NAMED_SETTINGS:
        return True
    if (
        (part.before
        and part.before.exact in ("and", "or", ","))
        or (part.after
        and part.after.exact in ("and", "or")
        and not part.term.code)
    ):
        return False
    if verb is None:
        if not subject or any(
            not is_light(p) and p.term.role == "word" and p.term.meaning not in lexicon.MEASURES
            for p in clause.zone("object")
        ):
            return False
        return clause.has_copula or subject[-1].stem in lexicon.SETTINGS
    if clause.is_change or (
        verb.stem in lexicon.ONE_VALUED | {"read", "com", "run", "load"} and part.zone == "place"
    ):
        return True
    if verb.stem in ("nam", "call") and clause.has_copula:
        return True
    is_for_a_job = any(p.opener in ("for", "to", "as") and p is not part for p in clause.parts)
    return part.opener in ("with", "via") or (
        verb.stem in ("us", "run") and is_for_a_job and part.zone == "object"
    )


def _changes_state(frames: Frames, x: Part, y: Part) -> bool:
    if any(
        part.zone in ("subject", "case", "place") or (part.after and part.after.role == "word")
        for part in (x, y)
    ):
        return False
    is_status = bool(frames.shared & {"status", "stat"})
    return is_status or (x.meaning in lexicon.OPEN_STATES) != (y.meaning in lexicon.OPEN_STATES)


def changed_literal(a: Reading, b: Reading) -> Slot | None:
    """A long statement written again with one literal changed, wherever that stands."""
    first = [term for term in a.terms if term.role in CONTENT or term.role == "negation"]
    second = [term for term in b.terms if term.role in CONTENT or term.role == "negation"]
    if min(len(first), len(second)) <= _SURE_COPY or a.date != b.date:
        return None
    if [t.meaning for t in a.key] != [t.meaning for t in b.key] or a.category not in (
        "fact",
        "rule",
    ):
        return None
    if len(first) != len(second):
        return None
    changed = [
        at for at, (x, y) in enumerate(zip(first, second, strict=True)) if x.meaning != y.meaning
    ]
    if len({(first[at].meaning, second[at].meaning) for at in changed}) != 1:
        return None
    at = changed[0]
    old, new = first[at], second[at]
    if (
        old.role != "value"
        or new.role != "value"
        or not (old.kind == new.kind or _are_names(old, new))
    ):
        return None
    if (
        not at
        or old.kind in ("date", "reference", "state")
        or is_numbering(first[at - 1], old)
        or not differ(old, new)
    ):
        return None
    clause = next((c for c in a.claims if any(p.term is old for p in c.parts)), None)
    if clause is None:
        return None
    part = next(p for p in clause.parts if p.term is old)
    if (
        clause is a.clauses[0]
        and old.amount is None
        and (
            (part.zone in ("subject", "case")
            and not a.key)
            or ((clause.negated or _takes_many(clause))
            and len(first) < 2 * _SURE_COPY)
        )
    ):
        return None
    return Slot(old.kind, old.text, new.text)
