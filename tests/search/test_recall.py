import json
from unicodedata import normalize

import pytest
from hypothesis import given
from hypothesis import strategies as st

from memlint.search.recall import recall

TOKEN = "ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"


def graph(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def entity(name, *observations):
    return {"type": "entity", "name": name, "entityType": "note", "observations": observations}


def note(text, updated="2026-05-30", kind="project"):
    return f"---\ntype: {kind}\nupdated: {updated}\n---\n{text}\n"


@pytest.fixture
def hits(memlint):
    def call(*query):
        done = memlint("recall", "--output-format", "json", *query)
        assert done.status == 0, done.err
        return done.json["hits"]

    return call


@pytest.fixture
def titles(hits):
    return lambda *query: [hit["title"] for hit in hits(*query)]


def test_every_tier_is_searched(workspace, hits):
    pages = ["wiki/a.md", "notes/b.md", "~memory/c.md", "CLAUDE.md", ".claude/skills/d/SKILL.md"]
    workspace.write(dict.fromkeys(pages, "Deploys need a tag.\n"))
    workspace.write(
        {"memory.jsonl": graph(entity("e", "deployed")), "memlint.toml": 'vault.path = "notes"'}
    )
    tiers = sorted(hit["tier"] for hit in hits("deploying"))
    assert tiers == ["auto-memory", "graph", "instructions", "skills", "vault", "wiki"]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_hit_is_an_entry_and_its_best_line(workspace, hits, newline):
    page = (
        "\ufeff---\ndescription: Lessons of the shop\n---\n## Money\n\nCents.\n\n"
        "## Retries\n\nStatus: contested\nConfidence: low\n\n"
        "We retry.\n\nWe retry webhooks twice.\n"
    )
    workspace.write({"wiki.md": page.replace("\n", newline)})
    [hit] = hits("retry", "webhooks")
    assert (hit["title"], hit["line"], hit["mark"]) == ("Retries", 15, "contested")
    assert hit["excerpt"] == "We retry webhooks twice."
    assert [(hit["line"], hit["mark"]) for hit in hits("lessons")] == [(2, None)]


def test_a_long_page_is_one_hit_and_a_wrapped_sentence_is_whole(workspace, hits):
    filler = "".join(f"## Part {n}\n\nA queue. {'Other words. ' * 40}\n\n" for n in range(10))
    wrapped = "## Last\n\nFirst.\nExports go by\nthe job queue, which\nis slow.\nThen more.\n"
    workspace.write({"CLAUDE.md": filler + wrapped})
    [hit] = hits("job queue")
    assert (hit["title"], hit["line"]) == ("Last", 45)
    assert hit["excerpt"] == "Exports go by the job queue, which is slow."


def test_the_note_with_all_the_words_leads_however_old(workspace, titles):
    workspace.write(
        {
            "~memory/both.md": note("Staging uses a replica database.", "2020-01-01"),
            "~memory/one.md": note("Staging, staging, staging."),
        }
    )
    assert titles("what is the staging database?") == ["both", "one"]


def test_of_equal_notes_the_newer_leads_and_the_stale_one_is_marked(workspace, hits):
    dates = {"a": "2025-01-01", "b": "2026-05-30", "c": "2026-05-01"}
    workspace.write({f"~memory/{n}.md": note("Billing runs.", day) for n, day in dates.items()})
    marks = [(hit["title"], hit["mark"]) for hit in hits("billing")]
    assert marks == [("b", None), ("c", None), ("a", "stale")]


def test_of_equal_notes_the_one_that_is_read_leads(workspace, memlint, hits):
    workspace.write({f"~memory/{name}.md": note("Billing runs.") for name in "xyz"})
    call = {"type": "tool_use", "id": "t1", "name": "Read"}
    call |= {"input": {"file_path": str(workspace.path("~memory/y.md"))}}
    record = {"type": "assistant", "sessionId": "s", "uuid": "u", "cwd": str(workspace.root)}
    record |= {"timestamp": "2026-05-31T10:00:00Z", "message": {"content": [call]}}
    workspace.write({"~memory/../s.jsonl": graph(record)})
    memlint("audit")
    assert [(hit["title"], hit["reads"]) for hit in hits("billing")][:2] == [("y", 1), ("x", 0)]


def test_an_entity_comes_with_its_neighbours(workspace, memlint):
    links = [("api", "reads", "db"), ("web", "calls", "api"), ("web", "uses", "cdn")]
    relations = [{"type": "relation", "from": a, "relationType": r, "to": b} for a, r, b in links]
    records = entity("db"), entity("api", "Is in Go", "Rate limit is 50"), *relations
    workspace.write({"memory.jsonl": graph(*records)})
    assert memlint("recall", "rate limit").out == (
        "memory.jsonl:2  api  (graph)\n"
        "    Rate limit is 50\n"
        "    api --reads--> db\n"
        "    web --calls--> api\n"
    )


def test_the_archive_is_searched_until_an_item_is_restored(workspace, memlint, hits):
    facts = "Default branch is master", "Default branch is main"
    workspace.write({"memory.jsonl": graph(entity("repo", *facts))})
    memlint("gc", "--apply", "--no-promote")
    [hit] = hits("master")
    assert (hit["tier"], hit["title"], hit["excerpt"]) == ("archive", "repo", facts[0])
    memlint("restore", hit["archived"])
    assert [hit["tier"] for hit in hits("master")] == ["graph"]


def test_the_index_follows_the_files_and_survives_damage(workspace, titles):
    workspace.write({"wiki/a.md": "Redis.\n", "wiki/b.md": "Redis.\n"})
    assert titles("redis") == ["a", "b"]
    workspace.write({"wiki/a.md": "Valkey.\n"})
    workspace.path("wiki/b.md").unlink()
    assert titles("redis") == []
    [index] = workspace.environment.cache_dir.rglob("recall.sqlite")
    index.write_bytes(b"damaged" * 1000)
    assert titles("valkey") == ["a"]


def test_a_secret_is_neither_shown_nor_stored(workspace, memlint, titles):
    workspace.write({"wiki/a.md": f"{'word ' * 45}log in with {TOKEN} \x1b[31m\n"})
    out = memlint("recall", "log").out
    assert "log in with ****" in out
    assert "\x1b" not in out
    assert titles(TOKEN) == []
    [index] = workspace.environment.cache_dir.rglob("recall.sqlite")
    assert TOKEN[4:].lower().encode() not in index.read_bytes().lower()


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("src/app.py", ["paths"]),
        ('"job queue"', ["phrase"]),
        ("kube*", ["prefix"]),
        ("kube", ["prefix"]),
        ("cafe", ["accents"]),
        ("データベース", ["unspaced"]),
        ("NOT OR near(", ["syntax"]),
    ],
)
def test_queries_are_taken_as_typed(workspace, titles, query, found):
    pages = {
        "paths": "Start in `src/app.py`.",
        "phrase": "Use the job queue.",
        "apart": "Queue each job for the app, in src.",
        "prefix": "Runs on Kubernetes.",
        "accents": "The café is shut.",
        "unspaced": "本番のデータベースは東京にある。",
        "syntax": "It is not near.",
    }
    workspace.write({f"wiki/{name}.md": text for name, text in pages.items()})
    assert titles(query) == found


@pytest.mark.parametrize(("query", "cause"), [("?!", "no words"), ("x " * 65, "the limit is 64")])
def test_a_query_that_cannot_be_run_says_why(memlint, query, cause):
    done = memlint("recall", query)
    assert done.status == 2
    assert cause in done.err


@given(query=st.text(st.characters() | st.sampled_from('"*^:(){}-+\0\ud800 '), max_size=12))
def test_no_text_is_read_as_search_syntax(workspace, query):
    workspace.write({"wiki/a.md": "Redis.\n"})
    assert recall(workspace.memory(), f"redis {query}", 1)[0].title == "a"


@pytest.mark.parametrize("word", ["データ", "한국어"])
@pytest.mark.parametrize(("saved", "typed"), [("NFD", "NFC"), ("NFC", "NFD")])
def test_composed_and_decomposed_letters_are_the_same(workspace, titles, word, saved, typed):
    workspace.write({"wiki/a.md": normalize(saved, f"# A\n\n{word}\n")})
    assert titles(normalize(typed, word)) == ["A"]
