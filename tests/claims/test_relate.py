"""`relate`, by example and by property."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from memlint import relate
from memlint.claims import classify

PAIRS = [
    json.loads(line)
    for path in sorted(Path(__file__).parents[2].glob("benchmarks/claims/pairs/*.jsonl"))
    for line in path.read_text("utf-8").splitlines()
]
SENTENCES = sorted({pair[side] for pair in PAIRS for side in "ab"})
WORDS = sorted({word for sentence in SENTENCES for word in sentence.split()} | set("():;,`*?"))
texts = st.one_of(
    st.sampled_from(SENTENCES),
    st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join),
    st.text(),
)


@pytest.mark.parametrize(
    ("a", "b", "kind"),
    [
        ("The timeout is 60 s", "The timeout is 1 minute.", "duplicate"),
        ("**Package manager**: pnpm", "The package manager is pnpm", "duplicate"),
        ("Uses Redis and Postgres", "Uses Postgres and Redis", "duplicate"),
        ("The worker reads the jobs", "The jobs are read by the worker", "duplicate"),
        ("Never log tokens", "Do not log tokens", "duplicate"),
        (
            "Jobs must be idempotent",
            "Jobs must be idempotent because they may run twice",
            "refines",
        ),
        ("Never commit `.env`", "Never commit `.env` or `key.pem`", "refines"),
        ("Uses Redis", "Uses Redis for caching", "refines"),
        ("The timeout is 30 seconds", "The timeout is 90 seconds", "conflict"),
        ("Default branch is master", "Default branch is main", "conflict"),
        ("The timeout is 30s", "Raised the timeout from 30s to 90s", "conflict"),
        ("Signed URLs expire after 10 minutes", "Signed URLs expire after 2 hours", "conflict"),
        ("Support agents must use the VPN", "Support agents must not use the VPN", "conflict"),
        ("Supports dark mode", "Does not support dark mode", "conflict"),
        ("Type hints are optional", "Type hints are required", "conflict"),
        ("Blocked on the review", "Review passed, no longer blocked", "conflict"),
        ("The build is failing", "The build is passing", "conflict"),
        ("Prefers tabs over spaces", "Prefers spaces over tabs", "conflict"),
    ],
)
def test_proofs(a, b, kind):
    relation = relate(a, b)
    assert (relation.kind, relation.proof) == (kind, True)


@pytest.mark.parametrize(
    ("a", "b", "slot"),
    [
        ("Staging listens on port 8443", "Staging listens on port 8444", "8443 vs 8444"),
        (
            "Run the backup before the upgrade",
            "Run the upgrade before the backup",
            "backup first vs upgrade first",
        ),
        ("Tests run under Jest", "Tests run under Vitest", "Jest vs Vitest"),
        ("Errors may show the trace id", "Errors must not show the trace id", "show vs not show"),
        (
            "You may skip the changelog for small fixes",
            "Never skip the changelog, even for small fixes",
            "skip vs Never skip",
        ),
        ("Fixtures live in `test/data`", "Fixtures live in `fixtures/`", "test/data vs fixtures/"),
        ("Timeout is 30s and retries are off", "Timeout is 90s", "30s vs 90s"),
        (
            "Das Zeitlimit ist 30 Sekunden",
            "Das Zeitlimit ist 90 Sekunden",
            "30 Sekunden vs 90 Sekunden",
        ),
        ("连接池大小是 20", "连接池大小是 50", "20 vs 50"),
    ],
)
def test_conflicts_that_prove_nothing(a, b, slot):
    relation = relate(a, b)
    assert (relation.kind, str(relation.slot), relation.proof) == ("conflict", slot, False)


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("Uses Redis", "Uses Postgres"),
        (
            "Stores its logs in S3 and keeps them 7 days",
            "Stores its dumps in S3 and keeps them 30 days",
        ),
        (
            "- api/a.rs: Removed the async lock from reads",
            "- api/b.rs: Removed the async lock from reads",
        ),
        ("Uses HTTP", "Uses HTTPS"),
        ("Staging uses TLS", "Local dev does not use TLS"),
        ("The read timeout is 10 seconds", "The connect timeout is 2 seconds"),
        ("The timeout was 30 seconds", "The timeout is 90 seconds"),
        ("The SDK supports Python 3.11", "The SDK supports Python 3.12"),
        ("Uses Redis", "Does not only use Redis"),
        ("Run `git push`", "Run `git push --force`"),
        ("Edit `README.md`", "Edit `readme.md`"),
        ("Is blocking the release", "Is blocked by the release"),
        ("Orders calls billing", "Billing calls orders"),
        ("Migrated from MySQL to Postgres", "Migrated from Jenkins to GitHub Actions"),
        ("Prefers Rust over Go", "Prefers Go over Java"),
        ("Retry idempotent requests", "Never retry requests that are not idempotent"),
    ],
)
def test_compatible(a, b):
    assert relate(a, b).kind == relate(b, a).kind == "compatible"


@pytest.mark.parametrize(
    ("a", "b", "slot"),
    [
        (
            "CSV export is not supported yet",
            "CSV export shipped in the reports tab",
            "not supported vs shipped",
        ),
        ("TODO: add login throttling", "Login throttling is done", "TODO vs done"),
        ("The hiring freeze is still on", "The hiring freeze is over", "on vs over"),
        ("Dependencies are managed with Poetry", "Poetry is gone", "Poetry vs Poetry gone"),
        (
            "The DSN is read from `A_DSN`",
            "`A_DSN` was renamed to `B_URL`",
            "A_DSN vs A_DSN renamed",
        ),
        (
            "Kotlin files have a max line length of 100",
            "Kotlin lines are limited to 140 characters",
            "100 vs 140",
        ),
    ],
)
def test_an_outcome_or_an_answer_in_other_words(a, b, slot):
    relation = relate(a, b)
    assert (relation.kind, str(relation.slot), relation.proof) == ("conflict", slot, False)
    assert relate(b, a).kind == "conflict"


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("CSV export is not supported yet", "PDF export shipped in the reports tab"),
        ("CSV export is not supported yet", "CSV export shipped on Android"),
        ("TODO: add login throttling", "Signup throttling is done"),
        ("Dependencies are managed with Poetry", "Poetry was removed from the docs image"),
        ("Dependencies are managed with Poetry", "Poetry will be removed"),
        ("Supports Poetry", "Poetry is gone"),
        ("Max retries is 3 (uploads)", "Max retries is 5 (downloads)"),
        ("Raised the pool size from 5 to 10", "Raised the pool size from 10 to 20"),
        ("Tested version: 18", "Tested version: 20"),
        ("Four checks are failing", "Four checks are passing"),
        ("During the day, alerts go to Slack", "Outside the day, alerts go to PagerDuty"),
        ("Page size defaults to 20", "Page size is at most 100"),
        ("Another limit is 10 MB", "Another limit is 2 GB"),
        ("Users can enable alerts", "Users can disable alerts"),
        ("Service A calls service B", "Service B calls service A"),
    ],
)
def test_room_for_both(a, b):
    assert relate(a, b).kind == "compatible"


def test_the_subject_fills_in_what_one_side_leaves_out():
    a, b = "The mailer retries 3 times", "Retries 5 times"
    assert relate(a, b).kind == "compatible"
    assert relate(a, b, subject="mailer").kind == "conflict"


def test_an_earlier_date_supersedes_nothing():
    old, new = "2026-01-05: The timeout is 30s", "2026-03-01: The timeout is 90s"
    assert relate(old, new).proof
    assert not relate(new, old).proof


def test_no_labelled_pair_gets_a_wrong_proof():
    for pair in PAIRS:
        relation = relate(pair["a"], pair["b"], pair["subject"])
        if relation.proof:
            assert pair["label"] != "compatible" and not pair.get("keeps"), pair
            assert (relation.kind == "conflict") == (pair["label"] == "conflict"), pair


@pytest.mark.parametrize(
    ("text", "category"),
    [
        ("The timeout is 30s", "fact"),
        ("Migrated to Postgres", "fact"),
        ("Never force-push", "rule"),
        ("Fixed the parser yesterday", "event"),
        ("TODO: raise the timeout", "plan"),
        ("412 tests passing", "counter"),
        ("Architecture overview", "label"),
    ],
)
def test_classes(text, category):
    assert classify(text).category == category


@given(texts)
def test_nothing_conflicts_with_itself(text):
    assert relate(text, text).kind == "duplicate"
    assert relate(text, f" {text} ").kind != "conflict"


@given(texts, texts)
def test_a_conflict_names_its_slot_and_a_proof_is_never_compatible(a, b):
    relation = relate(a, b)
    assert (relation.kind == "conflict") == (relation.slot is not None)
    assert not (relation.proof and relation.kind == "compatible")


@pytest.mark.parametrize(
    ("old", "new"), [("41", "42"), ("`a/b.py`", "`a/c.py`"), ("v1.10", "v1.1"), ("5 GB", "5 MB")]
)
@given(st.sampled_from(SENTENCES), st.integers(0, 30))
def test_changing_a_literal_never_leaves_a_duplicate(old, new, sentence, at):
    words = sentence.split()
    a, b = (" ".join([*words[:at], literal, *words[at:]]) for literal in (old, new))
    assert relate(a, b).kind not in ("duplicate", "refines")


@pytest.mark.parametrize("limit", [" on Windows", ", but only on CI", " unless it is locked", "?"])
def test_a_limit_proves_nothing(limit):
    assert [s for s in SENTENCES if relate(s, s.rstrip(".?") + limit).proof and s[-1] != "?"] == []
