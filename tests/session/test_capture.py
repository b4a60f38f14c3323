import json

import pytest

from memlint.hosts import pending_checkpoints


@pytest.fixture(autouse=True)
def capture(workspace):
    workspace.write({"memlint.toml": "[hooks]\ncapture = true\n"})


@pytest.fixture
def nudged(hear):
    """Which of these calls, counted from 1, earn a nudge."""

    def call(*tools, **fields):
        told = [hear("PostToolUse", tool_name=tool, **fields) for tool in tools]
        return [number for number, text in enumerate(told, 1) if "save it to memory" in text]

    return call


def test_actions_count_one_and_lookups_a_half(nudged):
    assert nudged("Read", "Grep", "TodoWrite", "Bash", "mcp__db__query") == [5]


def test_markdown_outside_memory_is_work(write):
    told = [write(f"docs/{number}.md", "Text.\n") for number in range(3)]
    assert [bool(text) for text in told] == [False, False, True]


def test_an_ignored_nudge_waits_twice_as_long(nudged):
    assert nudged(*["Bash"] * 22) == [3, 9, 21]


def test_saving_starts_the_count_again(nudged, write):
    nudged("Bash", "Bash")
    write("CLAUDE.md", "Be brief.\n")
    assert nudged("Bash", "Bash", "mcp__memory__add_observations", "Bash", "Bash", "Bash") == [6]


def test_a_subagent_is_not_nudged(nudged):
    assert nudged(*["Bash"] * 4, agent_id="a1") == []


def test_the_checklist_comes_once_after_some_work(send, nudged):
    assert send("Stop") is None
    nudged("Bash")
    assert send("Stop", stop_hook_active=True) is None
    reply = send("Stop")
    assert reply["decision"] == "block"
    assert all(w in reply["reason"] for w in ("Tasks", "Decisions", "Bugs", "Gotchas", "Errors"))
    assert send("Stop") is None


def test_compaction_stages_a_checkpoint_that_the_brief_names(workspace, send, hear, transcript):
    token = "ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"
    for words in (f"The cause is the token {token}", "Next comes the retry."):
        send("PreCompact", transcript_path=transcript("s1", "src/app.py", words=words))
    [checkpoint] = pending_checkpoints(workspace.project())
    text = checkpoint.read_text()
    assert all(part in text for part in ("- src/app.py", "The cause is", "Next comes the retry."))
    assert token not in text
    assert "1 checkpoint is pending" in hear("SessionStart", source="compact")


def test_a_checkpoint_keeps_the_request_however_long_the_answer(workspace, send):
    def said(role, content, **flags):
        return json.dumps({"type": role, "message": {"content": content}} | flags)

    answers = [said("assistant", [{"type": "text", "text": f"Step {n}"}]) for n in range(20)]
    lines = [said("user", "Mend the export"), said("user", "A skill", isMeta=True), "[", *answers]
    workspace.write({"~/s1.jsonl": "\n".join(lines)})
    send("PreCompact", transcript_path=str(workspace.path("~/s1.jsonl")))
    text = pending_checkpoints(workspace.project())[0].read_text()
    items = [line[2:] for line in text.splitlines() if line.startswith("- ")]
    assert items == ["Mend the export", "Step 16", "Step 17", "Step 18", "Step 19"]


def test_capture_is_off_by_default(workspace, send, nudged):
    workspace.path("memlint.toml").unlink()
    assert nudged(*["Bash"] * 4) == []
    assert send("Stop") is None
    send("PreCompact")
    assert pending_checkpoints(workspace.project()) == []
