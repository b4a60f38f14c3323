"""A text cut into sentences, and a sentence into clauses."""

from memlint.claims.language.parts import Clause, is_fronted, read_clause
from memlint.claims.language.terms import Term
from memlint.claims.language.verbs import HELPERS, find_predicate, is_past

_BREAKS = frozenset({";", ":", "—", "–", "-", "--", "|"})
_ABBREVIATIONS = frozenset({"e.g", "i.e", "vs", "etc", "approx", "cf"})
_AFTERTHOUGHTS = frozenset({"but", "which", "no longer", "with", "using", "after", "as"})
_LOOK = 8
"""How far ahead a new clause has to show its verb."""


def split_sentences(terms: list[Term]) -> list[list[Term]]:
    sentences: list[list[Term]] = []
    start = depth = 0
    for at, term in enumerate(terms):
        if term.role == "mark":
            depth = max(0, depth + (term.text == "(") - (term.text == ")"))
            if term.text in ".!?" and not depth and terms[at - 1].exact not in _ABBREVIATIONS:
                sentences.append(terms[start : at + 1])
                start = at + 1
    return [*sentences, terms[start:]] if start < len(terms) else sentences


def split_clauses(sentence: list[Term]) -> list[Clause]:
    main, remarks = _lift_brackets(sentence)
    pieces: list[tuple[list[Term], bool]] = []
    start, aside = 0, False
    for at, term in enumerate(main):
        if at == start:
            if pieces and term.role in ("joiner", "reason"):
                start, aside = at + 1, term.role == "reason"
        elif term.role in ("mark", "joiner", "reason") and _ends_clause(main, start, at):
            pieces.append((main[start:at], aside))
            start, aside = at + 1, term.role == "reason" or _stresses(main[at + 1 : at + 2])
    pieces += [(main[start:], aside), *((remark, True) for remark in remarks)]
    clauses = (read_clause(terms, aside) for terms, aside in pieces)
    return [clause for clause in clauses if clause.parts]


def _stresses(ahead: list[Term]) -> bool:
    """True of ", even for small fixes", which narrows nothing."""
    return any(term.exact in ("even", "not even") for term in ahead[:1])


def _lift_brackets(sentence: list[Term]) -> tuple[list[Term], list[list[Term]]]:
    main: list[Term] = []
    remarks: list[list[Term]] = []
    inside: list[Term] | None = None
    for term in sentence:
        if inside is None:
            if term.text == "(":
                inside = []
            else:
                main.append(term)
        elif term.text != ")":
            inside.append(term)
        else:
            if len(inside) < 4 and any(word.role == "scope" for word in inside):
                main += inside  # "(staging only)" narrows the clause that it follows
            else:
                remarks.append(inside)
            inside = None
    return main, [*remarks, inside] if inside else remarks


def _ends_clause(terms: list[Term], start: int, at: int) -> bool:
    term = terms[at]
    if term.text in _BREAKS or term.role == "reason":
        return True
    if term.exact not in (",", "and"):
        return term.role == "joiner" and term.exact not in ("or", "&", "plus")
    behind = terms[start : min(at, start + 5 * _LOOK)]
    ahead = terms[at + 1 : at + _LOOK]
    if not ahead:
        return False
    if term.exact == "and":
        return _opens_clause(ahead) and find_predicate(behind) is not None
    is_first_pause = all(word.text != "," for word in behind)
    if is_first_pause and is_fronted(behind):
        return False  # "On CI, ..." only sets the scene
    if ahead[0].role == "reason" or ahead[0].exact in _AFTERTHOUGHTS or _stresses(ahead):
        return True
    if is_first_pause and (_is_verdict(behind) or (ahead[0].exact == "and" and len(ahead) > 3)):
        return True  # a list would have had a comma before
    return _opens_clause(ahead[1:] if ahead[0].exact in ("and", "or") else ahead)


def _is_verdict(terms: list[Term]) -> bool:
    """True of the first words of "Open, cause unknown" and "Is idempotent, safe to run again"."""
    words = [term for term in terms if term.role != "filler"]
    return 0 < len(words) < 3 and (words[0].role == "copula" or words[-1].kind == "state")


def _opens_clause(terms: list[Term]) -> bool:
    for at, term in enumerate(terms):
        if term.role in ("mark", "joiner", "condition", "sequence") or term.exact in ("that", "to"):
            terms = terms[: at + (term.exact == "to")]
            break
    words = [term for term in terms if term.role != "filler"]
    if len(words) < 2:
        return False
    first, second = words[:2]
    if first.role in HELPERS or first.role == "pronoun":
        return True
    if first.role == "negation":
        return first.exact != "not" and len(words) > 2 and second.role != "preposition"
    if (
        first.role == "word"
        and first.exact.endswith("s")
        and second.role in ("preposition", "value")
    ):
        return find_predicate(words[:2]) == 0 and second.exact != "for"
    if is_past(first) and second.role in ("filler", "preposition"):
        return True
    return find_predicate(words, least=2) is not None
