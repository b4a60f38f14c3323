import io
import shlex

import pytest

from tests.graphs import entity, gc, kinds, observations, page, snapshot

OLD, NEW = "The staging port is 8443", "The staging port is 8444"
LESSON = "Release builds need the vendored zlib because the system one lacks a symbol"
QUEUES = ["Background jobs go through Celery", "Background jobs go through Dramatiq"]


@pytest.fixture
def decisions(memlint):
    return lambda: memlint("review", "--output-format", "json").json["decisions"]


@pytest.fixture
def answer(memlint, decisions):
    """Answer the only open decision, which must then be closed."""

    def call(choice):
        (decision,) = decisions()
        done = memlint("review", decision["id"], choice, "--output-format", "json")
        assert done.status == 0, done.err
        assert decisions() == []
        return done.json | {"decision": decision}

    return call


@pytest.fixture
def contested(workspace, memlint):
    workspace.write(
        {
            "memory.jsonl": entity("staging", [NEW]),
            "wiki/index.md": "- [Staging](staging.md) — ports\n- other\n",
            "wiki/staging.md": page("Staging", f"{OLD}. Backups run every night."),
        }
    )
    gc(memlint)


@pytest.mark.parametrize(
    ("choice", "said", "validated", "left"),
    [
        ("keep", OLD, "2026-05-01", []),
        ("revalidate", OLD, "2026-06-01", []),
        ("replace", NEW, "2026-05-01", [NEW]),
        ("not-a-conflict", OLD, "2026-05-01", [NEW]),
    ],
)
def test_settling_a_contest(workspace, memlint, contested, answer, choice, said, validated, left):
    before = snapshot(workspace.root)
    sides = answer(choice)["decision"]["sides"]
    assert [side["text"] for side in sides] == [f"{OLD}.", NEW]
    settled = page("Staging", f"{said}. Backups run every night.", last_validated=validated)
    assert workspace.path("wiki/staging.md").read_text() == settled
    assert observations(workspace.path("memory.jsonl")) == {"staging": left}
    memlint("undo")
    assert snapshot(workspace.root) == before


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("The **staging** port is `8443`.", "The **staging** port is `8444`."),
        (f"{OLD} because the proxy wants it.", f"{NEW}."),
        (f"**Observation:** {OLD} because of TLS", f"**Observation:** {NEW}"),
    ],
)
def test_replace_keeps_the_form_and_no_stale_reason(workspace, answer, before, after):
    graph = entity("staging", [NEW])
    workspace.write({"memory.jsonl": graph, "wiki/staging.md": page("Staging", before)})
    answer("replace")
    assert workspace.path("wiki/staging.md").read_text() == page("Staging", after)


def test_an_archived_entry_comes_back_with_its_pointer(workspace, memlint, contested, answer):
    before = snapshot(workspace.path("wiki"))
    run = answer("archive")["run"]
    assert snapshot(workspace.path("wiki")) == {"index.md": b"- other\n"}
    memlint("restore", f"{run}.1")
    assert workspace.path("wiki/staging.md").read_bytes() == before["staging.md"]
    assert "(staging.md) — ports" in workspace.path("wiki/index.md").read_text()


def test_a_contest_whose_observation_is_gone_can_still_be_settled(workspace, contested, answer):
    workspace.path("memory.jsonl").unlink()
    assert NEW in answer("keep")["decision"]["summary"]
    assert "confidence: high\n" in workspace.path("wiki/staging.md").read_text()


def test_what_rested_on_an_archived_entry_comes_up_next(workspace, memlint, decisions, answer):
    proxy = page("Proxy", "Forwards.", evidence="wiki/staging.md")
    wiki = {"wiki/staging.md": page("Staging", f"{OLD}."), "wiki/proxy.md": proxy}
    workspace.write(wiki | {"memory.jsonl": entity("staging", [NEW])})
    gc(memlint)
    memlint("review", decisions()[0]["id"], "archive")
    assert answer("keep")["decision"]["kind"] == "weakened"
    assert workspace.path("wiki/proxy.md").read_text() == proxy


def test_replacing_a_promoted_claim_mends_its_title(workspace, memlint, decisions):
    workspace.write({"wiki/index.md": ""})
    for session in "ab":
        memlint("observe", "staging", OLD, "--session", session)
    gc(memlint)
    memlint("observe", "staging", NEW)
    assert kinds(gc(memlint)["actions"]) == ["contest", "superseded"]
    memlint("review", decisions()[0]["id"], "replace")
    index, entry = (text.decode() for _, text in sorted(snapshot(workspace.path("wiki")).items()))
    assert (f"[staging: {NEW}]" in index, "8443" in entry) == (True, False)


@pytest.mark.parametrize(
    ("choice", "left"), [("keep", QUEUES[:1]), ("replace", QUEUES[1:]), ("not-a-conflict", QUEUES)]
)
def test_a_likely_conflict_within_an_entity(workspace, memlint, answer, choice, left):
    workspace.write({"memory.jsonl": entity("worker", QUEUES)})
    answer(choice)
    assert observations(workspace.path("memory.jsonl")) == {"worker": left}
    assert (gc(memlint)["suggestions"], workspace.check(select=["CLM", "GRA"])) == ([], [])


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (f"- Use tabs.\n- {OLD}.\n", "- Use tabs.\n"),
        (f"Use tabs. {OLD}. Be brief.\n", "Use tabs. Be brief.\n"),
    ],
)
def test_a_conflict_between_two_files_costs_one_sentence(workspace, answer, before, after):
    workspace.write({"CLAUDE.md": before, "wiki/staging.md": page("Staging", f"{NEW}.")})
    answer("replace")
    assert workspace.path("CLAUDE.md").read_text() == after


def test_an_answer_is_remembered_until_it_is_reopened(workspace, memlint, decisions, answer):
    workspace.write({"wiki/a.md": page("A", "Text here.", last_validated="2025-01-01")})
    decision = answer("keep")["decision"]
    assert decision["kind"] == "expired"
    memlint("review", decision["id"], "--reopen")
    assert decisions() == [decision]


def test_a_provisional_entry_is_confirmed_or_gone_for_good(workspace, memlint, answer):
    workspace.write({"wiki/index.md": "", "memory.jsonl": entity("build", [LESSON])})
    gc(memlint)
    assert answer("archive")["decision"]["kind"] == "provisional"
    assert (snapshot(workspace.path("wiki")), gc(memlint)["actions"]) == ({"index.md": b""}, [])


@pytest.mark.parametrize(("choice", "pages"), [("promote", 2), ("keep", 1)])
def test_a_private_lesson_is_promoted_on_request(workspace, memlint, decisions, choice, pages):
    workspace.commit({"wiki/index.md": "", ".gitignore": "*.jsonl\n"})
    workspace.write({"memory.jsonl": entity("build", [LESSON])})
    memlint("review", decisions()[0]["id"], choice)
    assert gc(memlint, "--wiki", "wiki")["actions"] == []
    assert len(snapshot(workspace.path("wiki"))) == pages


def test_the_walk_asks_until_it_understands(workspace, memlint, contested, monkeypatch, decisions):
    workspace.write({"wiki/a.md": page("A", "Text here.", last_validated="2025-01-01")})
    monkeypatch.setattr("sys.stdin", io.StringIO("re\nrep\n\n"))
    done = memlint("review", "--walk")
    assert (OLD in done.out, NEW in done.out, "1 open decision left" in done.out) == (True,) * 3
    assert kinds(decisions()) == ["expired"]


def test_a_wrong_answer_or_a_preview_changes_nothing(workspace, memlint, contested, decisions):
    before, (decision,) = snapshot(workspace.root), decisions()
    assert "no open decision" in memlint("review", "0000", "keep").err
    assert "did you mean `keep`" in memlint("review", decision["id"], "kep").err
    assert "takes keep, replace" in memlint("review", decision["id"], "promote").err
    assert memlint("review", decision["id"], "not-a-conflict", "--diff").status == 0
    assert (snapshot(workspace.root), decisions()) == (before, [decision])


def test_secrets_are_masked_and_never_copied(workspace, memlint, decisions):
    token = "ghp_" + "a1B2c3D4e5F6" * 3
    graph = entity("staging", [f"{NEW} because {token} says so"])
    workspace.write({"memory.jsonl": graph, "wiki/staging.md": page("Staging", f"{OLD}.")})
    shown = [memlint("gc", "--apply").out, memlint("review").out, str(decisions())]
    assert "holds a secret" in memlint("review", decisions()[0]["id"], "replace").err
    assert token not in "".join([*shown, workspace.path("wiki/staging.md").read_text()])


def test_the_command_that_gc_offers_works_for_a_named_graph_and_wiki(workspace, memlint):
    workspace.write(
        {"my notes.jsonl": entity("staging", [NEW]), "kb/staging.md": page("Staging", f"{OLD}.")}
    )
    (suggestion,) = gc(memlint, "my notes.jsonl", "--wiki", "kb")["suggestions"]
    _, *arguments = shlex.split(suggestion["reason"].split("`")[-2])
    assert memlint(*arguments, "replace").status == 0
    assert workspace.path("kb/staging.md").read_text() == page("Staging", f"{NEW}.")
