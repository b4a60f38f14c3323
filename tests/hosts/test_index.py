import pytest
from hypothesis import given
from hypothesis import strategies as st

from memlint.hosts import index_fit, index_has_room

INDEX = "~memory/MEMORY.md"


def rules(number):
    return "".join(f"- rule {n}\n" for n in range(1, number + 1))


@pytest.fixture
def fit(workspace):
    def measure(text):
        workspace.write({INDEX: text})
        memory = workspace.memory(use_cache=False)
        return index_fit(memory.document(workspace.path(INDEX)), memory.config.limits)

    return measure


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        (INDEX, rules(207), [(201, "7 lines never load")]),
        (INDEX, rules(200), []),
        (INDEX, ("語" * 100 + "\n") * 150, []),
        (INDEX, ("🙂" * 100 + "\n") * 150, [(125, "26 lines never load")]),
        (INDEX, "x" * 25_001, [(1, "the index is cut within its first line")]),
        ("~memory/topic.md", rules(207), []),
    ],
    ids=["207 lines", "200 lines", "CJK", "emoji", "one long line", "a topic file"],
)
def test_g01_the_index_is_cut_when_loaded(workspace, name, text, expected):
    workspace.write({name: text})
    errors = [f for f in workspace.check(select=["index-overflow"]) if f.level == "error"]
    assert [(f.line, f.message.partition(",")[0]) for f in errors] == expected


@pytest.mark.parametrize(("lines", "levels"), [(159, []), (160, ["warning"])])
def test_the_warning_starts_where_the_host_reminds_the_model(workspace, lines, levels):
    workspace.write({INDEX: rules(lines)})
    assert [finding.level for finding in workspace.check(select=["index-overflow"])] == levels


@pytest.mark.parametrize(
    ("text", "lines", "units"),
    [
        ("---\nnot: valid: yaml\n---\na\n", 1, 1),
        ("<!-- one\ntwo -->\n\n\na\n<!-- x --> <!-- y -->\n\nb\n", 2, 3),
        ("<!-- gone --> kept\n", 1, 4),
        ("a <!-- inline -->\n", 1, 17),
        ("- a\n  <!-- b -->\n", 2, 16),
        ("```\n<!-- a -->\n```\n", 3, 18),
        ("<!-- never closed\na\n", 2, 19),
        ("\n\na\n\n\nb\n\n\n", 4, 5),
        ("a\r\nb\r\n", 2, 4),
        ("<!-- x -->\r\na\r\nb\r\n", 2, 3),
        ("\ufeffa\n", 1, 1),
        ("", 0, 0),
    ],
)
def test_what_the_host_counts(fit, text, lines, units):
    found = fit(text)
    assert (found.lines, found.units) == (lines, units)


@pytest.mark.parametrize(("character", "extra", "lost"), [("語", 0, None), ("a", 1, 2)])
def test_the_limit_is_25000_units(fit, character, extra, lost):
    assert fit(character * 12_499 + "\n" + character * (12_500 + extra)).first_lost == lost


@given(st.lists(st.sampled_from(["- a", "", "🙂" * 900, "b" * 5000, "語" * 70]), max_size=260))
def test_the_cut_is_where_a_plain_reading_puts_it(fit, lines):
    text = "\n".join(["start", *lines, "end"])
    kept = "\n".join(text.split("\n")[:200])
    while len(kept.encode("utf-16-le")) > 50_000:
        kept = kept.rpartition("\n")[0]
    rest = text[len(kept) :]
    first_lost = text[: len(text) - len(rest.lstrip())].count("\n") + 1 if rest else None
    assert fit(text).first_lost == first_lost


def test_blank_lines_at_the_end_count_once_a_line_follows_them(workspace):
    workspace.write({INDEX: rules(198) + "\n", "wiki/index.md": rules(300)})
    memory = workspace.memory()
    index, wiki = (memory.document(workspace.path(name)) for name in (INDEX, "wiki/index.md"))
    assert index_has_room(index, "- one\n", memory.config.limits)
    assert not index_has_room(index, "- one\n- two\n", memory.config.limits)
    assert index_has_room(wiki, "- one\n", memory.config.limits)


def test_many_unindexed_notes_are_one_finding_with_one_fix(workspace):
    workspace.write({INDEX: rules(190)} | {f"~memory/{n:02}.md": "Text.\n" for n in range(30)})
    (finding,) = workspace.check(select=["unindexed-note"])
    assert len(finding.related) == 30
    workspace.fix(select=["unindexed-note"])
    assert workspace.path(INDEX).read_text().splitlines()[190:] == [
        f"- [{n:02}]({n:02}.md)" for n in range(10)
    ]


def test_an_index_whose_notes_are_all_missing_is_not_emptied_unasked(workspace, memlint):
    text = "".join(f"- [Note](note-{n}.md)\n" for n in range(40))
    workspace.write({INDEX: text})
    assert len(workspace.check(select=["LOD", "broken-link"])) == 2
    memlint("check", "--fix")
    assert workspace.path(INDEX).read_text() == text
    memlint("check", "--fix", "--unsafe-fixes")
    assert workspace.path(INDEX).read_text() == ""


def test_a_pointer_never_carries_a_secret(workspace):
    token = "ghp_" + "a1B2c3D4e5F6" * 3
    workspace.write({INDEX: "", "~memory/ci.md": f"---\ndescription: CI uses {token}\n---\n"})
    workspace.fix(select=["unindexed-note"])
    assert workspace.path(INDEX).read_text() == "- [ci](ci.md)\n"
