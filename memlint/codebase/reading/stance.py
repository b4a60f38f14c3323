"""Whether a passage says that something is there now, or only speaks of it."""

import re
from enum import IntEnum
from functools import cache


class Stance(IntEnum):
    """Of two that apply, the greater wins."""

    ASSERTED = 0
    ILLUSTRATED = 1  # an example, which may be real or made up
    RECORDED = 2  # a log of what was done, true of its day
    SUPPOSED = 3  # planned, optional or forbidden
    GONE = 4  # said to be removed


_REMOVED = (
    "removed|deleted|renamed|moved|replaced|dropped|deprecated|retired|superseded|migrated|merged"
    "|consolidated|extracted|eliminated|relocated|archived|inlined|folded|absorbed|reverted|purged"
)
# Patterns run on lower-case text in which each code span is a single `§`.
_CUES = {
    Stance.GONE: (
        # As a verb, and not in "handles deleted users" or "soft-deleted".
        rf"(?<!-)(?<!the )(?<!for )(?<!of )(?<!les )(?<!all )(?:{_REMOVED})|(?:{_REMOVED}) §"
        r"|former(?:ly)?|previously|originally|no longer|any ?more|is gone|are gone|now gone"
        r"|obsolete|defunct|nonexistent|non-existent|stale|outdated|dead code|removal|deletion"
        r"|(?:§|we|it|they|that|which|this) used to|(?:old|legacy|previous|prior|original)(?: \w+)? \(?§"
        r"|was:? \(?§|(?:replaces|replacing|supersedes|renames?)(?: \w+){0,3}:? §"
        r"|(?:not|n't|never) exist(?:s|ed)?|no such|(?:is|are) missing|not found|not present"
        r"|there (?:is|are|'s) no|there's no|split (?:into|out|from)|ported from"
        r"|removid[oa]s?|eliminad[oa]s?|renomead[oa]s?|renombrad[oa]s?|movid[oa]s?|supprimée?s?"
        r"|renommée?s?|entfernt|gelöscht|umbenannt|verschoben|удал\w+|переимен\w+|перенес\w+"
    ),
    Stance.SUPPOSED: (
        r"(?:create|creating|add|generate|write|make|scaffold|introduce|new|delete|remove)"
        r"(?: (?:a|an|the|new|file|files|folder|directory|script|target|at|named|called)){0,4}:? §"
        r"|(?:no|not|never|avoid|without|instead of|rather than)(?: (?:a|an|the|use|using|run))? §"
        r"|(?:do not|don't|never|must not|avoid) (?:\w+ )?(?:create|add|use|run|name|put|reintroduce)"
        r"|if (?:\w+ ){0,3}(?:exists?|present|available|missing|absent|any)|if §|whether"
        r"|will be|to be (?:created|added|written)|planned|proposed|propose|todo|tbd|not yet|would"
        r"|banned|forbidden|prohibited|\(new\b|\(optional\b"
    ),
    Stance.RECORDED: (
        r"was|were|had|added|fixed|created|implemented|updated|refactored|changed|modified|wrote"
    ),
    Stance.ILLUSTRATED: r"e\.g|examples?|for instance|such as|like §|etc|typically|usually|might",
}
# For words with no spaces around them, and for marks.
_MARKS = {
    Stance.GONE: r"~~|§\**\s?(?:→|->|=>|⇒)\s?\**§(?!\s?(?:→|->))|删除|刪除|移除|废弃|重命名|迁移|削除|廃止|移動|삭제|제거",
    Stance.SUPPOSED: r"❌|🚫|✗|^\[ \]|禁止|不要|新建|创建",
    Stance.RECORDED: r"^\[x\]",
    Stance.ILLUSTRATED: r"例",
}
_SECTION_CUES = {
    Stance.GONE: (
        rf"{_REMOVED}|removals?|deletions?|obsolete|legacy|historical|before|superseded|renames"
    ),
    Stance.SUPPOSED: (
        r"todo|planned|plan|plans|proposed|proposal|future|roadmap|backlog|next steps|bad|wrong"
        r"|avoid|anti-?patterns?|don'ts?|never|forbidden|banned|to create|to delete|to remove"
    ),
    Stance.RECORDED: (
        r"changelog|history|log|journal|recent|completed|done|resolved|fixed|changes|modified"
        r"|sessions?(?= \d| summary| notes| log)|progress|retrospective|20\d\d-?\d\d-?\d\d|archive"
    ),
    Stance.ILLUSTRATED: r"examples?|samples?|templates?",
}
_RECORD_NAME = (
    r"20\d\d[-_]?[01]\d[-_]?[0-3]\d|(?<![^/])(?:log|changelog|history|progress)\.md"
    r"|(?<![a-z])(?:archived?|sessions|logs|journal|daily|plans|raw|handoffs?|reflections?)/"
    r"|[-_](?:completed?|completion|summary|log|plan)\.md"
)


def sentence_stance(sentence: str) -> Stance:
    """`sentence` has `§` in place of each code span and path."""
    lowered = " ".join(sentence.lower().replace("*", "").replace("’", "'").split())
    return _strongest(_patterns(sections=False), lowered)


def section_stance(title: str) -> Stance:
    """The stance that a heading, a line that leads into a list, or a file's name sets."""
    return _strongest(_patterns(sections=True), title.lower().replace("_", " "))


def name_stance(parts: tuple[str, ...]) -> Stance:
    """The stance of a whole note, from its path within its store."""
    return Stance.RECORDED if re.search(_RECORD_NAME, "/".join(parts).lower()) else Stance.ASSERTED


def _strongest(patterns: list[tuple[Stance, re.Pattern[str]]], text: str) -> Stance:
    return next((stance for stance, cue in patterns if cue.search(text)), Stance.ASSERTED)


@cache
def _patterns(sections: bool) -> list[tuple[Stance, re.Pattern[str]]]:
    cues = _SECTION_CUES if sections else _CUES
    return [
        (stance, re.compile(rf"(?<!\w)(?:{words})(?!\w)|{_MARKS[stance]}"))
        for stance, words in cues.items()
    ]
