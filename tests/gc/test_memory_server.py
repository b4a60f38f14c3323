"""The real MCP memory server shares a graph with gc."""

import json
import subprocess
from itertools import count

import pytest

from memlint.changes import files
from tests.graphs import entity, gc, kinds
from tests.real_parts import npm_package, program


@pytest.fixture(scope="module")
def server_command():
    package = npm_package("@modelcontextprotocol/server-memory", "2026.8.31")
    return [program("node"), package / "dist" / "index.js"]


@pytest.fixture
def server(server_command, workspace):
    """Call one of its tools. Gives None if the call fails."""
    variables = workspace.variables | {"MEMORY_FILE_PATH": str(workspace.path("memory.jsonl"))}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    numbers = count()

    def send(**message):
        process.stdin.write(json.dumps({"jsonrpc": "2.0"} | message).encode() + b"\n")
        process.stdin.flush()

    def request(method, **parameters):
        send(id=next(numbers), method=method, params=parameters)
        return json.loads(process.stdout.readline())["result"]

    def call(tool, **arguments):
        result = request("tools/call", name=tool, arguments=arguments)
        return None if result.get("isError") else result["structuredContent"]

    with subprocess.Popen(server_command, env=variables, **pipes) as process:
        client = {"name": "test", "version": "0"}
        request("initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo=client)
        send(method="notifications/initialized")
        yield call


def create(server, name, *texts):
    assert server(
        "create_entities", entities=[{"name": name, "entityType": "n", "observations": texts}]
    )


def add(server, name, *texts):
    assert server("add_observations", observations=[{"entityName": name, "contents": texts}])


def read(server):
    return {found["name"]: found["observations"] for found in server("read_graph")["entities"]}


def test_it_writes_reads_after_gc_and_writes_again(server, memlint):
    create(server, "api", "Uses Redis", "Timeout: 30s", "语\u2028 🙂")
    add(server, "api", "uses Redis.", "Timeout: 90s")
    assert kinds(gc(memlint)["actions"]) == ["duplicate", "superseded"]
    left = ["语\u2028 🙂", "uses Redis.", "Timeout: 90s"]
    assert read(server) == {"api": left}
    add(server, "api", "Speaks gRPC")
    memlint("observe", "db", "Is backed up nightly")
    memlint("observe", "api", "db", "--relation", "reads")
    assert read(server) == {"api": [*left, "Speaks gRPC"], "db": ["Is backed up nightly"]}
    assert server("read_graph")["relations"] == [
        {"from": "api", "to": "db", "relationType": "reads"}
    ]


def test_its_write_between_our_read_and_our_replace_survives(server, memlint, monkeypatch):
    create(server, "api", "Timeout: 30s", "Timeout: 90s")
    calls, write = count(), files._write

    def interrupt(*arguments):
        write(*arguments)
        if not next(calls):
            add(server, "api", "Arrived late")

    monkeypatch.setattr(files, "_write", interrupt)
    gc(memlint)
    assert read(server) == {"api": ["Timeout: 90s", "Arrived late"]}


@pytest.mark.parametrize(
    "broken",
    [
        entity("a", ["x"]).strip() + entity("b", []),
        entity("a", ["x"]) + '{"type":"entity","name":"b","entityType":"n","observations":["y","z',
        "\ufeff" + entity("a", ["x"]),
        entity("a", ["x"]) + "null\n",
        entity("a", "x"),
        entity("a", ["x"]) + entity("b", [3]),
        entity("a", ["x"]) + '{"type":"entity","name":"b","observations":[]}',
        entity("a", ["x"]) + '{"type":"entity","entityType":"n","observations":[]}',
        entity("a", ["x"]) + '{"type":"relation","from":"a","to":"a"}',
    ],
)
def test_what_is_an_error_stops_it_and_the_fix_gets_it_going(server, workspace, memlint, broken):
    workspace.write({"memory.jsonl": broken})
    assert (server("read_graph"), memlint("check").status) == (None, 1)
    assert memlint("check", "--fix", "--unsafe-fixes").status == 0
    assert read(server)["a"] == ["x"]
