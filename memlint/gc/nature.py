"""Telling what will still matter next month from the state of the work in hand."""

import re

from memlint.claims import classify
from memlint.gc.observations import Observation

_DECISION = re.compile(
    r"\b(?:decid(?:ed|es)|decisions?|chose|chosen|opted|agreed|settled on|went with|picked|adopted"
    r"|rejected|ruled out|standardi[sz]ed on)\b"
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
    r"|maybe|perhaps|probably|might|seems?|not sure|suspect)\b"
    r"|^(?:the |\d+ )?(?:tests?|build|ci|deploy|job)s? (?:is |are |still )*(?:fail|broken|red)\w* "
    r"(?:because|since|due)"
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
    r"\b(?:because|since|so|otherwise|due to|owing to|as|or else|to (?:avoid|prevent|keep)"
    r"|in order to|reason|rationale|why)\b"
)
_REASON_KEY = re.compile(r"(?:rationale|reason|why): ")
# What leans on the line before it, or was copied from a component by `sync`.
_NOT_ITS_OWN = re.compile(
    r"\W*(?:this|that|these|those|because|so|and|but|also)\b|\W*\d+[.)] |description: "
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
    if len(text) > _MOST_CHARACTERS or not (sessions > 1 or _MAY_EXPLAIN.search(text)):
        return None
    if any(p.search(text) for p in (_PASSING, _PROGRESS, _BLOCKER)) or _NOT_ITS_OWN.match(text):
        return None
    reading = classify(observation.text)
    holds = reading.category in ("fact", "rule")
    words = len(text.split())
    if words >= _FEWEST_WITH_REASON and reading.category != "plan":
        entity = observation.entity
        about = f"{entity.name} {entity.fields.get('entityType')}".lower()
        if _REASON_KEY.match(text):
            return "the reason for a decision" if _DECISION.search(about) else None
        if reading.has_reason and _DECISION.search(text):
            return "a decision with its reason"
        if reading.has_reason and holds:
            return f"a {reading.category} with its reason"
    is_sentence = words >= _FEWEST_WORDS or not text.isascii()
    if sessions > 1 and holds and is_sentence and not re.search(r"&&|\|\||^\$ ", text):
        return f"written in {sessions} separate sessions"
    return None
