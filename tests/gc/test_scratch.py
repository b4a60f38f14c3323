import pytest

from tests.graphs import entity, gc, kinds, observations

CONFIG = '[gc]\nscratch-types = ["Task"]\n'


def test_marked_scratch_goes_after_its_ttl(workspace, memlint):
    memlint("observe", "task", "Half way through the parser", "--scratch")
    memlint("observe", "task", "Owner is the platform team")
    workspace.today = "2026-06-15"
    assert gc(memlint)["actions"] == []
    workspace.today = "2026-06-16"
    assert kinds(gc(memlint)["actions"]) == ["scratch"]
    assert observations(workspace.path("memory.jsonl")) == {"task": ["Owner is the platform team"]}


def test_age_counts_from_the_first_run_that_applied(workspace, memlint):
    workspace.write(
        {"memlint.toml": CONFIG, "memory.jsonl": entity("t", ["2020-01-01: x"], "task")}
    )
    memlint("gc")
    workspace.today = "2026-07-01"
    assert gc(memlint)["actions"] == []
    workspace.today = "2026-07-16"
    assert kinds(gc(memlint)["actions"]) == ["scratch"]
    assert observations(workspace.path("memory.jsonl")) == {"t": []}


def test_decisions_and_open_blockers_stay(workspace, memlint):
    warm = ["Decided to keep the old parser", "Blocked on the security review"]
    workspace.write({"memlint.toml": CONFIG, "memory.jsonl": entity("t", [*warm, "x"], "task")})
    gc(memlint)
    workspace.today = "2027-06-01"
    gc(memlint)
    assert observations(workspace.path("memory.jsonl")) == {"t": warm}


def test_what_only_looks_like_scratch_is_suggested_once_it_is_old(workspace, memlint):
    progress = ["12 of 40 files migrated", "Step 3 done"]
    workspace.write({"memory.jsonl": entity("t", [*progress, "Needs 2 of the 3 keys to sign"])})
    assert gc(memlint)["suggestions"] == []
    workspace.today = "2026-07-01"
    report = gc(memlint)
    assert (report["actions"], [s["text"] for s in report["suggestions"]]) == ([], progress)


@pytest.mark.parametrize("scratch", ["Uses Redis", "Uses Redis and Kafka"])
def test_scratch_never_takes_a_lasting_observation_with_it(workspace, memlint, scratch):
    workspace.write({"memory.jsonl": entity("api", ["Uses Redis"])})
    memlint("observe", "api", scratch, "--scratch")
    gc(memlint)
    workspace.today = "2026-07-01"
    gc(memlint)
    assert observations(workspace.path("memory.jsonl")) == {"api": ["Uses Redis"]}


def test_a_repository_cannot_mark_the_users_graph_as_scratch(workspace, memlint):
    workspace.write({"memlint.toml": CONFIG, "~/.claude/memory.jsonl": entity("t", ["x"], "task")})
    gc(memlint)
    workspace.today = "2027-06-01"
    assert gc(memlint)["actions"] == []
