"""Frontmatter lines that people mean as plain text and YAML does not, and how to quote them."""

import json
import re

from memlint.model.span import Span

_FIELD = re.compile(r"(?P<indent> *)(?:(?P<key>[\w][\w .-]{0,80}):|-)[ \t]+(?P<value>\S.*)")
_KEY_LINE = re.compile(r"[\w.-]+:(?:\s|$)")
_BLOCK_SCALAR = re.compile(r"[|>][+\-\d]{0,2}\s*(?:#.*)?")
_NEEDS_QUOTES = re.compile(r"^[`@%*\[{\"',\]}|>]|^[-?] |:\s|:$")
_QUOTED = r"""(?:"[^"\\]*+(?<=\S)"|'[^']*+(?<=\S)')"""
_QUOTED_LIST = re.compile(rf"{_QUOTED}(?:, *{_QUOTED})+")
_QUOTED_PARTS = re.compile(rf"{_QUOTED}(?:[ ,][^\"']*+{_QUOTED})+")
_COMMENT = re.compile(r"[ \t]+#.*")
_PROSE_KEYS = frozenset({"description", "title", "summary", "when_to_use", "observation"})


class Problem(Span, frozen=True):
    cause: str
    tolerated: bool = False  # Claude Code reads the field all the same
    replacement: str | None = None  # text for this span that mends it
    value: str = ""  # what the author meant
    key: str = ""


def quote_value(text: str) -> str:
    if "'" not in text and ('"' in text or "\\" in text):
        return f"'{text}'"
    return json.dumps(text, ensure_ascii=False)


def excuse_lines(source: str, offset: int) -> tuple[str, list[Problem]]:
    """Blank out each value that breaks the block, keeping every position, and describe it."""
    problems = []
    if tab := re.search(r"^ *\t", source, re.MULTILINE):
        cause = "this line is indented with a tab, which YAML forbids"
        problems.append(Problem(offset + tab.start(), offset + tab.end(), cause, tolerated=True))
        source = re.sub(r"^[ \t]+", lambda run: " " * len(run[0]), source, flags=re.MULTILINE)
    lines = source.split("\n")
    number = 0
    while number < len(lines):
        field = _FIELD.fullmatch(lines[number])
        last = _last_line(lines, number, field) if field else number
        whole = "\n".join(lines[number : last + 1])
        if field and (problem := _diagnose(field, whole.rstrip(), offset)):
            problems.append(problem)
            start = field.start("value")
            blanked = whole[:start] + re.sub(r"\S", "x", whole[start:])
            lines[number : last + 1] = blanked.split("\n")
        offset += len(whole) + 1
        number = last + 1
    return "\n".join(lines), problems


def _last_line(lines: list[str], number: int, field: re.Match[str]) -> int:
    """A value goes on over the lines that are indented further."""
    if not field["key"] and _KEY_LINE.match(field["value"]):
        return number
    indent = " " * (len(field["indent"]) + 1)
    last = number
    for following in range(number + 1, len(lines)):
        if lines[following].strip():
            if not lines[following].startswith(indent):
                break
            last = following
    return last


def _diagnose(field: re.Match[str], whole: str, offset: int) -> Problem | None:
    import yaml

    raw = whole[field.start("value") :]
    if _BLOCK_SCALAR.fullmatch(field["value"]) or not _NEEDS_QUOTES.search(raw):
        return None
    try:
        yaml.compose(whole, Loader=yaml.CBaseLoader)
    except (yaml.YAMLError, RecursionError):
        pass
    else:
        return None
    first, *rest = (line.strip() for line in raw.split("\n"))
    value = " ".join([first, *filter(None, rest)])
    quoted = raw[0] in "\"'"
    unclosed = quoted and raw.count(raw[0]) == 1
    if quoted:
        cause = "opens a quote that never closes" if unclosed else "goes on after its closing quote"
    elif re.search(r":(?:\s|$)", raw):
        cause = "holds `: ` without quotes"
    else:
        cause = f"starts with {raw[0]} without quotes"
    # In `"a" and "b"` the outer quotes are part of the text; in `"say "a" twice"` they are not.
    if quoted and (unclosed or raw[-1] == raw[0]) and not _QUOTED_PARTS.fullmatch(value):
        value = value[1:] if unclosed else value[1:-1]
    # Quoting would swallow a field that was only indented too far, or change a list into text.
    unclear = any(map(_KEY_LINE.match, rest)) or (
        raw[0] in "[{" and ("," in raw or raw[-1] not in "]}")
    )
    key = field["key"] or ""
    replacement = None if unclear else quote_value(value)
    if key and key not in _PROSE_KEYS and _QUOTED_LIST.fullmatch(value):
        cause, replacement = "is a list without its brackets", f"[{value}]"
    return Problem(
        offset + field.start("value"),
        offset + len(whole),
        f"{f'the value of `{key}`' if key else 'a list item'} {cause}",
        tolerated=bool(key) and not quoted and not rest,
        replacement=replacement,
        value=value,
        key=key,
    )


def find_cut_value(text: str, key: str, value: str, start: int, end: int) -> Problem | None:
    """A plain value whose text runs on after ` #`, where YAML sees a comment."""
    comment = _COMMENT.match(text, end)
    if not comment:
        return None
    lost = comment[0].strip()
    spaced = lost[1:2] in ("", " ", "#")
    # `high # sure` and `text  # note` are comments by intent; `PR #12` and `the # sign` are not.
    if spaced and (key not in _PROSE_KEYS or comment[0].startswith("  ") or len(lost) < 3):
        return None
    meant = (value + comment[0]).strip()
    if not value:
        start = comment.end() - len(comment[0].lstrip())
    stop = end + len(comment[0].rstrip())
    return Problem(start, stop, lost, spaced, quote_value(meant), value, key)
