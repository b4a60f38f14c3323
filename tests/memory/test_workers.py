import os

import pytest

from benchmarks import workloads
from memlint import Finding, file_rule, per_file
from memlint.memory import workers
from memlint.testing import Workspace

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
MAIN = os.getpid()


@per_file(int)
def process(document):
    return os.getpid()


@file_rule("TST001")
def dies_in_a_worker(document, config):
    if os.getpid() != MAIN:
        os._exit(1)
    yield Finding(document.path, "seen")


@pytest.fixture
def large(tmp_path, monkeypatch):
    monkeypatch.setattr(workers, "usable_cores", lambda: 3)
    workspace = Workspace(tmp_path / "large", [dies_in_a_worker])
    workloads.notes(workspace, 60)
    workloads.skills(workspace, 60)
    return workspace


def test_the_work_is_shared_and_the_workers_end(large):
    memory = large.memory()
    process.prepare(memory.documents)
    children = set(map(process, memory.documents)) - {MAIN}
    assert len(children) == 2
    memory.save_cache()
    for child in children:
        with pytest.raises(ProcessLookupError):
            os.kill(child, 0)


def test_workers_find_what_one_process_finds(large, monkeypatch):
    select = ["DOC", "WIK", "SKL", "LOD", "COD", "CLM"]
    shared = large.check(select=select, use_cache=False)
    monkeypatch.setattr(workers, "usable_cores", lambda: 1)
    assert shared and shared == large.check(select=select, use_cache=False)


def test_a_dead_worker_loses_no_finding(large):
    assert len(large.check(select=["TST"])) == 121
