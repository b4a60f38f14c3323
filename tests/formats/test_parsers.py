from datetime import date

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from memlint import mask, parse_date
from memlint.formats.frontmatter import parse_frontmatter
from memlint.formats.markdown import parse_markdown
from memlint.formats.text import Source

MARKDOWN = [
    "\n",
    "\n\n",
    "- ",
    "> ",
    "# ",
    "    ",
    "`",
    "```\n",
    "[a](b.md)",
    "é",
    "語",
    "🙂",
    "x ",
]
YAML = [
    "a",
    "b: ",
    "\n",
    "\n  ",
    "- ",
    '"',
    "'",
    "[",
    "]",
    "{",
    " #",
    "`",
    "&a ",
    "*a",
    "é",
    "\t",
    "|",
]


def texts(pieces):
    return st.lists(st.sampled_from(pieces), max_size=30).map("".join)


@given(texts(MARKDOWN))
def test_markdown_agrees_with_markdown_it(text):
    tokens = MarkdownIt().parse(text)
    inline = [child for token in tokens for child in token.children or ()]
    ours = parse_markdown(text)
    assert len(ours.code_spans) == sum(token.type == "code_inline" for token in inline)
    assert all(text[span.start] == text[span.end - 1] == "`" for span in ours.code_spans)
    links = sum(token.type == "link_open" for token in inline)
    assert [text[link.start : link.end] for link in ours.links] == ["[a](b.md)"] * links
    headings = [token.map[0] for token in tokens if token.type == "heading_open"]
    assert [text.count("\n", 0, heading.start) for heading in ours.headings] == headings


@given(texts(["a", "é", "語", "🙂", "\n", "\r\n", "\r", "\u2028"]), st.booleans())
def test_every_offset_maps_to_its_byte(text, bom):
    source = Source(("\ufeff" * bom + text).encode())
    for offset in range(len(source.text) + 1):
        assert Source(source.data[: source.byte_offset(offset)]).text == source.text[:offset]


@given(texts(YAML))
def test_any_frontmatter_gives_fields_or_a_problem_inside_the_text(header):
    text = f"---\nname: {header}\n---\nBody\n"
    parsed = parse_frontmatter(text)
    assert parsed.problems or parsed.root.get("name")
    assert all(0 <= p.start <= p.end <= len(text) for p in (*parsed.problems, *parsed.cut_values))


@given(texts(["a", ": ", " ", "`", "'", '"', "\\", " #1", "é", "🙂", "@", "*"]))
def test_quoting_keeps_the_text(tail):
    value = f"x{tail}".rstrip()
    text = f"---\ndescription: {value}\n---\n"
    parsed = parse_frontmatter(text)
    for problem in (*parsed.problems, *parsed.cut_values):
        mended = text[: problem.start] + problem.replacement + text[problem.end :]
        assert yaml.safe_load(mended[4:-4]) == {"description": value}


@given(texts(["password: ", "token=", "Zq7vK2mR9xTb", "ghp_", "://u:", "@h.net", "İ", "\n", " "]))
def test_masking_keeps_every_position(text):
    assert all(new in (old, "*") for old, new in zip(text, mask(text), strict=True))


@pytest.mark.parametrize(
    "text",
    [
        "2026-04-13", "'2026-04-13'", "2026/4/13", "2026.04.13", "20260413", "2026年4月13日",
        "2026-04-13T23:59:00+02:00", "2026-04-13 (on-call)", "13/04/2026", "4/13/26", "13.4.2026",
        "April 13, 2026", "13th of April 2026", "Mon, 13 Apr 2026", "13-Apr-2026", "1776081600",
        "13 avril 2026", "13. April 2026", "13 de abril de 2026", "2026\u201304\u201313",
        "2026 Apr 13", "2026 04 13", "13\xa0April\xa02026", "2026년 4월 13일",
    ],
)  # fmt: skip
def test_date_spellings(text):
    assert parse_date(text).value == date(2026, 4, 13)


@pytest.mark.parametrize(
    "text", ["12", "1.5", "may", "03/04/2026", "2026-13-01", "13/13/2026", "2026 04", ""]
)
def test_no_date_is_guessed(text):
    assert parse_date(text).value is None and parse_date(text).problem
