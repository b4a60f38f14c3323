import json
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from memlint.session import jobs

NOTE = "---\ntype: {}\nupdated: {}\n---\nThe billing migration is half done.\n"


class Inbox(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        refused = self.path in self.server.refusing
        if not refused:
            self.server.messages.append((self.path, body["message"]))
        self.send_response(500 if refused else 200)
        self.end_headers()

    def log_message(self, *arguments):
        pass


@pytest.fixture
def inbox(workspace, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Inbox) as server:
        server.messages, server.refusing = [], ()
        urls = [f"json://127.0.0.1:{server.server_port}/{name}" for name in ("one", "two")]
        workspace.write({"~/.config/memlint/memlint.toml": f"[notify]\nurls = {urls}\n"})
        Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.fixture
def run_pass(workspace):
    return lambda: jobs.main(["freshness", str(workspace.root)])


def test_a_project_note_that_turns_stale_is_one_line_once(workspace, inbox, run_pass):
    workspace.write(
        {
            "~memory/<!here>.md": NOTE.format("project", "2026-01-01"),
            "~memory/recent.md": NOTE.format("project", "2026-05-20"),
            "~memory/habit.md": NOTE.format("feedback", "2020-01-01"),
        }
    )
    assert run_pass() is None
    run_pass()
    line = "memlint: ‹!here›.md in project is stale (updated 151 days ago)"
    assert inbox.messages == [("/one", line), ("/two", line)]


def test_only_a_target_that_failed_is_tried_again(workspace, inbox, run_pass, hear):
    workspace.write({"~memory/billing.md": NOTE.format("project", "2026-01-01")})
    inbox.refusing = ["/two"]
    assert run_pass() == "memlint: could not send to target 2 of `notify.urls`"
    assert "The last freshness pass failed" in hear("SessionStart")
    inbox.refusing = []
    assert run_pass() is None
    assert [target for target, _ in inbox.messages] == ["/one", "/two"]


def test_with_no_schedule_a_session_start_runs_the_pass(workspace, inbox, hear):
    workspace.write({"~memory/billing.md": NOTE.format("project", "2026-01-01")})
    hear("SessionStart")
    assert len(inbox.messages) == 2


def test_a_repository_cannot_name_a_target(workspace, inbox, run_pass):
    workspace.path("~/.config/memlint/memlint.toml").rename(workspace.path("memlint.toml"))
    workspace.write({"~memory/billing.md": NOTE.format("project", "2026-01-01")})
    assert "may not name notification targets" in run_pass()
    assert inbox.messages == []


def test_without_the_extra_it_says_what_to_install(workspace, inbox, run_pass, monkeypatch):
    workspace.write({"~memory/billing.md": NOTE.format("project", "2026-01-01")})
    monkeypatch.setitem(sys.modules, "apprise", None)
    assert "its `alerts` extra" in run_pass()
