"""Sentences that hold only until a date."""

import re
from calendar import monthrange
from datetime import date

from msgspec.structs import replace

from memlint.codebase.reading.passages import Passage, Passages
from memlint.codebase.reading.stance import Stance, name_stance
from memlint.formats.dates import parse_date
from memlint.memory.document import Document
from memlint.memory.entry import entries
from memlint.memory.extract import per_file
from memlint.memory.outlines import outside
from memlint.model.span import Span

_HINTS = ("til", "thr", "deadline", "due", "expire", "ends", " by ", "before")
_CUE = (
    r"(?i)\b(?:(?P<state>until|till|through|thru)(?: at least| after)?"
    r"|(?:deadline|due|due date)(?: is| of| by| on)?|(?:expires|ends)(?: on)?"
    r"|(?:must|needs? to|ha(?:s|ve) to)\b[^.;\n]{1,80}? (?:by|before))\b[*_]{0,2}:?[*_]{0,2} "
    r"(?:the )?(?:end of )?"
)
# A state that is told in the past tense, or as a span of time, is over and says so.
_HISTORY_BEFORE = (
    r"(?i)\b(?:was|were|had|did|ran|lasted|took|worked|failed|stayed|remained|went|lived|wasn't"
    r"|didn't|nobody|we used)\b"
    r"|(?:\bfrom \S+|\b(?:data|history|current|covers?|covering|up|commits)|\d) $"
)
_SETTLED = (
    r"(?i)\b(?:lifted|ended|expired|passed|met|missed|extended|done|completed|for example)\b"
    r"|e\.g\.|~~|^\[x\]|✅"
)
_BINDING = (
    r"(?i)\b(?:frozen|freeze|valid|blocked|paused|hold|locked|disabled|away|leave|effect|embargo\w*"
    r"|no|not|don't|free|available|unavailable|supported|only)\b"
)


class Deadline(Span, frozen=True):
    """From the word that sets the limit to the end of its date."""

    last_day: date
    binding: bool  # it keeps a rule or a state in force, and is no mere due date


@per_file(list[Deadline])
def deadlines(document: Document) -> list[Deadline]:
    lowered = document.text.lower()
    if not any(hint in lowered for hint in _HINTS) or not re.search(r"20\d\d", lowered):
        return []
    found = [
        deadline
        for passage in Passages(document).all
        if passage.block.kind != "code" and "20" in passage.source
        for deadline in _in_passage(passage)
    ]
    if name_stance("/".join(document.path.parts[-2:])) is Stance.RECORDED:
        found = [replace(deadline, binding=False) for deadline in found]
    # A review date is for `expired` to judge.
    fields = (f for entry in entries(document) for f in entry.fields if f.name == "review-by")
    return outside({Span(field.label_start, field.end) for field in fields}, found)


def _in_passage(passage: Passage) -> list[Deadline]:
    found = []
    for cue in re.finditer(_CUE, passage.prose.replace("\n", " ")):
        text = passage.source[cue.end() : cue.end() + 60].replace("\n", " ")
        written = parse_date(text)
        last_day = written.value and _last_day(text[written.start : written.end], written.value)
        start, end = passage.sentence_at(cue.start())
        sentence = passage.prose[start:end]
        if (
            not last_day
            or re.search(_HISTORY_BEFORE, passage.prose[start : cue.start()])
            or re.search(_SETTLED, sentence)
            or passage.inherited in (Stance.ILLUSTRATED, Stance.DENIED)
        ):
            continue
        state = (cue["state"] or "").lower()
        if state.startswith("thr") and not re.search(_BINDING, sentence):
            continue
        offset = passage.block.start
        found.append(
            Deadline(offset + cue.start(), offset + cue.end() + written.end, last_day, bool(state))
        )
    return found


def _last_day(text: str, value: date) -> date | None:
    """A month lasts to its end. A bare number is as likely a count as a year."""
    if text.isdigit() or not re.search(r"20\d\d", text):
        return None
    if len(re.findall(r"\d+|[A-Za-z]{3,}", text)) == 2:
        return value.replace(day=monthrange(value.year, value.month)[1])
    return value
