from datetime import date
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from memlint.memory.draft import unsaved
from memlint.memory.entry import entries
from memlint.memory.stamping import set_fields
from memlint.memory.store import Store
from memlint.model.kinds import Kind, Tier

TODAY = date(2026, 6, 1)
HEADERS = ["", "---\ntitle: T\n---\n", "---\nlast_validated: >\n  soon\ntype: fact\n---\n"]
BLOCKS = [
    "# Title\n\n",
    "## Topic\n\n",
    "Setext\n---\n\n",
    "Plain words.\n\n",
    "```sh\nls\n```\n\n",
    "**Observation:** Keys.\n\n",
    "**Confidence:** high\n\n",
    "Last validated: 2026-01-10\n\n",
    "<!-- confidence: low -->\n\n",
    "- Item (confidence: low)\n\n",
    "- Item\n  - Confidence: low\n\n",
    "| Observation | Confidence |\n|---|---|\n| Row | low |\n| é | |\n\n",
    "Fact | Last validated\n---|---\nRow | 2026-01-10\n\n",
    "| Field | Value |\n|---|---|\n| Confidence | low |\n\n",
]


def page(data):
    return unsaved(Path("wiki/a.md"), Kind.WIKI, Store(Tier.WIKI, Path("wiki"), "project"), data)


def stamped(text):
    before = page(text.encode())
    stamp = {"last-validated": str(TODAY)}
    edits = [edit for entry in entries(before) for edit in set_fields(before, entry, stamp)]
    return page(before.change(edits).after)


@example("", ["```sh\nls\n```\n\n**Observation:** Keys.\n\n<!-- confidence: low -->\n"])
@example("", ["# A\n\n# B\n\n", BLOCKS[-3]])
@example("", [BLOCKS[-1], "- Item (confidence: low)\n\n"])
@given(st.sampled_from(HEADERS), st.lists(st.sampled_from(BLOCKS), min_size=1, max_size=5))
def test_any_layout_reads_back_its_stamp_and_loses_nothing(header, blocks):
    text = header + "".join(blocks)
    after = stamped(text)
    assert {entry.date("last-validated") for entry in entries(after)} == {TODAY}
    remaining = iter(after.text)
    assert all(
        kept in remaining for kept in text.replace("2026-01-10", "").replace(">\n  soon", "")
    )


def test_an_alias_is_replaced_and_not_its_anchor():
    after = stamped("---\ncreated: &day 2026-01-10\nlast_validated: *day\n---\nA\n")
    assert after.text == "---\ncreated: &day 2026-01-10\nlast_validated: 2026-06-01\n---\nA\n"


@pytest.mark.parametrize("old", ["against 4.2, on % by ops", "`%`", "[[%]]"])
def test_the_words_around_a_date_stay(old):
    text = f"**Last validated:** {old}\n"
    assert stamped(text.replace("%", "2026-01-10")).text == text.replace("%", str(TODAY))


def test_toml_frontmatter_is_not_buried(workspace, memlint):
    workspace.write({"wiki/a.md": "+++\ntitle = 'A'\n+++\nA\n"})
    done = memlint("revalidate", "wiki/a.md")
    assert done.status == 2 and "TOML" in done.err
