import json

import pytest

from tests.graphs import entity, gc, observations, relation, snapshot


def test_it_starts_a_graph_and_adds_to_it(workspace, memlint):
    memlint("observe", "api", 'Says "hi"\n语', "--type", "service")
    memlint("observe", "api", "Second")
    memlint("observe", "db", "Third")
    for _ in range(2):
        assert memlint("observe", "api", "db", "--relation", "reads").status == 0
    api = entity("api", ['Says "hi"\n语', "Second"], "service")
    expected = api + entity("db", ["Third"]) + relation("api", "db", "reads")
    assert workspace.path("memory.jsonl").read_text() == expected


def test_it_follows_the_graph_that_is_there(workspace, memlint):
    old = '{"name":"a","entityType":"n","observations":[]}'
    workspace.write({".mcp/memory.json": old})
    memlint("observe", "b", "x")
    new = '{"name":"b","entityType":"note","observations":["x"]}'
    assert snapshot(workspace.root) == {".mcp/memory.json": f"{old}\n{new}\n".encode()}


def test_one_document_stays_one_document(workspace, memlint):
    workspace.write({"g.json": '{"entities": [], "relations": []}'})
    memlint("observe", "a", "x", "--graph", "g.json")
    memlint("observe", "a", "a", "--graph", "g.json", "--relation", "calls")
    assert json.loads(workspace.path("g.json").read_text()) == {
        "entities": [{"name": "a", "entityType": "note", "observations": ["x"]}],
        "relations": [{"from": "a", "to": "a", "relationType": "calls"}],
    }


def test_a_value_that_returns_is_the_newest(workspace, memlint):
    for seconds in (30, 90, 30, 30):
        memlint("observe", "api", f"Timeout: {seconds}s")
    gc(memlint)
    assert observations(workspace.path("memory.jsonl")) == {"api": ["Timeout: 30s"]}


def test_saying_it_in_two_sessions_is_a_recurrence(workspace, memlint):
    for session in ("one", "two"):
        memlint("observe", "billing", "Invoices are numbered per tenant", "--session", session)
    (action,) = gc(memlint, "--wiki", "wiki")["actions"]
    assert action["reason"] == "written in 2 separate sessions"


@pytest.mark.parametrize(
    ("files", "arguments", "cause"),
    [
        ({}, ["a", " "], "cannot be empty"),
        ({}, ["a", "Token ghp_" + "a1B2c3D4e5F6" * 3], "will not store a secret"),
        ({}, ["a", "x", "--graph", "notes.md"], "is not a graph"),
        ({"p.json": '{"private": true}'}, ["a", "x", "--graph", "p.json"], "is not a graph"),
        ({"memory.jsonl": "{"}, ["a", "x"], "line 1"),
        ({"memory.jsonl": b"\xff"}, ["a", "x"], "not UTF-8"),
        ({"memory.jsonl": entity("a", "x")}, ["a", "y"], "not a list"),
        ({"memory.jsonl": entity("db", [])}, ["db", "dbs", "--relation", "is"], "mean `db`"),
        ({"memory.jsonl": "", ".mcp/memory.json": ""}, ["a", "x"], "more than one graph"),
    ],
)
def test_refusals_change_nothing(workspace, memlint, files, arguments, cause):
    workspace.write(files)
    before = snapshot(workspace.root)
    done = memlint("observe", *arguments)
    assert (done.status, cause in done.err, snapshot(workspace.root)) == (2, True, before)
