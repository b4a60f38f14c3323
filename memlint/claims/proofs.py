"""The few cases in which a statement can be dropped unasked.

Everything here compares the words as written, in order. Nothing is guessed from similarity.
"""

from memlint.claims import lexicon
from memlint.claims.clauses import Clause, Part, is_past, may_be_verb
from memlint.claims.reading import Reading, split_sentences
from memlint.claims.relation import Slot
from memlint.claims.terms import Term
from memlint.claims.values import QUANTITIES

_SILENT_MARKS = frozenset(".,;:!\"'—–")
_JOINED = frozenset({"and", "or", ","})


def _counts(term: Term, following: Term | None) -> bool:
    if term.code:
        return True
    if term.role == "article":  # but not the A of "plan A"
        return (
            following is None
            or following.role in ("mark", "copula")
            or (term.text == "A" != term.exact
            and False)
        )
    return term.text not in _SILENT_MARKS and term.exact not in lexicon.IDLE


def _said(terms: list[Term]) -> list[Term]:
    """The terms that bear on what is said."""
    return [
        term
        for at, term in enumerate(terms)
        if _counts(term, terms[at + 1] if at + 1 < len(terms) else None)
        or (at and term.text == "A" and terms[at - 1].role != "mark")
    ]


def _wording(terms: list[Term]) -> list[str]:
    words = [lexicon.SAME.get(term.exact, term.exact) for term in _said(terms)]
    return [word for word in words if word]


def repeats(a: Reading, b: Reading) -> bool:
    """Whether the two differ in spelling, punctuation, units or the order of a list only."""
    first, second = _wording(a.terms), _wording(b.terms)
    if not first or len(first) != len(second):
        return False
    if first == second:
        return _denials(a) == _denials(b)
    if sorted(first) != sorted(second):
        return False
    return _wording(_in_plain_order(a)) == _wording(_in_plain_order(b))


def _denials(reading: Reading) -> list[bool]:
    """Punctuation counts next to a negation: "No, use it" is not "No use it"."""
    pairs = zip(reading.terms, reading.terms[1:], strict=False)
    return [
        after.role == "mark" and after.text in ",:;"
        for term, after in pairs
        if term.role == "negation"
    ]


def _in_plain_order(reading: Reading) -> list[Term]:
    """The terms with a fronted phrase moved to the end, and a closing list sorted."""
    terms = [term for term in reading.terms if term.text != "."]
    if len(reading.clauses) != 1 or len(split_sentences(reading.terms)) != 1:
        return terms
    commas = [at for at, term in enumerate(terms) if term.text == ","]
    if terms[0].role in ("condition", "preposition", "sequence") and len(commas) == 1:
        return terms[commas[0] + 1 :] + terms[: commas[0]]
    verb = reading.clauses[0].verb
    if (
        verb is None
        or verb.stem not in lexicon.UNORDERED
        or any(t.stem in lexicon.ORDERED for t in terms)
    ):
        return terms
    start = terms.index(verb) + 1
    start += start < len(terms) and terms[start].role == "preposition"
    items = [term for term in terms[start:] if term.exact not in _JOINED]
    joins = [term for term in terms[start:] if term.exact in ("and", "or")]
    is_list = len(joins) == 1 and all(
        one.exact in _JOINED or other.exact in _JOINED
        for one, other in zip(terms[start:], terms[start + 1 :], strict=False)
    )
    return terms[:start] + sorted(items, key=lambda term: term.exact) + joins if is_list else terms


def extends(a: Reading, b: Reading) -> bool:
    """Whether `b` is `a` word for word, then goes on without taking anything back."""
    if a.category == "label" or a.category != b.category or not a.clauses:
        return False
    said = _said(a.terms)
    if len(_said(b.terms)) <= len(said):
        return False
    head, tail = _cut(b, len(said))
    if _wording(head) == _wording(a.terms):
        return _only_adds(a, tail)
    return _adds_items(a, b)


def _cut(reading: Reading, count: int) -> tuple[list[Term], list[Term]]:
    """The terms up to the `count`th that bears on what is said, and those after it."""
    left = _said(reading.terms)[:count]
    at = 0
    for at, term in enumerate(reading.terms, 1):  # noqa: B007
        if left and term is left[0]:
            left.pop(0)
        if not left:
            break
    return reading.terms[:at], reading.terms[at:]


def _only_adds(a: Reading, tail: list[Term]) -> bool:
    words = [term for term in tail if term.role != "mark"]
    if not words:
        return not _said(tail)
    first = words[0]
    if first.exact in ("because", "due to", "because of", "so that") and tail[0].text in (
        first.text,
        ",",
        "(",
    ):
        return all(term.exact not in ("but", "except", "unless", "only", "until") for term in words)
    if any(_limits(term) for term in tail) or not _is_english(words):
        return False
    if a.terms[-1].text == "?" or any(t.kind == "state" for t in words):
        return False
    if first.exact in ("and", "or") and tail[0].text in (first.text, ","):
        denies = a.clauses[-1].negated
        is_open = not any(
            t.exact in ("between", "only", "both", "either") or t.role == "condition"
            for t in a.terms
        )
        ends_in_amount = _said(a.terms)[-1].amount is not None and words[-1].amount is not None
        return is_open and not ends_in_amount and denies == (first.exact == "or")
    if tail[0].text in (".", ";", "(", "—", "–", ":", ",", "-"):
        # A remark with a verb of its own; "(staging)" or "(on Linux)" would narrow the claim.
        has_verb = any(may_be_verb(term) or term.role in ("copula", "modal") for term in words)
        return (
            has_verb
            and len(words) > 2
            and first.role not in ("preposition", "sequence")
            and not first.exact.endswith("ing")
            and not _rivals(a, words)
        )
    last = a.clauses[-1]
    is_passive = last.has_copula and last.verb is not None and is_past(last.verb)
    names_agent = first.exact == "by" and tail[1:2] != [] and tail[1].role == "article"
    return (
        names_agent
        and is_passive
        and a.category == "fact"
        and not last.negated
        and not any(t.role == "modal" for t in a.terms)
    )


def _rivals(a: Reading, words: list[Term]) -> bool:
    kinds = {term.kind for term in a.terms} & lexicon.RIVAL_KINDS
    return any(term.kind in kinds and term.meaning not in a.meanings for term in words)


def _limits(term: Term) -> bool:
    return not term.code and (
        term.role in ("negation", "condition", "scope", "rejection")
        or term.text == "?"
        or term.exact in lexicon.LIMITS
        or term.exact in lexicon.PAST
        or term.exact in lexicon.FUTURE
        or term.exact in lexicon.RETIRED
        or (term.stem in lexicon.CHANGES and is_past(term))
    )


def _is_english(words: list[Term]) -> bool:
    """Whether we would know a word that takes something back, if these held one."""
    roles = ("article", "determiner", "pronoun", "copula", "modal", "joiner", "reason")
    known = any(
        (t.role in roles and len(t.text) > 2)
        or t.exact in ("is", "it", "or", "so", "we")
        or (t.stem in lexicon.VERBS and len(t.text) > 3)
        for t in words
    )
    return known and all(term.text.isascii() for term in words)


def _adds_items(a: Reading, b: Reading) -> bool:
    """`Supports en and fr`, then `Supports en, fr and de`."""
    if len(a.clauses) != 1 or len(b.clauses) != 1 or any(map(_limits, b.terms)):
        return False
    verb = a.clauses[0].verb
    if verb is None or verb.stem not in lexicon.UNORDERED:
        return False
    first = [word for word in _wording(a.terms) if word != "and"]
    second = [word for word in _wording(b.terms) if word != "and"]
    added = len(second) - len(first)
    closing = [term for term in b.terms if term.text != "."]
    if added < 1 or second[: len(first)] != first or "or" in second:
        return False
    for _ in range(added):
        closing = closing[:-1]
        if not closing or closing[-1].exact not in _JOINED:
            return False
        while closing[-1].exact in _JOINED:
            closing = closing[:-1]
    return True


def supersedes(a: Reading, b: Reading, slot: Slot) -> bool:
    """Whether `b` is `a` with the one thing changed that cannot be both ways."""
    if a.category not in ("fact", "rule") or (a.date and b.date and b.date < a.date):
        return False
    if len(a.claims) != len(a.clauses) or not b.claims or b.claims[0] is not b.clauses[0]:
        return False
    if any(term.exact in lexicon.HEDGES and not term.code for term in a.terms + b.terms):
        return False
    if slot.kind == "polarity":
        return _denies(a, b) or _unblocks(a, b)
    said = _said(a.terms)
    head, tail = _cut(b, len(said))
    changed = [
        (x, y) for x, y in zip(said, _said(head), strict=False) if _wording([x]) != _wording([y])
    ]
    if (
        len(changed) != 1
        or len(_said(head)) != len(said)
        or not _only_explains(a, changed[0][0], tail)
    ):
        return _unblocks(a, b) or _announces_change(a, b)
    old, new = changed[0]
    return (old.text, new.text) == (slot.a, slot.b) and any(
        _holds_one_value(a, clause, part)
        for clause in a.claims
        for part in clause.parts
        if part.term is old and not clause.negated and not clause.aside
    )


def _only_explains(a: Reading, old: Term, tail: list[Term]) -> bool:
    """Whether the words after a new value leave it standing for the same case as the old."""
    if not _said(tail):
        return True
    opener = next(term for term in tail if term.role != "mark" or term is tail[-1])
    if any(term.exact == old.exact or _limits(term) for term in tail):
        return False
    return (opener.role == "reason" or tail[0].text == ".") and _only_adds(a, tail)


def _holds_one_value(reading: Reading, clause: Clause, part: Part) -> bool:
    term, verb = part.term, clause.verb
    subject = [p.term for p in clause.zone("subject")] or reading.key
    if part.zone == "subject" or any(t.role == "condition" for t in clause.terms):
        return False
    if (
        any(t and t.exact in _JOINED for t in (part.before, part.after))
        or (clause.terms[0].role == "article"
        and clause.terms[0].exact != "the")
    ):
        return False
    if term.kind == "state":
        is_status = bool(subject) and subject[-1].exact in ("status", "state")
        return is_status or (
            term.meaning in lexicon.OPEN_STATES
            and (part.zone == "verb" or part.after is None or part.after.role == "mark")
            and (verb is None or verb is term)
        )
    follows_copula = (
        verb is None
        and part.zone == "object"
        and part is clause.zone("object")[0]
        and bool(subject)
    )
    is_setting = (
        any(t.stem in lexicon.SETTINGS for t in subject[-1:])
        or _head(clause, subject) in lexicon.SETTINGS
    )
    is_constant = bool(subject) and subject[-1].kind == "name" and subject[-1].text.isupper()
    if follows_copula:
        if term.kind in QUANTITIES or term.kind in ("switch", "time", "date"):
            return is_setting or (
                is_constant and (term.kind == "switch" or "_" in subject[-1].text)
            )
        is_whole = part.after is None or part.after.role == "mark"
        return (
            is_whole
            and (_head(clause, subject) in lexicon.NAMED_SETTINGS)
            and (
                term.role == "value"
                or subject[0].exact in ("default", "current")
                or _head(clause, subject) in ("status", "stat")
            )
        )
    if term.kind not in QUANTITIES or verb is None:
        return False
    if verb.stem in lexicon.SETTING_VERBS:
        return (
            part.before is not None
            and part.before.exact in ("to", "at", "after", "for", "in")
            and part
            is next(
                p
                for p in clause.parts
                if p.zone not in ("subject", "verb") and p.term.role != "sequence"
            )
        )
    return (
        verb.stem == "run"
        and bool(subject)
        and part.before is not None
        and part.before.exact == "port"
    )


def _head(clause: Clause, subject: list[Term]) -> str:
    """The noun that a subject is about: the timeout in "the timeout of the proxy"."""
    for part in clause.zone("subject"):
        if part.after and part.after.role == "preposition":
            return part.term.stem
    return subject[-1].stem if subject else ""


def _denies(a: Reading, b: Reading) -> bool:
    """The same single claim, once affirmed and once denied."""
    if len(a.clauses) != 1 or not all(clause.aside for clause in b.clauses[1:]):
        return False
    first, second = a.clauses[0], b.clauses[0]
    if any(
        _limits(term) and term.role != "negation"
        for clause in b.clauses[1:]
        for term in clause.terms
    ):
        return False
    if any(term.exact in ("and", "or") or term.role == "condition" for term in first.terms):
        return False
    says_not = any(term.role == "negation" for term in first.terms + second.terms)
    if not says_not and not (
        first.has_copula and first.verb and first.verb.meaning == lexicon.meaning("enable")
    ):
        return False
    return (
        _wording(a.key) == _wording(b.key)
        and _claim(first) == _claim(second)
        and _is_english(first.terms + second.terms)
        and all(
            term.role == "mark" or clause.terms[0].text != "("
            for clause in b.clauses[1:]
            for term in clause.terms[:1]
        )
        and (len(b.clauses) == 1 or any(t.role == "reason" for t in b.terms))
    )


def _claim(clause: Clause) -> list[str]:
    return [
        (term.meaning if term.meaning in lexicon.OPPOSED else term.stem or term.exact)
        if term is clause.verb
        else term.exact
        for term in _said(clause.terms)
        if term.code
        or (
            term.role != "negation"
            and term.exact not in ("do", "does", "always", "anymore", "any more", "yet")
        )
    ]


def _unblocks(a: Reading, b: Reading) -> bool:
    """`Blocked on the review`, then `Review passed, no longer blocked`."""
    if len(a.clauses) != 1 or a.clauses[0].negated or "blocked" not in a.meanings:
        return False
    if any(_limits(term) and term.exact not in ("no longer", "now") for term in b.terms):
        return False
    open_again = any(
        p.meaning in lexicon.OPEN_STATES and not c.negated for c in b.clauses for p in c.parts
    )
    clears = [
        c for c in b.claims if "unblocked" in c.meanings or ("blocked" in c.meanings and c.negated)
    ]
    names_no_other = all(c.meanings <= a.meanings | {"unblocked"} for c in clears)
    return (
        bool(clears)
        and names_no_other
        and not open_again
        and a.meanings - {"blocked"} <= b.meanings
    )


def _announces_change(a: Reading, b: Reading) -> bool:
    """`The timeout is 30s`, then `Raised the timeout from 30s to 90s`."""
    if (
        len(a.clauses) != 1
        or not b.claims[0].is_change
        or any(
            t.role in ("scope", "condition", "negation") or t.exact == "but"
            for c in b.clauses[1:]
            for t in c.terms
        )
    ):
        return False
    old, change = a.clauses[0], b.claims[0]
    rejected = {part.meaning for part in change.zone("rejected")}
    kept = {
        p.meaning
        for p in old.parts
        if p.meaning not in rejected and p.term.stem not in lexicon.LIGHT
    } | {t.meaning for t in a.key}
    topic = {
        p.meaning
        for p in change.parts
        if p.zone not in ("rejected", "verb") and p.opener not in ("to", "with", "by")
    } | {t.meaning for t in b.key}
    return (
        bool(rejected)
        and rejected <= old.meanings
        and kept == topic
        and not old.negated
        and not change.negated
        and len(b.clauses) - len([c for c in b.clauses if c.aside]) == 1
    )
