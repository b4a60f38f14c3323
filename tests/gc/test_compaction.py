import json

import pytest

from tests.graphs import entity, gc, kinds, observations, page, records, relation, snapshot


@pytest.fixture
def collected(workspace, memlint):
    """What is left of one entity's observations."""

    def collect(*texts):
        workspace.write({"memory.jsonl": entity("api", list(texts))})
        gc(memlint)
        assert gc(memlint)["actions"] == []
        return observations(workspace.path("memory.jsonl"))["api"]

    return collect


def test_g24_settling_a_conflict_keeps_what_is_true(workspace, memlint):
    old, new = "Default branch is master", "Default branch is main"
    graph = entity("repo", [old, "Uses Redis", "Uses Postgres", "Uses Redis", new])
    workspace.write({"memory.jsonl": graph})
    report = gc(memlint)
    left = observations(workspace.path("memory.jsonl"))["repo"]
    assert left == ["Uses Postgres", "Uses Redis", new]
    assert kinds(report["actions"]) == ["superseded", "duplicate"]
    assert f'superseded by the later "{new}"' in memlint("log").out
    assert memlint("undo").status == 0
    assert workspace.path("memory.jsonl").read_text() == graph


def test_g23_extras_stay_and_none_are_added(workspace, memlint):
    checkpoint = '{"type":"checkpoint","n":3}'
    workspace.write({"memory.jsonl": entity("a", ["x", "x"], owner="ops") + checkpoint})
    gc(memlint)
    assert (
        workspace.path("memory.jsonl").read_text() == entity("a", ["x"], owner="ops") + checkpoint
    )


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (["Timeout: 80s", "Timeout: 81s", "Timeout: 80s"], ["Timeout: 80s"]),
        (["Timeout: 80s", "Timeout: 81s", "Timeout: 82s"], ["Timeout: 82s"]),
        (["Uses Redis", "Uses Redis and Kafka"], ["Uses Redis and Kafka"]),
        (
            ["Blocked on DBA approval", "No longer blocked on DBA approval"],
            ["No longer blocked on DBA approval"],
        ),
        (["2026-03-01: Port is 81", "2026-01-01: Port is 80"], ["2026-03-01: Port is 81"]),
        (
            ["2026-03-01T15:00 Port is 81", "2026-03-01T09:00 Port is 80"],
            ["2026-03-01T15:00 Port is 81"],
        ),
    ],
)
def test_a_proof_removes(collected, before, after):
    assert collected(*before) == after


@pytest.mark.parametrize(
    "texts",
    [
        ["Uses Redis and Kafka", "Uses Redis"],
        ["Run the backup before the upgrade", "Run the upgrade before the backup"],
        ["Staging uses TLS", "Local dev does not use TLS"],
        ["Option A:", "Timeout: 30s", "Option B:", "Timeout: 90s"],
        ["Option A:", "Timeout: 30s", "Option B:", "Timeout: 30s"],
        ["Pros:", "Fast", "Cons:", "Large", "Pros:", "Simple"],
        ["Host: alpha", "Timeout: 80s", "Host: beta", "Timeout: 81s"],
        ["Host: a", "Owner: x", "Timeout: 30s", "Host: b", "Owner: x", "Note: y", "Timeout: 90s"],
        ["Bug 1: login loops", "Status: open", "Bug 2: slow search", "Status: open"],
        ["=== Staging ===", "Uses TLS", "Timeout: 80s", "=== Production ===", "Timeout: 5s"],
        ["2026-03-01T15:00 Port is 81", "2026-03-01 Port is 80"],
    ],
)
def test_without_a_proof_everything_stays(collected, texts):
    assert collected(*texts) == texts


def test_dates_that_disagree_with_the_list_never_empty_it(collected):
    assert "Port is 82" in collected(
        "2026-03-01: Port is 81", "Port is 82", "2026-01-01: Port is 80"
    )


@pytest.mark.parametrize(
    "stamps", [(1780000000, 1770000000000), ("2026-05-02", "2026-05-01T23:00Z")]
)
def test_timestamps_outrank_list_order(collected, stamps):
    new, old = (
        {"content": f"Timeout: {n}s", "timestamp": t} for n, t in zip((81, 80), stamps, strict=True)
    )
    assert collected(new, old) == [new]


def test_two_entities_may_say_the_same(workspace, memlint):
    workspace.write(
        {"memory.jsonl": entity("a", ["Timeout: 80s"]) + entity("b", ["Timeout: 80s", "x"])}
    )
    assert gc(memlint)["actions"] == []


def test_what_is_only_likely_is_suggested(workspace, memlint):
    texts = ["Background jobs go through Celery", "Background jobs go through Dramatiq"]
    workspace.write({"memory.jsonl": entity("worker", texts)})
    report = gc(memlint)
    assert report["actions"] == []
    assert [(s["kind"], s["text"]) for s in report["suggestions"]] == [("superseded", texts[0])]


def test_repeated_records_merge(workspace, memlint):
    graph = entity("a", ["x", "y"]) + relation("a", "a") * 2 + entity("a", ["y", "z"])
    workspace.write({"memory.jsonl": graph})
    assert kinds(gc(memlint)["actions"]) == ["merge", "duplicate"]
    merged = entity("a", ["x", "y", "z"]) + relation("a", "a")
    assert workspace.path("memory.jsonl").read_text() == merged
    memlint("undo")
    assert workspace.path("memory.jsonl").read_text() == graph


@pytest.mark.parametrize("second", [entity("a", ["Timeout: 81s"]), entity("a", ["x"], "service")])
def test_records_that_disagree_are_not_merged(workspace, memlint, second):
    workspace.write({"memory.jsonl": entity("a", ["Timeout: 80s"]) + second})
    report = gc(memlint)
    assert (report["actions"], kinds(report["suggestions"])) == ([], ["merge"])


A = {"name": "café", "entityType": "n", "observations": ["é\u2028x", "y"]}
REPEATED = A | {"observations": ["é\u2028x", "é\u2028x", "y"]}
LAYOUTS = {
    "server": lambda e: json.dumps({"type": "entity"} | e, ensure_ascii=False, separators=",:"),
    "escaped, with spaces": lambda e: json.dumps({"type": "entity"} | e) + "\n",
    "no type, timestamps": lambda e: json.dumps(e | {"createdAt": 1768354862}) + "\n",
    "BOM, CRLF, blank lines": lambda e: f"\ufeff\r\n{json.dumps(e)}\r\n\r\n",
    "marker and foreign line": lambda e: f'{{"type":"_aim"}}\n{json.dumps(e)}\n{{"text":"hi"}}',
    "one document": lambda e: json.dumps({"entities": [e], "relations": []}, indent=2),
    "one array": lambda e: json.dumps([e]),
}


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_only_the_repeat_changes_and_undo_is_exact(workspace, memlint, layout):
    path = workspace.path("memory.json")
    path.write_bytes(layout(REPEATED).encode())
    gc(memlint)
    assert path.read_bytes() == layout(A).encode()
    memlint("undo")
    assert path.read_bytes() == layout(REPEATED).encode()


def test_half_a_surrogate_pair_is_a_text_like_any_other(workspace, memlint):
    line = '{"type":"entity","name":"\\ud83d","entityType":"n","observations":["a\\ud83d"%s]}'
    workspace.write({"memory.jsonl": line % ',"a\\ud83d"', "wiki/a.md": "Port is 80.\n"})
    gc(memlint)
    assert workspace.path("memory.jsonl").read_text() == line % ""


def test_a_dry_run_prints_the_plan_and_records_nothing(workspace, memlint):
    workspace.write({"memory.jsonl": entity("a", ["x", "x"])})
    before = snapshot(workspace.root)
    planned = memlint("gc", "--output-format", "json").json
    assert snapshot(workspace.root) == before
    assert not workspace.environment.state_dir.exists()
    assert (planned["applied"], planned["actions"]) == (False, gc(memlint)["actions"])


def test_a_damaged_graph_is_refused_and_the_others_are_collected(workspace, memlint):
    damaged = entity("a", ["x", "x"]) + '{"type":"ent'
    workspace.write({"memory.jsonl": damaged, ".mcp/memory.jsonl": entity("b", ["y", "y"])})
    done = memlint("gc", "--apply")
    assert done.status == 2
    assert "memory.jsonl: line 2" in done.err
    assert workspace.path("memory.jsonl").read_text() == damaged
    assert observations(workspace.path(".mcp/memory.jsonl")) == {"b": ["y"]}


def test_no_graph_is_said(memlint):
    assert "found no session graph" in memlint("gc").err


def test_a_restored_observation_returns_to_its_place_and_stays(workspace, memlint):
    texts = ["first", "Timeout: 80s", "Timeout: 81s"]
    workspace.write({"memory.jsonl": entity("api", texts)})
    assert memlint("restore", f"{gc(memlint)['run']}.1").status == 0
    assert gc(memlint)["actions"] == []
    assert workspace.check(select=["GRA"]) == []
    assert observations(workspace.path("memory.jsonl")) == {"api": texts}


def test_restore_brings_back_a_deleted_entity_too(workspace, memlint):
    workspace.write(
        {"memory.jsonl": entity("api", ["x", "Timeout: 80s", "Timeout: 81s"], owner="ops")}
    )
    run = gc(memlint)["run"]
    workspace.write({"memory.jsonl": entity("other", []).strip()})
    memlint("restore", f"{run}.1")
    restored = records(workspace.path("memory.jsonl"))[1]
    assert restored == json.loads(entity("api", ["Timeout: 80s"], owner="ops"))


def test_g20_the_fragment_is_kept_and_never_goes_back_into_the_graph(workspace, memlint):
    fragment = '{"type":"entity","name":"d","entityType":"note","observations":["cut sho'
    glued = entity("a", ["x"]).strip() + entity("b", ["y"])
    workspace.write({"memory.json": glued + entity("c", ["z"]) + fragment})
    assert memlint("check", "--fix").status == 0
    repaired = entity("a", ["x"]) + entity("b", ["y"]) + entity("c", ["z"])
    actions = memlint("log", "--output-format", "json").json["runs"][0]["actions"]
    memlint("restore", next(action["id"] for action in actions if action["archived"]))
    assert snapshot(workspace.root) == {
        "memory.json": repaired.encode(),
        "memory-fragment.txt": fragment.encode(),
    }


@pytest.mark.parametrize(
    "texts",
    [
        ["Uses Postgres", "Version is 16", "Uses Redis", "Version is 7"],
        ["Staging environment", "Port is 3000", "Production environment", "Port is 8080"],
        ["Port is 3000", "Metrics sidecar", "Port is 9090"],
        ["Postgres is the store", "Timeout is 30s", "Redis holds sessions", "Timeout is 2s"],
        ["Found a race in the uploader", "It is fixed", "The parser leaks", "It is not fixed"],
        ["Added /login", "Rate limit is 5 per minute", "Added /find", "Rate limit is 9 per minute"],
        [
            *("Service A handles billing", "Timeout is 30s", "Max retries is 3"),
            *("Service B handles email", "Timeout is 90s", "Max retries is 5"),
        ],
    ],
)
def test_a_line_that_may_bring_in_another_subject_keeps_both_values(collected, texts):
    assert collected(*texts) == texts


@pytest.mark.parametrize(
    "texts",
    [
        ["Timeout is 30s", "Written in Go", "Uses Redis", "Timeout is 90s"],
        ["Uses Redis", "Default branch is master", "Uses Kafka", "Default branch is main"],
        ["Uses Redis", "Timeout is 30s", "Uses Kafka", "Timeout is now 90s"],
    ],
)
def test_other_lines_do_not_hold_back_an_update(collected, texts):
    left = collected(*texts)
    assert (len(left), left[-1]) == (3, texts[-1])


def test_a_long_series_is_judged_as_its_single_steps_are(collected):
    assert collected(*(f"The timeout is {n}s" for n in range(1, 200))) == ["The timeout is 199s"]
    ports = [f"Listens on port {n}" for n in range(8000, 8200)]
    assert collected(*ports) == ports


@pytest.mark.parametrize("half_a_pair", ["", "\ud83d"])
def test_work_shared_among_cores_gives_the_same_plan(workspace, memlint, monkeypatch, half_a_pair):
    texts = ["Timeout is 30s", "Timeout is 90s", f"Owns a cat{half_a_pair}", "Cache TTL is 60s"]
    lines = [json.loads(entity(name, texts)) for name in ("cache", "api", "db")]
    graph = "".join(f"{json.dumps(line)}\n" for line in lines)
    plans = []
    for least, end in ((10**6, ""), (1, "\n")):  # the line end is there to miss the cache
        monkeypatch.setattr("memlint.memory.spreading._WORTH_FORKING", least)
        workspace.write({"memory.jsonl": graph + end, "wiki/cache.md": page("Cache", texts[-1])})
        plans.append(memlint("gc", "--output-format", "json").json["actions"])
    assert plans[0] == plans[1]
    assert set(kinds(plans[0])) == {"superseded", "covered"}


@pytest.mark.parametrize(
    "text", ['{"name": "app", "version": "1.0.0"}', '{"id": "1", "labels": ["Bug"]}\n{"id": "2"}']
)
def test_json_of_another_kind_does_not_pass_for_an_empty_graph(workspace, memlint, text):
    workspace.write({"other.json": text})
    done = memlint("gc", "other.json")
    assert (done.status, "JSON of another kind" in done.err) == (2, True)
