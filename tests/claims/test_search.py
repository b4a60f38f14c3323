"""Statements, candidates, and the questions that others ask of memory."""

import json

import pytest

from memlint.claims import (
    already_held,
    candidate_pairs,
    related_pairs,
    related_to,
    statements,
)


def graph(name, *observations):
    return json.dumps(
        {"type": "entity", "name": name, "entityType": "x", "observations": observations}
    )


def test_statements_keep_their_place_subject_and_date(workspace):
    page = (
        "---\nlast_validated: 2026-05-01\n---\n# Café\n\n## Limits\n\n"
        "Uploads stop at 5 MB, e.g. Videos. But not on CI. Ask `a. B` first.\n"
    )
    workspace.write({"wiki/a.md": page})
    (document,) = workspace.memory().documents
    found = statements(document)
    assert [document[statement] for statement in found] == [
        "Uploads stop at 5 MB, e.g. Videos. But not on CI.",
        "Ask `a. B` first.",
    ]
    assert {(s.context, str(s.date)) for s in found} == {(("Café", "Limits"), "2026-05-01")}


def test_a_file_as_windows_saves_it_says_the_same(workspace):
    wrapped = (
        "- The upload timeout of the media gateway in front of the archive\n  is 90 seconds.\n"
    )
    workspace.write(
        {
            "CLAUDE.md": "The upload timeout of the media gateway in front of the archive "
            "is 30\xa0seconds.",
            "wiki/a.md": b"\xef\xbb\xbf" + wrapped.replace("\n", "\r\n").encode(),
        }
    )
    assert [finding.name for finding in workspace.check(select=["CLM"])] == ["contradiction"]


def test_g08_a_symlink_is_no_copy(workspace):
    rule = "Run make lint before every commit.\n"
    workspace.write({"CLAUDE.md": f"# Rules\n\n{rule}", "~memory/lint.md": rule})
    workspace.path("AGENTS.md").symlink_to("CLAUDE.md")
    (finding,) = workspace.check(select=["CLM"])
    assert finding.path == workspace.path("~memory/lint.md")
    assert [(r.path, r.line) for r in finding.related] == [(workspace.path("CLAUDE.md"), 3)]


def test_two_projects_do_not_conflict(workspace, memlint):
    for name, seconds in (("a", 30), ("b", 90)):
        workspace.write({f"~/.claude/projects/-{name}/memory/1.md": f"The timeout is {seconds}s."})
    report = memlint("check", "--all-projects", "--select", "CLM", "--output-format", "json").json
    assert (report["scanned"], report["findings"]) == ({"note": 2}, [])


@pytest.mark.parametrize("start", ["ghp_" + "k7Q" * 8, "Zq8"])
def test_a_secret_is_masked_on_both_sides(workspace, memlint, start):
    old, new = start + "x9Wm4Rt7Lp2V", start + "b5Nc8Hd3Jf6K"
    workspace.write(
        {
            "wiki/a.md": f"Deploy token: `{old}`, read by the release job at start.",
            "wiki/b.md": f"Deploy token: `{new}`, read by the release job at start.",
        }
    )
    shown = memlint("check", "--select", "CLM").out
    assert "contradiction" in shown
    assert old[-8:] not in shown and new[-8:] not in shown


def test_candidates_grow_with_the_texts_and_not_with_their_square():
    texts = [f"The queue size is {number}" for number in range(3000)] + ["Unrelated words here"]
    assert candidate_pairs(texts) == [(at, at + 1) for at in range(2999)]


def test_an_id_survives_other_edits_and_a_dismissed_pair_is_left_out(workspace):
    workspace.write({"wiki/a.md": "The timeout is 30s.", "wiki/b.md": "The timeout is 90s."})
    (before,) = related_pairs(workspace.memory())
    workspace.write({"wiki/a.md": "Keep commits small.\n\nThe timeout is 30s."})
    assert [pair.id for pair in related_pairs(workspace.memory())] == [before.id]
    memory = workspace.memory()
    memory.dismissed = frozenset({before.id})
    assert related_pairs(memory) == []


def test_an_edit_is_seen_through_the_cache(workspace):
    workspace.write({"wiki/a.md": "The timeout is 30s.", "wiki/b.md": "The timeout is 90s."})
    assert [f.name for f in workspace.check(select=["CLM"])] == ["contradiction"]
    workspace.write({"wiki/b.md": "The timeout is 30s."})
    assert [f.name for f in workspace.check(select=["CLM"])] == ["duplicate"]
    assert workspace.check("wiki/a.md", select=["CLM"])[0].path.name == "a.md"


def test_a_proof_needs_the_same_subject(workspace):
    fact = "Access tokens expire after 15 minutes"
    workspace.write({"wiki/gateway.md": fact})
    proofs = {}
    for entity in ("gateway", "partner-portal"):
        workspace.write({"memory.jsonl": graph(entity, fact)})
        (pair,) = related_pairs(workspace.memory())
        proofs[entity] = pair.verdict.relation.proof
    assert proofs == {"gateway": True, "partner-portal": False}


def test_half_a_surrogate_pair_breaks_nothing(workspace):
    workspace.write(
        {
            "memory.jsonl": graph(
                "api\ud83d", "Listens on port 80 \ud83d", "Listens on port 81 \ud83d"
            )
        }
    )
    assert [finding.name for finding in workspace.check(select=["CLM"])] == ["contradiction"]


def test_a_new_text_is_held_only_if_each_sentence_is(workspace):
    workspace.write(
        {"CLAUDE.md": "- Money is stored as integer cents.\n- Never force-push to main."}
    )
    held = "Money is stored as integer cents. Do not force-push to main."
    partly = "Money is stored as integer cents. Refunds round down."
    found = related_to(workspace.memory(), [(held, None), (partly, None)])
    assert [len(matches) for matches in found] == [2, 1]
    assert already_held(held, found[0])
    assert not already_held(partly, found[1])
