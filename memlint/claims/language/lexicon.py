"""The vocabulary as look-up tables."""

from functools import lru_cache

from memlint.claims.language import vocabulary as v


def entries(listing: str) -> list[str]:
    return [_spelling(entry) for entry in listing.split()]


def _spelling(entry: str) -> str:
    return entry if entry == "snake_case" else entry.replace("_", " ")


def _groups(listing: str) -> list[list[str]]:
    return [[_spelling(word) for word in group.split("/")] for group in listing.split()]


def _first_spellings(listing: str) -> dict[str, str]:
    return {word: group[0] for group in _groups(listing) for word in group}


IRREGULAR = _first_spellings(v.IRREGULAR)
_UNINFLECTED = frozenset(v.UNINFLECTED.split())


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    """One form for all inflections of an English word. It need not be a word itself."""
    word = IRREGULAR.get(word, word)
    if (
        len(word) < 3
        or word in _UNINFLECTED
        or not word.isascii()
        or not word.replace("-", "").isalpha()
    ):
        return word
    word = word.replace("-", "")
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


def _words(listing: str) -> frozenset[str]:
    return frozenset(entries(listing))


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
GRAMMAR["into"] = GRAMMAR["to"]

# Spelling -> (kind, meaning) of the values that are words.
CHOICES: dict[str, tuple[str, str]] = {
    word: (kind, stem(first) if kind == "state" else first)
    for kind, listing in {**v.RIVALS, "state": f"{v.OPEN_STATES} {v.CLOSED_STATES}"}.items()
    for word, first in _first_spellings(listing).items()
}
RIVAL_KINDS = frozenset(v.RIVALS)
OPEN_STATES = frozenset(map(stem, _first_spellings(v.OPEN_STATES).values()))
ENDED = _stems(v.ENDED)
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
LIGHT_NOUNS = _stems(v.LIGHT_NOUNS)
LIGHT = _stems(v.LIGHT) | LIGHT_NOUNS
MANY_VALUED = _stems(v.MANY_VALUED)
ONE_VALUED = _stems(v.ONE_VALUED)
LOCATING = _stems(v.LOCATING)
SETTING_VERBS = _stems(v.SETTING_VERBS)
CHANGES = _stems(v.CHANGES)
SETTINGS = _stems(v.SETTINGS)
VERSIONED = _stems(v.VERSIONED)
NUMBERED_SUBJECTS = _words(v.NUMBERED_SUBJECTS)
SERIES = _words(v.SERIES)
PLAIN_TITLES = _meanings(v.PLAIN_TITLES)
PURPOSES = _words(v.PURPOSES)
PAST_COPULAS = _words(v.PAST_COPULAS)
ADDITIONS = _words(v.ADDITIONS)
LIMITS = _words(f"{v.LIMITS} {v.PAST} {v.FUTURE} {v.RETIRED}")
PAST = _words(v.PAST)
FUTURE = _words(v.FUTURE)
COUNTS = _words(v.COUNTS)
RETIRED = _words(v.RETIRED)
WITHDRAWALS = _words(v.WITHDRAWALS)
ADJECTIVE_ENDINGS = tuple(v.ADJECTIVE_ENDINGS.split())
PLAN_KEYS = _words(v.PLAN_KEYS)
PAST_KEYS = _words(v.PAST_KEYS)
EMPTY_KEYS = _words(v.EMPTY_KEYS)
IDLE = _words(v.IDLE)
SAME = _first_spellings(v.SAME)
REWORDINGS = {w: first for w, first in _first_spellings(v.REWORDINGS).items() if w != first}
HALF_DENIED = _words(v.HALF_DENIED)
CONDITIONS = _words(v.CONDITIONS)
TWO_ENDS = [set(group) for group in _groups(v.TWO_ENDS)]
USUAL_ANSWERS = [frozenset(group) for group in _groups(v.USUAL_ANSWERS)]
ANSWERED = _stems(v.ANSWERED)
TURNS = _words(v.TURNS)
SOMETIMES = _words(v.SOMETIMES)
HEDGES = _words(v.HEDGES)
FORCE = _first_spellings(v.FORCE)
ORDERED = _words(v.ORDERED)
DIRECTIONS = _words(v.DIRECTIONS)
COMPARING = _meanings(v.COMPARING)
UNORDERED = _stems(v.UNORDERED)
RELYING = _stems(v.RELYING)
NAMED_SETTINGS = _stems(v.NAMED_SETTINGS)
GENERIC = _stems(v.GENERIC)
READINGS = _stems(v.READINGS)
SUPPLYING = _stems(v.SUPPLYING)
CHOOSING = _stems(v.CHOOSING)
OWNING = _stems(v.OWNING)
NAMING = _stems(v.NAMING)
SERVING = _stems(v.SERVING)
MEASURING = _stems(v.MEASURING)
RECURRING = _stems(v.RECURRING)
UPGRADING = _stems(v.UPGRADING)
RETRYING = _stems(v.RETRYING)
MAKING = _stems(v.MAKING)
OFTEN_SEVERAL = _stems(v.OFTEN_SEVERAL)
ONE_OF_MANY = _stems(v.ONE_OF_MANY)
SORTED = _stems(v.SORTED)
COLLECTIONS = _words(v.COLLECTIONS)
CONFIGURED = _stems(v.CONFIGURED)
INDEFINITE = _words(v.INDEFINITE)
ANY_ONE = _words(v.ANY_ONE)
CHOSEN = _words(v.CHOSEN)
EMBEDDING = _words(v.EMBEDDING)
IDLE_OPENINGS = _words(v.IDLE_OPENINGS)
MEANS = _words(v.MEANS)
SWITCHED = _words(v.SWITCHED)
BEFORE_SETTINGS = _words(v.BEFORE_SETTINGS)
SINGLING = _words(v.SINGLING)
COUNTED = _words(v.COUNTED)
ENDINGS = frozenset(
    (stem(before), stem(after))
    for befores, afters in (_groups(pair.replace(":", " ")) for pair in v.ENDINGS.split())
    for before in befores
    for after in afters
)
CONVEYING = _stems(v.CONVEYING)
EXCLUSIVE = _stems(v.EXCLUSIVE)
STATUS = _stems(v.STATUS)
WAITING = _stems(v.WAITING)
VAGUE = _stems(v.VAGUE)
TALLIES = _words(v.TALLIES)
UNCHANGING = _words(v.UNCHANGING)
NEVER_PASSIVE = _words(v.NEVER_PASSIVE)
WITHDRAWING = _words(v.WITHDRAWING)
EXCEPTING = _words(v.EXCEPTING)
EXCEPTIONS = _words(v.EXCEPTIONS)
WHEREABOUTS = _words(v.WHEREABOUTS)
RESULTS = _words(v.RESULTS)
CAUSES = _words(v.CAUSES)
NARROWING = _words(v.NARROWING)
RESERVATIONS = _words(v.RESERVATIONS)
CLOSING = _words(v.CLOSING)
WITH_NEGATION = _words(v.WITH_NEGATION)
ENGLISH = _words(v.ENGLISH)
FOREIGN = _words(v.FOREIGN)
FOREIGN_MANY = _words(v.FOREIGN_MANY)
FOREIGN_IDLE = _words(v.FOREIGN_IDLE)
OCCASIONS = _words(v.OCCASIONS)

PLACE_KINDS = _words(v.PLACE_KINDS)
COEXISTING = _words(v.COEXISTING)

PHRASES = frozenset(
    entry
    for table in (GRAMMAR, CHOICES, FREQUENCIES, _SYNONYMS, REWORDINGS, LIMITS, COUNTS)
    for entry in table
    if " " in entry
) | {key for key in EMPTY_KEYS if " " in key}
# A phrase's first two words -> the most words that a phrase with that start has.
PHRASE_STARTS: dict[tuple[str, ...], int] = {
    tuple(words[:2]): len(words) for words in sorted(map(str.split, PHRASES), key=len)
}
SCOPE_WORDS = frozenset(_first_spellings(v.SCOPES))
SCOPES = frozenset(_first_spellings(v.SCOPES).values())
