import os
import sys
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from playwright.sync_api import sync_playwright

from tests.real_parts import program

SECRET = "ghp_" + "a1B2c3D4e5F6" * 3
MARKUP = "<img src=x onerror=alert(1)> [x](y) *z* | _w_ {{7}}"
GUARD = '[[guards]]\nname = "no-stash"\nreason = "It is shared."\ncommand = "git stash"\n'
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs any character in a file name")


@pytest.fixture
def used(store, session):
    first = session().read(store / "a.md")
    for _ in range(10):
        first.read(store / "b.md")
    session("s2", day="2026-05-25").read(store / "c.md").edit(store / "MEMORY.md")
    return first


@pytest.mark.parametrize("output_format", ["text", "markdown"])
def test_both_figures_and_the_evidence_are_stated(output_format, used, write, memlint):
    write({"~memory/d.md": "Old.\n"})
    text = memlint("audit", "--output-format", output_format).out
    assert "Of 4 notes, 1 never opened at all, and 2 never opened by a working session." in text
    assert "2 sessions over 5 days (2026-05-20 to 2026-05-25), 1 of them upkeep." in text
    assert "little evidence" in text


def test_a_long_table_is_cut_unless_all_is_asked_for(used, write, memlint):
    write({f"~memory/cold-{number}.md": "Old.\n" for number in range(30)})
    assert "and 10 more never-read" in memlint("audit").out
    assert memlint("audit", "--all").out.count(" cold-") >= 30


def test_explain_gives_the_transcript_and_line_of_each_event(used, store, audit, memlint):
    (event,) = audit("--explain", store / "a.md")["files"][0]["events"]
    line = Path(event["transcript"]).read_text().splitlines()[event["line"] - 1]
    assert '"Read"' in line and "a.md" in line
    used.path.unlink()
    assert "s1.jsonl:2 (since deleted)" in memlint("audit", "--explain", "a").out
    assert "read    upkeep" in memlint("audit", "--explain", "c.md").out


def test_guards_are_replayed(used, write, audit, memlint):
    write({"memlint.toml": GUARD})
    used.run("git stash 2>/dev/null").run("git commit -m 'no git stash'")
    (guard,) = audit()["guards"]
    assert (guard["name"], guard["fired"], guard["judged"]) == ("no-stash", 1, 3)
    for output_format in ("text", "markdown", "html"):
        text = memlint("audit", "--output-format", output_format).out
        assert "no-stash would have refused 1 of 3 actions, in 1 session" in text


def replayed(report):
    return [(guard["fired"], guard["judged"]) for guard in report["guards"]]


def test_a_replay_takes_each_action_of_this_project_once(store, session, write, audit):
    write({"memlint.toml": GUARD})
    first = session().run("git stash").edit("src/a.py")
    session("s2", day="2026-05-25").append(first.path.read_text()).run("ls")
    session("s3", cwd="/another/project").run("git stash")
    assert replayed(audit()) == replayed(audit()) == [(1, 3)]
    assert replayed(audit("--since", "2026-05-23")) == [(0, 1)]


def test_a_replay_rereads_only_what_changed_and_keeps_no_command(
    store, session, write, audit, memlint, workspace
):
    write({"memlint.toml": GUARD})
    old, live = session().run("git stish"), session("s2").run("git stash -m private")
    assert replayed(audit()) == [(1, 2)]
    status = old.path.stat()
    old.path.write_text(old.path.read_text().replace("stish", "stash"))
    os.utime(old.path, ns=(status.st_atime_ns, status.st_mtime_ns))
    live.run("git stash pop")
    assert replayed(audit()) == [(2, 3)]
    assert "git stash -m private" in memlint("audit").out
    kept = [path for path in workspace.environment.cache_dir.rglob("*") if path.is_file()]
    assert kept and not any(b"private" in path.read_bytes() for path in kept)
    write({"memlint.toml": GUARD.replace("git stash", "git")})
    assert replayed(audit()) == [(3, 3)]


@pytest.mark.parametrize(
    ("since", "sessions"),
    [("2026-05-25T11:00Z", 1), ("2026-05-25T13:00Z", 0), ("240h", 1), ("2 weeks ago", 2)],
)
def test_since_takes_a_time_of_day_and_hours(since, sessions, used, audit):
    assert audit("--since", since)["window"]["sessions"] == sessions


def test_an_empty_period_is_named(used, memlint):
    assert "since 2026-05-30 and found none" in memlint("audit", "--since", "2026-05-30").out


@pytest.mark.parametrize("output_format", ["text", "json", "markdown", "html"])
def test_secrets_are_masked(output_format, used, write, memlint):
    write({"memlint.toml": GUARD, f"~memory/{SECRET}.md": f"Never run `curl -u {SECRET}`.\n"})
    used.run(f"git stash -m {SECRET}")
    done = memlint("audit", "--output-format", output_format)
    assert done.status == 0 and SECRET[4:16] not in done.out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--since", "soon"], "write it as 2026-01-31, 30d or 8w"),
        (["--since", "03/04/2026"], "is ambiguous"),
        (["--transcripts", "nowhere"], "nowhere does not exist"),
        (["--explain", "MEMROY.md"], "did you mean `MEMORY.md`?"),
        (["--apply", "--output-format", "html"], "text or JSON only"),
        (["--output-file", "no/such/folder"], "No such file or directory"),
    ],
)
def test_bad_arguments_are_named(arguments, message, store, memlint):
    done = memlint("audit", *arguments)
    assert done.status == 2 and message in done.err


def test_an_audit_of_nothing_does_not_pass(memlint):
    done = memlint("audit")
    assert done.status == 2 and "found no memory files" in done.err


def test_a_long_scan_shows_progress_on_a_terminal(used, memlint, monkeypatch):
    monkeypatch.setattr("memlint.cli.auditing._LONG_SCAN", 0)
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "Reading transcripts" in memlint("audit").err
    assert memlint("audit").err == ""


@posix_only
def test_text_stays_text_in_markdown(used, write, memlint):
    write({f"~memory/{MARKUP}.md": "Old.\n"})
    text = memlint("audit", "--output-format", "markdown").out
    tokens = MarkdownIt("js-default", {"html": True}).parse(text)
    cells = [[(c.type, c.content) for c in token.children] for token in tokens if token.children]
    assert [("text", f"{MARKUP}.md")] in cells


@posix_only
def test_the_page_in_a_browser(used, write, memlint, tmp_path):
    write({f"~memory/{MARKUP}.md": "See [it](</script><b>gone.md).\n[it](gone.md)\n"})
    report = tmp_path / "report.html"
    assert memlint("audit", "--output-format", "html", "--output-file", report).out == ""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program("chromium", "google-chrome"))
        page, noise = browser.new_page(), []
        for event in ("request", "pageerror", "dialog", "console"):
            page.on(event, lambda what: noise.append(what))
        page.goto(report.as_uri())

        def names():
            return page.locator("tbody tr:visible td:first-child").all_inner_texts()

        assert page.locator("#figures strong").all_inner_texts() == ["1", "2", "2", "0"]
        assert page.locator("#map rect").count() == 4
        assert "10 reads" in page.locator("#map title").first.text_content()
        assert "11 working" in page.locator("#timeline title").first.text_content()
        assert "broken-link" in page.inner_text("#findings")
        assert f"{MARKUP}.md" in names() and page.locator("img, b").count() == 0
        page.get_by_role("button", name="Reads").click()
        assert names()[:2] == ["b.md", "a.md"]
        page.get_by_role("button", name="Reads").click()
        assert names()[-2:] == ["a.md", "b.md"]
        page.select_option("select", "read")
        assert names() == ["a.md", "b.md"]
        page.fill("input", "B.MD")
        assert (names(), page.inner_text("output")) == (["b.md"], "1")

        background = "getComputedStyle(document.body).backgroundColor"
        light = page.evaluate(background)
        page.emulate_media(color_scheme="dark")
        assert page.evaluate(background) != light
        assert [getattr(what, "url", what) for what in noise] == [report.as_uri()]
