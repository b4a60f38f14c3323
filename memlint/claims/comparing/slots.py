"""Two values for one slot."""

from itertools import chain, pairwise, takewhile

from memlint.claims.comparing.frames import Frames, Side
from memlint.claims.comparing.literals import NAMES, are_alike, differ, is_numbering
from memlint.claims.comparing.plain_values import rival_words
from memlint.claims.language import lexicon
from memlint.claims.language.parts import Clause, Part
from memlint.claims.language.values import QUANTITIES
from memlint.claims.relation import Slot

_MEASURED = QUANTITIES | {"time", "date", "weekday", "switch", "range", "amount", "ordinal"}
_MOST_CHANGED = 3


def rival_values(frames: Frames) -> Slot | None:
    a, b = frames.a.clause, frames.b.clause
    if a.negated != b.negated or (a.negated and frames.shared.isdisjoint(lexicon.COMPARING)):
        return None
    if not (frames.only_a and frames.only_b) or a.says(("also", "too")) or b.says(("also", "too")):
        return None
    if a.rejected and b.rejected and a.rejected != b.rejected and not b.is_change:
        return None  # "Rust over Go" and "Go over Java"
    pairs = [pair for pair in _pair_up(frames) if _fills_slot(frames, *pair)]
    if not pairs:
        return rival_words(frames)
    old, new = pairs[0]
    if len(pairs) > _MOST_CHANGED or any(_sets_case(part, old) for part, _ in pairs[1:]):
        return None
    if _is_also_said(old, frames.b) or _is_also_said(new, frames.a):
        return None
    disputed = [*chain(*pairs), *_rest_of_name(a, old), *_rest_of_name(b, new)]
    return Slot(old.term.kind, old.term.text, new.term.text) if frames.agree(disputed) else None


def _pair_up(frames: Frames) -> list[tuple[Part, Part]]:
    pairs: list[tuple[Part, Part]] = []
    left = [part for part in frames.only_b if part.term.role == "value"]
    for part in frames.only_a:
        alike = [other for other in left if are_alike(part.term, other.term)]
        if alike:
            match = next((other for other in alike if other.term.kind == part.term.kind), alike[0])
            left.remove(match)
            if differ(part.term, match.term):
                pairs.append((part, match))
    return pairs


def _sets_case(part: Part, disputed: Part) -> bool:
    """True of the second value in "4 s for 100 rows" and "40 s for 1,000 rows"."""
    if disputed.term.kind in lexicon.RIVAL_KINDS and part.term.amount:
        return False  # a tool's own setting
    is_place = part.opener in lexicon.WHEREABOUTS and part.term.kind not in ("time", "weekday")
    return is_place or part.zone == "case"


def _is_also_said(part: Part, other: Side) -> bool:
    """Whether the other statement holds this value too, so that both may be right."""
    return any(
        found.meaning == part.meaning and found.zone in ("object", "place")
        for clause in other.whole.claims
        if clause is not other.clause and not clause.negated and not clause.aside
        for found in clause.parts
    )


def _rest_of_name(clause: Clause, part: Part) -> list[Part]:
    """The further words of `ruff format` or Google Cloud Run."""
    following = clause.parts[clause.parts.index(part) + 1 :]
    if part.meaning in lexicon.WAITING:  # and what it waits for
        return [other for other in following if other.zone != "verb"]
    if part.term.amount is not None:  # "Next.js 15 with the app router"
        is_version = part.term.kind == "number" and part.before.role == "value"
        return list(takewhile(lambda p: is_version and p.opener == "with", following))
    return list(takewhile(_continues_name, following))


def _continues_name(part: Part) -> bool:
    return (part.term.code or part.term.kind in NAMES) and part.before.role == "value"


def _fills_slot(frames: Frames, x: Part, y: Part) -> bool:
    """Whether two values answer one question, rather than name two things."""
    kind = x.term.kind if x.term.kind == y.term.kind else "name"
    if kind == "state":
        return _changes_state(frames, x, y)
    sides = ((frames.a, x), (frames.b, y))
    if kind == "reference" or any(is_numbering(part.before, part.term) for _, part in sides):
        return False
    if not (frames.shared or frames.given or all(side.clause.verb for side, _ in sides)):
        return False
    if any(part.zone == "subject" and not _may_lead(side.clause, part) for side, part in sides):
        return False
    if {x.opener, y.opener} in lexicon.TWO_ENDS and not frames.b.clause.is_change:
        return False
    if kind.partition(" ")[0] in _MEASURED and kind != "time zone":
        return all(_is_measure(side, part) for side, part in sides)
    if all(side.clause.is_change for side, _ in sides) and x.term.kind != y.term.kind:
        return False  # two migrations, of two things
    if any(part.zone == "case" or _is_one_of_many(side.clause, part) for side, part in sides):
        return False
    if kind in lexicon.RIVAL_KINDS or kind == "style":
        return all(_is_pick(frames, side.clause, part) for side, part in sides)
    return all(_names_the_one(side, part) for side, part in sides)


def _may_lead(clause: Clause, part: Part) -> bool:
    """Whether a value in the subject is the point, as in "Jest is the test runner"."""
    is_the_one = any(
        a.role == "copula" and b.exact in ("the", "our") for a, b in pairwise(clause.terms)
    )
    if part.term.kind in lexicon.RIVAL_KINDS:
        return len(clause.zone("subject")) == 1 and (is_the_one or clause.verb_in(lexicon.SERVING))
    is_needed = clause.has_copula and clause.verb is not None and clause.verb.meaning == "need"
    is_threshold = part.before.meaning in lexicon.COMPARING
    return part.term.kind in QUANTITIES and (is_needed or is_the_one or is_threshold)


def _is_one_of_many(clause: Clause, part: Part) -> bool:
    """True of CSV in "exports CSV" and "exports to CSV"; not in "reads its token from X"."""
    if clause.says(("can", "may")):
        return True
    if not clause.verb_in(lexicon.MANY_VALUED):
        return False
    names_its_matter = clause.has_copula or any(
        p.zone in ("object", "place") for p in clause.parts[: clause.parts.index(part)]
    )
    if part.opener == "as" and clause.has_copula:
        return False  # "errors are returned as JSON"
    if part.opener == "with" and part.term.kind in lexicon.RIVAL_KINDS:
        return not (clause.has_copula or clause.zone("object"))  # the tool that does the job
    return part.zone == "object" or not names_its_matter or not clause.verb_in(lexicon.CONVEYING)


def _is_measure(side: Side, part: Part) -> bool:
    clause, term = side.clause, part.term
    nouns = [*side.whole.key, *(other.term for other in clause.parts)]
    names_setting = any(noun.stem in lexicon.SETTINGS for noun in nouns)
    is_setting = names_setting or clause.verb_in(lexicon.SETTING_VERBS)
    if side.whole.date and not is_setting:
        return False  # one of a series of readings
    if term.kind == "date":
        has_subject = any(p.term.kind != "state" for p in clause.zone("subject"))
        return is_setting or (has_subject and not clause.says(("since", "as")))
    if part.before.exact in ("a", "an") and clause.verb_in(lexicon.UNORDERED):
        return is_setting  # "has a 2 GB volume"
    if term.kind == "weekday":
        return bool(clause.zone("subject")) or is_setting or clause.verb_in(lexicon.LIGHT)
    if term.kind == "number" and _is_caption(side, part):
        return False
    if term.kind != "number" or part.after.role in ("word", "bound"):
        return True
    is_bounded = any(other.term.role == "bound" for other in clause.parts)
    is_version = part.before.role == "value" and part.opener in lexicon.MEANS and clause.has_copula
    takes_many = clause.verb_in(lexicon.MANY_VALUED) and not (
        is_version and clause.verb_in(lexicon.ONE_VALUED)
    )
    return part.zone != "case" and (is_bounded or not takes_many)


def _is_caption(side: Side, part: Part) -> bool:
    """True of "Topic 3", and not of "Port 8080" or "Node 22"."""
    before = part.before
    is_bare = not (side.clause.verb or side.clause.has_copula or side.whole.key)
    names_thing = before.role == "word" and before.stem not in lexicon.SETTINGS | lexicon.VERSIONED
    return is_bare and names_thing and part.term.exact.isdigit() and part.after.role != "word"


def _is_pick(frames: Frames, clause: Clause, part: Part) -> bool:
    """Whether a tool or a language is what was chosen, and not what the claim is about."""
    if part.term.kind not in lexicon.COEXISTING:
        return True
    if part.opener in ("in", "on") and part.after.role == "word":
        return False  # "in Python files"
    if clause.verb_in(lexicon.OPPOSED) or (part.zone == "place" and not clause.verb):
        return False  # "available in English"
    shares_words = any(p.meaning in frames.shared for p in clause.parts[1:] if p.zone != "verb")
    names_job = shares_words or bool(clause.zone("subject") or frames.a.whole.key)
    return names_job or clause.verb_in(lexicon.ONE_VALUED) or clause.is_change


def _names_the_one(side: Side, part: Part) -> bool:
    """Whether the wording leaves room for one name or path only."""
    clause = side.clause
    if part.before.stem in lexicon.NAMED_SETTINGS:
        return True
    if part.is_listed:
        return False
    if clause.verb is None:
        attribute = side.whole.attribute_of(clause)
        words = [p for p in clause.zone("object") if p.term.role == "word" and not p.is_light]
        if not attribute or any(p.term.stem not in lexicon.GENERIC for p in words):
            return False
        return clause.has_copula or attribute.stem in lexicon.SETTINGS | lexicon.ANSWERED
    if clause.is_change or (clause.has_copula and clause.verb_in(lexicon.NAMING)):
        return True
    if part.zone == "place":
        is_source = part.opener == "from" or clause.verb_in(lexicon.ONE_VALUED)
        return is_source or part.opener in ("with", "via", "through")
    has_job = any(other.opener in ("for", "to", "as") for other in clause.parts)
    return has_job and clause.verb_in(lexicon.SERVING)


def _changes_state(frames: Frames, x: Part, y: Part) -> bool:
    if any(part.zone not in ("verb", "object") or part.after.role == "word" for part in (x, y)):
        return False
    is_status = not frames.shared.isdisjoint(lexicon.STATUS)
    return is_status or (x.meaning in lexicon.OPEN_STATES) != (y.meaning in lexicon.OPEN_STATES)
