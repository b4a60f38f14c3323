"""The vocabulary as look-up tables."""

from functools import lru_cache

from memlint.claims import vocabulary as v


def entries(listing: str) -> list[str]:
    return [_spelling(entry) for entry in listing.split()]


def _spelling(entry: str) -> str:
    return entry if entry == "snake_case" else entry.replace("_", " ")


def _groups(listing: str) -> list[list[str]]:
    return [[_spelling(word) for word in group.split("/")] for group in listing.split()]


def _first_spellings(listing: str) -> dict[str, str]:
    return {word: group[0] for group in _groups(listing) for word in group}


IRREGULAR = _first_spellings(v.IRREGULAR)


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    """One form for all inflections of an English word. It need not be a word itself."""
    word = IRREGULAR.get(word, word)
    if len(word) < 3 or not word.isascii() or not word.replace("-", "").isalpha():
        return word
    if word.endswith(("ies", "ied")) and len(word) > 4:
        return word[:-3] + "y"
    if word[-1] == "s" and len(word) > 3 and not word.endswith(("ss", "us", "is")):
        word = word[:-1]
    if word.endswith("ing") and len(word) > 4 and word not in ("thing", "string"):
        word = word[:-3]
    elif word.endswith("ed") and len(word) > 3 and not word.endswith("eed"):
        word = word[:-2]
    if word[-1] == "e" or (word[-1] == word[-2] and len(word) > 3):
        word = word[:-1]
    return word


_SYNONYMS = {stem(word): stem(first) for word, first in _first_spellings(v.SYNONYMS).items()}
_DENIED: set[str] = set()
for _pair in v.OPPOSITES.split():
    _plain, _denied = (_groups(side)[0] for side in _pair.split(":"))
    _SYNONYMS.update({stem(word): stem(_plain[0]) for word in _plain + _denied})
    _DENIED.update(map(stem, _denied))
DENIED = frozenset(_DENIED)
OPPOSED = frozenset(_SYNONYMS[word] for word in DENIED)


def meaning(word: str) -> str:
    """One form for a word and its synonyms. Opposites share it too; see DENIED."""
    base = stem(word)
    return _SYNONYMS.get(base, base)


def _stems(listing: str) -> frozenset[str]:
    return frozenset(map(stem, entries(listing)))


def _meanings(listing: str) -> frozenset[str]:
    return frozenset(map(meaning, entries(listing)))


# Spelling -> (role, meaning) of the words that hold a sentence together.
GRAMMAR: dict[str, tuple[str, str]] = {
    word: (role, word)
    for role, listing in {
        "filler": f"{v.FILLERS} also too only instead",
        "article": v.ARTICLES,
        "determiner": v.DETERMINERS,
        "pronoun": v.PRONOUNS,
        "copula": f"{v.COPULAS} {v.PAST_COPULAS} =",
        "auxiliary": v.AUXILIARIES,
        "modal": v.MODALS,
        "negation": v.NEGATIONS,
        "preposition": f"{v.PREPOSITIONS} {v.PURPOSES}",
        "condition": v.CONDITIONS,
        "reason": v.REASONS,
        "joiner": v.JOINERS,
        "rejection": v.REJECTIONS,
        "example": v.EXAMPLES,
    }.items()
    for word in entries(listing)
}
for _role, _listing in (("sequence", v.SEQUENCES), ("bound", v.BOUNDS), ("scope", v.SCOPES)):
    GRAMMAR.update({word: (_role, first) for word, first in _first_spellings(_listing).items()})

# Spelling -> (kind, meaning) of the values that are words.
CHOICES: dict[str, tuple[str, str]] = {
    word: (kind, first)
    for kind, listing in {**v.RIVALS, "state": f"{v.OPEN_STATES} {v.CLOSED_STATES}"}.items()
    for word, first in _first_spellings(listing).items()
}
RIVAL_KINDS = frozenset(v.RIVALS)
OPEN_STATES = frozenset(_first_spellings(v.OPEN_STATES).values())
NUMBERS = {word: n for n, word in enumerate(v.NUMBERS.split())} | {
    word: 30 + 10 * n for n, word in enumerate(v.TENS.split())
}
UNITS = {
    word: (kind, factor)
    for kind, units in v.UNITS.items()
    for spellings, factor in units.items()
    for word in spellings.split("/")
}
FREQUENCIES = {word: n for words, n in v.FREQUENCIES.items() for word in _groups(words)[0]}
MONTHS = {word: n for n, group in enumerate(_groups(v.MONTHS), 1) for word in group}

VERBS = _stems(v.VERBS)
NOUN_VERBS = _stems(f"{v.NOUN_VERBS} {v.CHANGES}")
LIGHT = _stems(v.LIGHT)
MANY_VALUED = _stems(v.MANY_VALUED)
ONE_VALUED = _stems(v.ONE_VALUED)
SETTING_VERBS = _stems(v.SETTING_VERBS) | {"timeout", "time out", "times out"}
CHANGES = _stems(v.CHANGES)
SETTINGS = _stems(v.SETTINGS)
SERIES = frozenset(entries(v.SERIES))
PLAIN_TITLES = _meanings(v.PLAIN_TITLES)
PURPOSES = frozenset(entries(v.PURPOSES))
PAST_COPULAS = frozenset(entries(v.PAST_COPULAS))
ADDITIONS = frozenset(entries(v.ADDITIONS))
LIMITS = frozenset(entries(v.LIMITS))
PAST = frozenset(entries(v.PAST))
FUTURE = frozenset(entries(v.FUTURE))
COUNTS = frozenset(entries(v.COUNTS))
RETIRED = frozenset(entries(v.RETIRED))
PLAN_KEYS = frozenset(entries(v.PLAN_KEYS))
PAST_KEYS = frozenset(entries(v.PAST_KEYS))
EMPTY_KEYS = frozenset(entries(v.EMPTY_KEYS))
SILENT_HEADINGS = frozenset(entries(v.SILENT_HEADINGS))
IDLE = frozenset(entries(v.IDLE))
SAME = _first_spellings(v.SAME)
SOMETIMES = frozenset(entries(v.SOMETIMES))
HEDGES = frozenset(entries(v.HEDGES))
FORCE = _first_spellings(v.FORCE)
ORDERED = frozenset(entries(v.ORDERED))
DIRECTIONS = frozenset(entries(v.DIRECTIONS))
COMPARING = _meanings(v.COMPARING)
UNORDERED = _stems(v.UNORDERED)
RELYING = _stems(v.RELYING)
NAMED_SETTINGS = _stems(v.NAMED_SETTINGS)
MEASURES = _stems(v.MEASURES)
COEXISTING = frozenset(entries(v.COEXISTING))

PHRASES = frozenset(
    entry
    for table in (GRAMMAR, CHOICES, FREQUENCIES, _SYNONYMS, LIMITS, PAST, FUTURE, COUNTS, RETIRED)
    for entry in table
    if " " in entry
) | {key for key in EMPTY_KEYS if " " in key}
# A phrase's first two words -> the most words that a phrase with that start has.
PHRASE_STARTS: dict[tuple[str, ...], int] = {
    tuple(words[:2]): len(words) for words in sorted(map(str.split, PHRASES), key=len)
}
