"""Whether a sentence says that something is there now, or only speaks of it.

Cues are read in lower case. `§` stands for the thing in question, and `¤` for any other code span
or path, whose words say nothing about the stance.
"""

import re
from enum import IntEnum
from functools import cache


class Stance(IntEnum):
    """Of two that apply, the greater wins."""

    ASSERTED = 0
    HEDGED = 1  # near a condition, a plan or a past tense, which may or may not be about it
    ILLUSTRATED = 2  # an example, which may be real or made up
    RECORDED = 3  # in a log of what was done, or shown only for the style of its name
    DENIED = 4  # said to be gone, forbidden or yet to be made


_REMOVED = "removed|deleted|renamed|moved|replaced|dropped|deprecated|retired|superseded|eliminated"
_MERGED = (
    "migrated|merged|consolidated|extracted|relocated|archived|inlined|folded|absorbed|reverted"
    "|purged|split|ported|rewritten|rewrote|killed|scrapped|obsolete|defunct"
)
_AS_VERB = "(?<!-)(?<!the )(?<!for )(?<!of )(?<!les )(?<!all )"  # not in "handles deleted users"
_NOT_THE_SUCCESSOR = r"(?![^§]{0,80} (?:to|into|by|with|see|use)(?: the)? §)"
_FEW_WORDS = r"(?: \S+){0,3}?"
_SENTENCE_CUES = {
    Stance.DENIED: (
        rf"{_AS_VERB}(?:{_REMOVED}){_NOT_THE_SUCCESSOR}|(?:{_REMOVED}|{_MERGED})(?: from)?:? §"
        rf"|§\S?{_FEW_WORDS} \(?(?:{_REMOVED}|{_MERGED}|gone|missing|became|went away)"
        r"|§ (?:is|are)(?: now)? (?:stale|outdated|dead)"
        rf"|(?:former(?:ly)?|previously|originally|once|removal|deletion){_FEW_WORDS} \(?§"
        r"|no longer|any ?more|(?:is|are|now|long) gone|non-?existent|no such|(?:got|get) rid of"
        r"|(?:§|we|it|they|that|which|this|there) used to|used to (?:be|live|have|exist)"
        r"|(?:old|previous|prior|original)(?: \w+)? \(?§|was:? \(?§"
        rf"|(?:replaces|replacing|supersedes|renam(?:es?|ing)|deleting|removing){_FEW_WORDS}:? §"
        r"|§[^,;]{0,60} (?:not|\w+n't|never) (?:yet )?exist(?:s|ed)?"
        r"|there(?: is| are|'s) no(?: \w+)? §"
        r"|(?:create|creating|recreate|generate|scaffold|introduce|new|delete|remove|drop)"
        r"(?: (?:a|an|the|new|files?|folder|directory|script|target|at|named|called)){0,4}:? §"
        r"|(?:no|not|don't|never|avoid|without|instead of|rather than)"
        r"(?: (?:an?|the|use|using|run|call|import|(?:rely|depend) on)){0,2} §"
        r"|(?:do not|don't|never|must not|avoid) (?:\w+ )?(?:create|name|reintroduce|restore)"
        r"|banned|forbidden|prohibited|§,? \(?if (?:it |they )?(?:exists?|present)|if § exists"
        r"|(?:may|might) exist"
        r"|removid[oa]s?|eliminad[oa]s?|renomead[oa]s?|renombrad[oa]s?|movid[oa]s?|supprimée?s?"
        r"|renommée?s?|entfernt|gelöscht|umbenannt|verschoben|удал[её]н\w*|переимен\w+|перенес\w+"
    ),
    Stance.RECORDED: (
        r"^\W*(?:20\d\d-\d\d-\d\d|(?:we |i )?(?:added|fixed|created|updated|refactored))"
        r"|naming|names\W{0,2} §|(?:pascal|camel|snake|kebab)[-_ ]?case"
    ),
    Stance.ILLUSTRATED: (
        r"(?:e\.g|examples?|for instance|such as|like|good)\W{0,3}(?: \S+){0,4}? \(?§|§,? etc"
    ),
    Stance.HEDGED: (
        rf"{_REMOVED}|{_MERGED}|former(?:ly)?|previously|originally|removal|deletion|not found"
        r"|was|were|had|added|fixed|created|updated|refactored|changed|modified|wrote|completed"
        r"|(?:add|write|make)(?: (?:a|an|the|file|script|target)){0,2}:? §|if §|whether|optional"
        r"|if (?:\w+ ){0,3}(?:exists?|present|available|missing|absent|any)|will be|to be"
        r"|planned|proposed?|todo|tbd|not yet|would|might|typically|usually|e\.g|examples?|such as"
        r"|(?:do not|don't|never|must not|avoid) (?:\w+ )?(?:add|use|run|put)|\(new"
        r"|(?<!as of )20\d\d-\d\d-\d\d|legacy §|stale|outdated|not exist"
    ),
}
_TITLE_CUES = {
    Stance.DENIED: (
        rf"{_REMOVED}|removals?|deletions?|obsolete|renames|^\W*(?:before|old|bad|wrong)\W*$"
        r"|anti-?patterns?|forbidden|banned|to (?:create|delete|remove|avoid)|new files"
    ),
    Stance.RECORDED: (
        r"changelog|historical|(?:history|log|journal)\W*$|sessions?(?= \d| summary| notes)"
        r"|retrospective|(?<!& )(?<!and )naming|^\W*20\d\d-?\d\d-?\d\d|archived?"
        r"|(?:before|old|original)\b.{0,80}\b(?:after|new|now)"
    ),
    Stance.ILLUSTRATED: r"examples?|samples?|templates?",
    Stance.HEDGED: (
        r"todo|planned|plans?|proposed|proposal|future|roadmap|backlog|next steps|legacy|avoid"
        r"|don'ts?|never|bad|wrong|progress|done|fixed|changes|recent|completed|resolved|modified"
        r"|20\d\d-?\d\d-?\d\d"
    ),
}
# Marks, and words of scripts that put no spaces around them.
_MARKS = {
    Stance.DENIED: (
        r"~~|❌|🚫|✗|§\s?(?:→|->|=>|⇒)\s?¤\W*$|删|刪|移除|废弃|退役|重命名|并入|迁|禁止|不要|新建"
        r"|削除|廃止|移動|삭제|제거"
    ),
    Stance.RECORDED: r"^\[x\]",
    Stance.ILLUSTRATED: r"例",
    Stance.HEDGED: r"^\[ \]|§.{0,40}(?:→|->) ?¤|创建|旧|原",
}
_RECORD_NAME = (
    r"20\d\d[-_]?[01]\d[-_]?[0-3]\d|(?<![^/])(?:log|changelog|history|progress)\.md"
    r"|(?<![a-z])(?:archived?|sessions|logs|journal|daily|raw|handoffs?|reflections?)/"
    r"|[-_](?:summary|log|report|results|complete)\.md|(?<!task)[-_]completion(?![-_]check)"
)
_PLAN_NAME = r"(?<![a-z])(?:plans?(?:/|\.md)|phase[-_]?\d|refactoring)"
_JOINT = r"(?:,? (?:and|or) |, ?| ?[/+&] ?)"


def sentence_stance(sentence: str) -> Stance:
    # What is said of a list is said of each thing in it.
    text = re.sub(rf"(?:¤{_JOINT}){{0,12}}§(?:{_JOINT}¤){{0,12}}", "§", _plain(sentence))
    return _strongest(_patterns(titles=False), text)


def title_stance(title: str) -> Stance:
    """What a heading, or a few words that lead into a list, say of all that stands under them."""
    return _strongest(_patterns(titles=True), _plain(title))


def name_stance(path: str) -> Stance:
    """What a note's name says of all that it holds, as with `log.md` or `archive/`."""
    if re.search(_RECORD_NAME, path.lower()):
        return Stance.RECORDED
    return Stance.HEDGED if re.search(_PLAN_NAME, path.lower()) else Stance.ASSERTED


def _plain(text: str) -> str:
    words = re.sub("¤+", "¤", text.lower().replace("*", "").replace("’", "'")).split()
    return " ".join("¤" if _is_path(word) else word for word in words)


def _is_path(word: str) -> bool:
    return word.isascii() and "." in word.strip(".(),") and "e.g" not in word


def _strongest(patterns: list[tuple[Stance, re.Pattern[str]]], text: str) -> Stance:
    return next((stance for stance, cue in patterns if cue.search(text)), Stance.ASSERTED)


@cache
def _patterns(titles: bool) -> list[tuple[Stance, re.Pattern[str]]]:
    return [
        (stance, re.compile(rf"(?<!\w)(?:{words})(?!\w)|{_MARKS[stance]}"))
        for stance, words in (_TITLE_CUES if titles else _SENTENCE_CUES).items()
    ]
