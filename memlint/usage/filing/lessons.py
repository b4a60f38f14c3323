"""What a note teaches, going by its own text alone."""

import re
from collections.abc import Iterator

from msgspec import Struct

from memlint.codebase.reading.mentions import mentions
from memlint.codebase.reading.passages import Passage, Passages
from memlint.codebase.reading.stance import Stance, name_stance
from memlint.memory.document import Document
from memlint.memory.extract import per_file

LONGEST_LINE = 240  # characters

_WITH_SUBCOMMANDS = frozenset(
    "apt apt-get aws az brew bun bundle cargo composer conda docker docker-compose dotnet flutter "
    "fly gcloud gh git go gradle helm heroku just kubectl make mvn npm npx pip pip3 pnpm poetry "
    "prisma rails rake systemctl terraform uv vercel wrangler yarn".split()
)
_NOT_ENGLISH = _WITH_SUBCOMMANDS - {"bundle", "fly", "go", "just", "make"}
_PROGRAMS = _WITH_SUBCOMMANDS | frozenset(
    "awk black cat chmod chown cp curl dd eslint find grep jest kill killall ln mv mysql node "
    "pkill prettier psql pytest python python3 rm rsync ruff scp sed sleep ssh sudo tsc vitest "
    "wget".split()
)
_BAN = (
    r"(?i)(?:\b(?:never|do not|don['’]t|must not|avoid|stop|instead of|rather than|no)|, not)"
    r"(?:[* ]{1,3}(?:ever|use|using|run|running|call|do|a|bare|plain|raw))*[*: ]{1,4}"
)
_BANNED_AFTER = r"(?i)[* ]{1,3}is (?:banned|forbidden|not allowed|off limits)"
_BARE_COMMAND = r"([a-z][\w-]{0,20}) (?!(?:to|for|in|on|and|or|with|here|as)\b)[a-z][\w-]{0,30}"
# A ban with a condition cannot be a guard, which refuses the command every time.
_CONDITION = r"(?i)\b(?:unless|without|until|while|when|if|before|after|during|except)\b"
_STATE_OF_WORK = r"(?:status|progress|todos?|backlog|follow-?ups?|roadmap|handoff)\.md"
_DIRECTIVE = (
    r"(?i)\b(?:always|never|do not|don['’]t|must|avoid|prefers?|wants?|should)\b"
    r"|^\W{0,4}(?:use|run|keep|ask|write|check|reply|answer|make)\b"
)


class Lesson(Struct, array_like=True):
    line: str  # the lesson, if it is an instruction that fits on one line of an index
    is_whole: bool  # the note says no more than that
    is_personal: bool  # about the user, and so not for a shared file
    banned: str  # a command that the first paragraph forbids outright
    paths: list[str]  # the files and folders that it speaks of, as written


@per_file(Lesson)
def lesson(document: Document) -> Lesson:
    body = [passage for passage in Passages(document).all if passage.block.kind != "heading"]
    lead = " ".join(body[0].source.split()) if body and body[0].block.kind != "code" else ""
    kind = document.frontmatter.text("type").lower()
    name = document.path.name.lower()
    is_record = name_stance(name) is Stance.RECORDED or re.search(_STATE_OF_WORK, name)
    paths = [mention.text for mention in mentions(document).paths]
    line = _line(lead, " ".join(document.frontmatter.text("description").split()), kind)
    blocks = sum(block.kind != "heading" for block in document.markdown.blocks)
    return Lesson(
        line,
        is_whole=line == lead and blocks == 1,
        is_personal=kind == "user",
        banned=next(_banned_commands(body[0]), "") if lead and not is_record else "",
        paths=[] if is_record else list(dict.fromkeys(paths)),
    )


def _line(lead: str, description: str, kind: str) -> str:
    for text in (lead, description):
        is_about_conduct = text is lead and kind in ("feedback", "user")
        is_directive = is_about_conduct or re.search(_DIRECTIVE, text.partition(". ")[0])
        if is_directive and 0 < len(text) <= LONGEST_LINE and not text.endswith(":"):
            return text
    return ""


def _banned_commands(passage: Passage) -> Iterator[str]:
    start = passage.block.start
    code = {span.start - start: passage.text[span.start : span.end] for span in passage.code}
    places = {ban.end() for ban in re.finditer(_BAN, passage.prose)}
    after, bare_command = re.compile(_BANNED_AFTER), re.compile(_BARE_COMMAND)
    places.update(at for at, text in code.items() if after.match(passage.prose, at + len(text)))
    for at in sorted(places):
        if re.search(_CONDITION, passage.prose[slice(*passage.sentence_at(at))]):
            continue
        if at in code:
            words = re.split(r"<|\.\.\.|…|[|;&]", code[at].strip("`$ "))[0].split()
            if words and (words[0] in _PROGRAMS or words[0].startswith("./")):
                yield " ".join(words)
        elif (bare := bare_command.match(passage.prose, at)) and bare[1] in _NOT_ENGLISH:
            yield bare[0]
