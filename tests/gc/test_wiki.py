"""A graph against its wiki: what the wiki covers, and what the graph contests."""

import pytest

from memlint.memory import entries
from tests.graphs import entity, gc, kinds, page, snapshot

OLD, NEW = "The staging port is 8443", "The staging port is 8444"
GRAPH = {"memory.jsonl": entity("staging", [NEW])}


def confidences(workspace):
    documents = workspace.memory().documents
    return {e.title: e.text("confidence") for document in documents for e in entries(document)}


def test_a_sound_entry_covers_an_observation(workspace, memlint):
    workspace.write(GRAPH | {"wiki/staging.md": page("Staging", f"{NEW}.")})
    (action,) = gc(memlint)["actions"]
    assert (action["kind"], "wiki/staging.md" in action["reason"]) == ("covered", True)


@pytest.mark.parametrize(
    "fields",
    [
        {"last_validated": ""},
        {"last_validated": "2026-03-02"},
        {"last_validated": "2027-01-01"},
        {"status": "provisional"},
        {"status": "contested"},
        {"status": "archived"},
        {"contested_by": "a note"},
        {"weakened_by": "a.md"},
    ],
    ids=str,
)
def test_any_other_entry_covers_nothing(workspace, memlint, fields):
    workspace.write(GRAPH | {"wiki/staging.md": page("Staging", f"{NEW}.", **fields)})
    assert gc(memlint)["actions"] == []


@pytest.mark.parametrize("port", [80, 81])
def test_another_subject_neither_covers_nor_is_contested(workspace, memlint, port):
    graph = entity("billing", [f"Port is {port}"])
    workspace.write({"memory.jsonl": graph, "wiki/search.md": page("Search", "Port is 80.")})
    assert gc(memlint)["actions"] == []


def test_an_entity_for_the_whole_project_needs_no_mention(workspace, memlint):
    graph = entity("repo", ["The default branch is main"])
    workspace.write(
        {"memory.jsonl": graph, "wiki/a.md": page("Branch", "The default branch is master.")}
    )
    assert kinds(gc(memlint)["actions"]) == ["contest"]


@pytest.mark.parametrize("wiki", ["~/.claude/wiki/staging.md", "wiki/staging.md"])
def test_a_private_wiki_covers_nothing_in_a_shared_graph(workspace, memlint, wiki):
    workspace.commit(GRAPH | {".gitignore": "wiki/\n"})
    workspace.write({wiki: page("Staging", f"{NEW}.")})
    assert gc(memlint)["actions"] == []


def test_an_entry_that_this_run_contests_covers_nothing(workspace, memlint):
    other = "Staging is rebuilt every night"
    wiki = {"wiki/staging.md": page("Staging", f"{OLD}. {other}.")}
    workspace.write(wiki | {"memory.jsonl": entity("staging", [other, NEW])})
    assert kinds(gc(memlint)["actions"]) == ["contest"]


def test_a_contest_marks_the_entry_and_those_that_rest_on_it(workspace, memlint):
    wiki = {
        "wiki/staging.md": page("Staging", f"{OLD}."),
        "wiki/proxy.md": page("Proxy", "Forwards.", evidence='"[[staging]]"', confidence="0.95"),
        "wiki/alerts.md": page(
            "Alerts", "Probe it.", evidence="wiki/proxy.md", confidence='"High"'
        ),
        "wiki/aside.md": page("Aside", "See [[staging]]."),
    }
    workspace.write(GRAPH | wiki)
    before = snapshot(workspace.root)
    assert kinds(gc(memlint)["actions"]) == ["contest", "weaken", "weaken"]
    lowered = {"Staging": "low", "Proxy": "0.6", "Alerts": "medium", "Aside": "high"}
    assert confidences(workspace) == lowered
    marked = workspace.path("wiki/staging.md").read_text()
    assert f'contested_by: "{NEW} (memory.jsonl, entity staging' in marked
    assert "last_validated: 2026-05-01" in marked
    assert [
        finding.name
        for finding in workspace.check(select=["WIK", "CLM", "DOC"])
        if finding.level != "info"
    ] == ["contested"]
    assert gc(memlint)["actions"] == []

    (decision,) = memlint("review", "--output-format", "json").json["decisions"]
    assert memlint("review", decision["id"], "not-a-conflict").status == 0
    assert snapshot(workspace.root) == before
    report = gc(memlint)
    assert report["actions"] == report["suggestions"] == []


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("wiki/staging.md", f"# Staging\n\n{OLD}.\n"),
        ("wiki/staging.md", f"\ufeff---\r\nmetadata:\r\n  confidence: 90%\r\n---\r\n{OLD}.\r\n"),
        ("wiki/staging.md", f"# Staging\n\n{OLD}.\n\n- **Confidence:** high\n"),
        ("wiki.md", f"## Staging\n\n{OLD}.\n\n## Other\n\nText.\n"),
        ("wiki.md", f"## Staging\n{OLD}.\n**Confidence:** high · **Source:** ops\n## B\nText.\n"),
    ],
)
def test_settling_gives_back_every_byte(workspace, memlint, name, text):
    workspace.write(GRAPH | {name: text})
    assert kinds(gc(memlint)["actions"]) == ["contest"]
    assert [finding.name for finding in workspace.check(select=["contested"])] == ["contested"]
    (decision,) = memlint("review", "--output-format", "json").json["decisions"]
    memlint("review", decision["id"], "keep")
    assert workspace.path(name).read_bytes() == text.encode()


def test_revalidating_settles_a_contest_for_good(workspace, memlint):
    workspace.write(GRAPH | {"wiki/staging.md": page("Staging", f"{OLD}.")})
    gc(memlint)
    memlint("revalidate", "wiki/staging.md")
    assert gc(memlint)["actions"] == []
    settled = page("Staging", f"{OLD}.", last_validated="2026-06-01")
    assert workspace.path("wiki/staging.md").read_text() == settled


@pytest.mark.parametrize(
    ("said", "observed"),
    [
        (OLD, f"2026-04-01: {NEW}"),
        ("Staging jobs go through Celery", "Staging jobs go through Dramatiq"),
    ],
    ids=["older than the entry", "only likely"],
)
def test_without_proof_no_file_changes(workspace, memlint, said, observed):
    graph = entity("staging", [observed])
    workspace.write({"memory.jsonl": graph, "wiki/staging.md": page("Staging", f"{said}.")})
    report = gc(memlint)
    assert (report["actions"], kinds(report["suggestions"])) == ([], ["conflict"])


@pytest.mark.parametrize(
    "texts", [["Proposal:", NEW], ["Host: a", "Timeout: 30s", "Host: b", "Timeout: 90s"]]
)
def test_a_line_of_a_document_contests_nothing(workspace, memlint, texts):
    wiki = page("Staging", f"- {OLD}.\n- Timeout: 30s", last_validated="")
    workspace.write({"memory.jsonl": entity("staging", texts), "wiki/staging.md": wiki})
    assert gc(memlint)["actions"] == []


def test_a_private_observation_contests_without_its_words(workspace, memlint):
    workspace.commit({".gitignore": "*.jsonl\n", "wiki/staging.md": page("Staging", f"{OLD}.")})
    workspace.write(GRAPH)
    gc(memlint)
    marked = workspace.path("wiki/staging.md").read_text()
    assert "contested_by" in marked
    assert "8444" not in marked.partition("memlint review")[0]
    assert NEW in memlint("review").out


def test_an_unquoted_wikilink_is_a_citation_too(workspace, memlint):
    workspace.write(
        {
            "memory.jsonl": entity("staging", ["The staging port is 8444"]),
            "wiki/staging.md": page("Staging", "The staging port is 8443."),
            "wiki/proxy.md": page("Proxy", "It forwards everything.", evidence="[[staging]]"),
        }
    )
    assert kinds(gc(memlint)["actions"]) == ["contest", "weaken"]


@pytest.mark.parametrize(("other_kind", "done"), [("tool", ["contest"]), ("project", [])])
def test_the_only_project_of_a_graph_is_what_the_wiki_is_about(
    workspace, memlint, other_kind, done
):
    graph = entity("Acme", ["Default branch is main"], "Project") + entity("Zed", [], other_kind)
    workspace.write(
        {"memory.jsonl": graph, "wiki/b.md": page("Default branch", "Default branch is master.")}
    )
    assert kinds(gc(memlint)["actions"]) == done
