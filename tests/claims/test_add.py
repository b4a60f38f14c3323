"""`memlint add`."""

import pytest

FACT = "The upload timeout is 30 seconds."


@pytest.fixture
def wiki(workspace, memlint):
    memlint("init")
    return workspace.path("wiki")


def pages(wiki):
    return sorted(path.name for path in wiki.iterdir() if path.name != "index.md")


def test_an_entry_is_complete_indexed_and_can_be_undone(wiki, memlint):
    index = (wiki / "index.md").read_text()
    assert memlint("add", FACT, "-e", "seen in the logs", "--title", "Uploads").status == 0
    assert (wiki / "uploads.md").read_text() == (
        "---\nevidence: seen in the logs\nconfidence: medium\nlast_validated: 2026-06-01\n---\n\n"
        f"# Uploads\n\n{FACT}\n"
    )
    assert (wiki / "index.md").read_text() == index + "- [Uploads](uploads.md)\n"
    assert memlint("check", "--fail-on", "warning").status == 0
    memlint("undo")
    assert (pages(wiki), (wiki / "index.md").read_text()) == ([], index)


def test_a_wiki_in_one_file_gets_a_section(workspace, memlint):
    workspace.write(
        {"wiki.md": "# Wiki\n", "memlint.toml": '[wiki]\nrequire = ["evidence", "last-validated"]'}
    )
    assert memlint("add", FACT, "-e", "the logs", "-e", "a load test").status == 0
    assert "- **Evidence:** the logs, a load test\n" in workspace.path("wiki.md").read_text()
    assert memlint("check", "--fail-on", "warning").status == 0
    assert memlint("add", FACT, "-e", "the logs").status == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([FACT], "needs evidence"),
        ([FACT, "-e", "TBD"], "needs evidence"),
        ([" ", "-e", "logs"], "empty"),
        (["word " * 500, "-e", "logs"], "at most"),
        ([FACT, "-e", "logs", "--confidence", "sure"], "no confidence"),
        (["The token is ghp_" + "a1B" * 12, "-e", "logs"], "secret"),
        (["Last validated: 2030-01-01", "-e", "logs"], "reads as a field"),
    ],
)
def test_an_unfit_entry_is_refused(wiki, memlint, arguments, cause):
    done = memlint("add", *arguments)
    assert (done.status, pages(wiki)) == (2, [])
    assert cause in done.err


def test_without_a_wiki_it_says_how_to_get_one(memlint):
    done = memlint("add", FACT, "-e", "logs")
    assert done.status == 2
    assert "memlint init" in done.err


@pytest.mark.parametrize(
    ("text", "kind"),
    [("Upload timeout: 30s", "duplicate"), ("The upload timeout is 2 minutes.", "conflict")],
)
def test_what_memory_repeats_or_contradicts_needs_force(workspace, wiki, memlint, text, kind):
    workspace.write({"CLAUDE.md": FACT})
    done = memlint("add", text, "-e", "logs", "--output-format", "json")
    assert (done.status, pages(wiki)) == (1, [])
    assert [(s["kind"], s["text"]) for s in done.json["suggestions"]] == [(kind, FACT)]
    assert memlint("add", text, "-e", "logs", "--force").status == 0
    assert len(pages(wiki)) == 1


def test_a_fuller_statement_is_added_and_the_lesser_one_named(workspace, wiki, memlint):
    workspace.write({"CLAUDE.md": "Background jobs must be idempotent."})
    done = memlint(
        "add", "Background jobs must be idempotent, because they run twice.", "-e", "logs"
    )
    assert (done.status, len(pages(wiki))) == (0, 1)
    assert "says part of it" in done.out


def test_an_observation_of_the_graph_may_become_an_entry(wiki, memlint):
    memlint("observe", "upload", FACT)
    assert memlint("add", FACT, "-e", "logs").status == 0


def test_diff_writes_nothing(wiki, memlint):
    done = memlint("add", FACT, "-e", "logs", "--diff")
    assert (done.status, pages(wiki)) == (0, [])
    assert f"+{FACT}" in done.out


def test_the_title_is_the_claim_without_its_reason(wiki, memlint, workspace):
    memlint("add", "Send files under 20 MB, because larger ones time out.", "-e", "a load test")
    page = workspace.path("wiki/send-files-under-20-mb.md")
    assert "\n# Send files under 20 MB\n" in page.read_text()
