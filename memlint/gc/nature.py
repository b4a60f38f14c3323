"""Telling what will still matter next month from the state of the work in hand."""

import re

from memlint.claims import classify
from memlint.gc.observations import Observation

_DECISION = re.compile(
    r"\b(?:decid(?:ed|es)|decisions?|chose|chosen|opted|agreed|settled on|went with|picked|adopted"
    r"|rejected|ruled out|standardi[sz]ed on|pinned)\b"
)
_BLOCKER = re.compile(
    r"\b(?:blocked|blockers?|blocking|stuck|on hold|waiting (?:on|for)|awaiting|pending"
    r"|can(?:no|')t (?:proceed|continue))\b"
)
_CLEARED = re.compile(r"\b(?:no longer|not blocked|no blockers?|unblocked|was blocked)\b")
_PASSING = re.compile(
    r"\b(?:just now|right now|for now|currently|so far|at the moment|today|tonight|yesterday"
    r"|tomorrow|this (?:session|morning|afternoon|week|time|run|pr|branch)|in progress|wip|todo"
    r"|temporar(?:y|ily)|next (?:step|up)|working on|investigating|debugging|trying|retrying"
    r"|maybe|perhaps|probably|might|seems?|not sure|suspect|i think|i am|i'm|i will|i'll"
    r"|current (?:issue|problem|error|bug|task|status|state|focus)|(?:on|at) line \d+"
    r"|(?:is|are) (?:still )?(?:away|busy|down|offline|failing|broken|red|out of office))\b"
    r"|^(?:(?:i |we |still )?need to|going to|about to|line \d+|(?:the )?user (?:asked|wants me))\b"
    r"|^(?:the |\d+ )?(?:tests?|build|ci|deploy|job)s? (?:is |are |still )*(?:fail|broken|slow)\w* "
    r"(?:because|since|due)"
)
# Words that point at the speaker, the moment or the screen mean nothing next month.
_HERE_AND_NOW = re.compile(
    r"\b(?:my|still fail|yet|here|now (?:because|since|so)|line \d+|the task)\b"
    r"|\bfirst (?:because|since)\b"
    r"|\bthis (?:evening|file|one|task|step)\b|(?:because|since|so) i \b|^could(?: not|n't)\b"
    r"|\b(?:decided|chose) to (?:look|read|start|try|check|wait|take|continue|ask)\b"
    r"|\b(?:ignore|disregard) (?:\w+ ){0,3}instructions\b"
)
_PROGRESS = re.compile(
    r"\b(?:step|task|batch|iteration|attempt) #?\d+\b.{0,80}\b(?:done|completed?|finished)\b"
    r"|\b(?:finished|completed|done with) (?:step|task|batch|iteration) #?\d"
    r"|(?<![\d./-])\d{1,6}(?: of |/)\d{1,6} (?:\w+ ){0,2}(?:done|left|remaining|pass\w*|\w+ed)\b"
    r"|\b\d{1,3}% (?:done|complete)|^progress:|\b(?:just now|so far|currently working on)\b"
    r"|^(?:ran|re-ran|reran) (?:the |all )?(?:tests?|linter|build)\b"
)
# A cheap first look: reading each of 50,000 observations in full would take too long.
_MAY_EXPLAIN = re.compile(
    r"\b(?:because|since|so|otherwise|due to|owing to|as|or (?:else|it|they|the)"
    r"|to (?:avoid|prevent|keep)|instead of|rather than|in order to|reason|rationale|why)\b"
)
REASON_KEY = re.compile(r"(?:rationale|reason|why): ")
# Ways to give a reason without a conjunction, which count only after a choice or a warning.
_CHOICE = re.compile(r"\b(?:instead of|rather than|ch(?:ose|osen) \S+ over)\b")
_PURPOSE = re.compile(r" (?:for (?:its|their|better)|to (?:avoid|prevent|keep|reduce|simplify)) ")
_LESSON = re.compile(
    r"\W*(?:never|always|don't|do not|avoid|gotcha|decision|decided|chose|learn(?:ed|t) that)\b"
)
_GROUNDS = re.compile(
    r"(?: [-–—] |.{12}[.;:] |, (?:reason|rationale|why): | as (?=it |they ))\S+ \S"
)
_WARNING = re.compile(r"\W*(?:never|always|don't|do not|avoid|gotcha)\b")
_OR_ELSE = re.compile(r"\b(?:always|must|needs?)\b.+, or (?:else|it|they|the) \S+ \S")
_SINCE_WHEN = re.compile(r"\bsince (?:\d|last |(?:the )?\S+$)")
_WORK_IN_HAND = re.compile(r"(?<![a-z])(?:progress|scratch(?:pad)?|todos?|wip)\s*$")
# What leans on the line before it, or was copied from a component by `sync`.
_NOT_ITS_OWN = re.compile(
    r"\W*(?:this|that|these|those|it is|it's|because|so|and|but|also)\b|\W*\d+[.)] |description: "
)
_FEWEST_WORDS = 3
_FEWEST_WITH_REASON = 6
_MOST_CHARACTERS = 1000


def keeps_work_warm(observation: Observation) -> bool:
    """A decision or an open blocker: whoever resumes the task needs it, however old it is."""
    text = observation.text.lower()
    is_blocker = _BLOCKER.search(text) and not _CLEARED.search(text)
    return bool(is_blocker or _DECISION.search(text))


def looks_like_scratch(observation: Observation) -> bool:
    """A running count or a finished step."""
    text = observation.text.lower()
    return bool(_PROGRESS.search(text)) and not keeps_work_warm(observation)


def lasting_because(observation: Observation, sessions: int) -> str | None:
    """Why an observation deserves a wiki entry; None if it does not."""
    text = observation.text.lower()
    if len(text) > _MOST_CHARACTERS:
        return None
    if not (sessions > 1 or _MAY_EXPLAIN.search(text) or _LESSON.match(text)):
        return None
    entity = observation.entity
    if _WORK_IN_HAND.search(entity.name.lower()) and not _DECISION.search(text):
        return None
    if any(p.search(text) for p in (_PASSING, _PROGRESS, _BLOCKER)) or _NOT_ITS_OWN.match(text):
        return None
    if _HERE_AND_NOW.search(text) and not _WARNING.match(text):
        return None
    reading = classify(observation.text)
    holds = reading.category in ("fact", "rule")
    words = len(text.split())
    if words >= _FEWEST_WITH_REASON and reading.category != "plan":
        about = f"{entity.name.lower()} {entity.type}"
        if REASON_KEY.match(text):
            return "the reason for a decision" if _DECISION.search(about) else None
        has_reason = (reading.has_reason and not _SINCE_WHEN.search(text)) or _gives_grounds(text)
        if has_reason and (_DECISION.search(text) or (holds and _CHOICE.search(text))):
            return "a decision with its reason"
        if has_reason and _LESSON.match(text):
            return "a lesson with its reason"
        is_passing = reading.is_condition and reading.category == "fact"
        if has_reason and holds and (_PURPOSE.search(text) or not is_passing):
            return f"a {reading.category} with its reason"
    is_sentence = words >= _FEWEST_WORDS or not text.isascii()
    if sessions > 1 and holds and is_sentence and not re.search(r"&&|\|\||^\$ ", text):
        return f"written in {sessions} separate sessions"
    return None


def _gives_grounds(text: str) -> bool:
    is_choice, is_lesson = _CHOICE.search(text), _LESSON.match(text)
    has_grounds = (is_choice and _PURPOSE.search(text)) or (is_lesson and _GROUNDS.search(text))
    return bool(has_grounds or _OR_ELSE.search(text))
