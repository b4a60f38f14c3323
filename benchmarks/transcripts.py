"""Seeded Claude Code transcripts of any size, with the read counts that an audit must find.

The mix follows a survey of 435 MB of public sessions: 1.3 MB a session, about 300 lines and 50
tool calls a megabyte, and three fifths of the bytes in tool results.

    python -m benchmarks.transcripts FOLDER MEGABYTES
"""

import json
import os
import random
import re
import sys
import uuid
from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from pathlib import Path

import msgspec

AREAS = ("billing", "checkout", "search", "accounts", "exports", "webhooks", "inventory", "mailer")
TOPICS = (
    "retries", "timeouts", "migrations", "fixtures", "caching", "rounding", "permissions",
    "pagination", "logging", "rollout", "locale", "queue",
)  # fmt: skip
WORDS = [
    *"the a of to and in is for with return if else import class def self value request".split(),
    *"response error config test passed failed order customer invoice amount path file".split(),
    *"line type content input output cache index query result user session token build".split(),
    *'→ é 完了 ( ) { } = == : , "name" "type": README.md memory <div> </div>'.split(),
    *"\t\n\n\n\n",
]
COMMANDS = (
    "git status --short",
    "git diff --stat HEAD~1 -- src/{area}",
    "git log --oneline -20 | head -10",
    "python -m pytest tests/{area}/test_{topic}.py -x -q 2>&1 | tail -30",
    "cd {cwd} && make lint && make test 2>&1 | grep -E 'FAIL|ok' | head -40",
    "grep -rn '{topic}' src/{area} --include='*.py' | head -20",
    "sed -n '40,120p' src/{area}/{topic}.py",
    "ls -la src/{area}/",
    "gh pr view --json title,body,reviews --jq '.reviews[].body'",
    "git add src/{area} && git commit -m \"$(cat <<'EOF'\nMend {topic} in {area}\n\n"
    "The second attempt used the first one's key.\nEOF\n)\"",
    "find src -name '*{topic}*' -not -path '*/node_modules/*'",
)
DOCUMENT_COMMANDS = (
    "cat docs/{area}.md | head -60",
    "git add docs/{area}.md README.md && git commit -m 'Describe {topic}'",
    "grep -n '{topic}' docs/*.md",
    "git diff -- CHANGELOG.md",
)


@dataclass
class Workload:
    """Run the audit in `project`, with `CLAUDE_CONFIG_DIR` set to `claude_dir`."""

    claude_dir: Path
    project: Path
    store: Path
    size: int = 0
    sessions: int = 0  # of `project`, as are the counts below
    reads: Counter[str] = field(default_factory=Counter)
    upkeep_reads: Counter[str] = field(default_factory=Counter)


def generate(
    folder: Path, megabytes: float, *, seed: int = 1, notes: int = 150, end: datetime | None = None
) -> Workload:
    """Write four projects under `folder`, each with a store and a month of sessions."""
    end = end or datetime.now(UTC)
    chance = random.Random(seed)
    prose = " ".join(chance.choices(WORDS, k=300_000))
    workloads = []
    for name in ("shop", "gateway", "mobile", "infra"):
        project = folder.resolve() / name
        project.mkdir(parents=True, exist_ok=True)
        claude_dir = folder.resolve() / "claude"
        store = claude_dir / "projects" / re.sub(r"[^A-Za-z0-9]", "-", str(project)) / "memory"
        _write_store(store, notes, end - timedelta(days=90), chance)
        workloads.append(Workload(claude_dir, project, store))
    size = 0
    while (left := megabytes * 1e6 - size) > 0:
        workload = chance.choices(workloads, [5, 2, 2, 1])[0]
        start = end - timedelta(days=chance.uniform(1, 29))
        session = _Session(workload, chance, prose, start)
        size += session.write(min(chance.lognormvariate(13.6, 1), left, megabytes * 2e4))
    workloads[0].size = size
    return workloads[0]


def _write_store(store: Path, count: int, written: datetime, chance: random.Random) -> None:
    store.mkdir(parents=True, exist_ok=True)
    pointers = []
    for number in range(count):
        area, topic = chance.choice(AREAS), chance.choice(TOPICS)
        name = f"{area}-{topic}-{number}"
        body = " ".join(chance.choices(WORDS[:40], k=int(chance.lognormvariate(4.6, 0.8)) + 5))
        header = f"name: {name}\ndescription: How {area} handles {topic}\ntype: project"
        (store / f"{name}.md").write_text(f"---\n{header}\n---\n{body}.\n", "utf-8")
        pointers.append(f"- [{area} {topic}]({name}.md) — how {area} handles {topic}\n")
    (store / "MEMORY.md").write_text("".join(pointers), "utf-8")
    for path in store.iterdir():
        os.utime(path, (written.timestamp(), written.timestamp()))


class _Session:
    def __init__(self, workload: Workload, chance: random.Random, prose: str, start: datetime):
        self.workload, self.chance, self.prose, self.time = workload, chance, prose, start
        self.id = self.new_id()
        self.notes = sorted(p.name for p in workload.store.iterdir() if p.name != "MEMORY.md")
        self.lines: list[bytes] = []
        self.size = 0
        self.reads: Counter[str] = Counter()
        self.in_subagent = False

    def write(self, size: float) -> int:
        workload, index = self.workload, self.workload.store / "MEMORY.md"
        loaded = {"path": str(index), "type": "AutoMem", "content": index.read_text("utf-8")}
        self.record("attachment", attachment={"type": "instructions", "files": [loaded]})
        delegates = self.chance.random() < 0.2
        self.work(size * (0.7 if delegates else 1))
        is_upkeep = self.chance.random() < 0.12
        if is_upkeep:
            for note in self.chance.sample(self.notes[: len(self.notes) // 2], 3):
                self.read_note(note)
            self.call("Edit", {"file_path": str(index), "new_string": self.text(5)}, "Updated.")
        self.save(workload.store.parent / f"{self.id}.jsonl")
        if delegates:
            self.in_subagent = True
            self.work(size)
            self.save(workload.store.parent / self.id / "subagents" / f"agent-{self.id[:8]}.jsonl")
        (workload.upkeep_reads if is_upkeep else workload.reads).update(self.reads)
        workload.sessions += 1
        return self.size

    def work(self, size: float) -> None:
        chance, cwd = self.chance, self.workload.project
        while self.size < size:
            area, topic = chance.choice(AREAS), chance.choice(TOPICS)
            about_documents = chance.random() < 0.08
            path = str(cwd / (f"docs/{area}.md" if about_documents else f"src/{area}/{topic}.py"))
            roll = chance.random()
            if roll < 0.012:
                self.read_note(self.notes[int(len(self.notes) * 0.3 * chance.random() ** 3)])
            elif roll < 0.38:
                template = chance.choice(DOCUMENT_COMMANDS if about_documents else COMMANDS)
                command = template.format(area=area, topic=topic, cwd=cwd)
                self.call("Bash", {"command": command, "description": topic}, self.text(6.6))
            elif roll < 0.66:
                self.call("Read", {"file_path": path}, self.text(8.3))
            elif roll < 0.9:
                edit = {"file_path": path, "old_string": self.text(5), "new_string": self.text(5.5)}
                self.call("Edit", {"replace_all": False, **edit}, "Updated.", self.text(9.2))
            else:
                self.call("Grep", {"pattern": topic, "path": str(cwd / "src")}, self.text(6))
            self.chatter()

    def chatter(self) -> None:
        chance = self.chance
        for _ in range(chance.choice((0, 1, 1, 3))):
            kind = chance.choice(("text", "thinking"))
            self.reply({"type": kind, kind: self.text(5.6)})
        for _ in range(chance.choice((0, 1, 2, 3))):
            self.record("progress", data={"type": "bash_progress", "output": self.text(6.8)})
        if chance.random() < 0.12:
            self.record("user", message={"role": "user", "content": self.text(5)})
            self.record("system", subtype="turn_duration", durationMs=chance.randrange(90_000))
            self.record("file-history-snapshot", snapshot={"trackedFileBackups": {}})
        if chance.random() < 0.06:
            self.record("attachment", attachment={"type": "todo_reminder", "content": []})

    def read_note(self, note: str) -> None:
        store = self.workload.store
        if self.chance.random() < 0.7:
            read = self.call("Read", {"file_path": str(store / note)}, self.text(6.5))
        else:
            command = f"cd '{store}' && cat {note} 2>/dev/null"
            read = self.call("Bash", {"command": command}, self.text(6.5))
        self.reads[note] += read

    def call(self, name: str, arguments: dict, output: str, detail: str = "") -> bool:
        call_id = f"toolu_{self.chance.getrandbits(96):024x}"
        failed = self.chance.random() < 0.05 and "MEMORY" not in arguments.get("file_path", "")
        self.reply({"type": "tool_use", "id": call_id, "name": name, "input": arguments})
        result = {"tool_use_id": call_id, "type": "tool_result", "content": output}
        if failed or name == "Bash":
            result["is_error"] = failed
        message = {"role": "user", "content": [result]}
        self.record("user", message=message, toolUseResult={"content": detail or output})
        return not failed

    def reply(self, block: dict) -> None:
        tokens = self.chance.randrange
        usage = {
            "input_tokens": tokens(10),
            "cache_creation_input_tokens": tokens(4000),
            "cache_read_input_tokens": tokens(150_000),
            "cache_creation": {"ephemeral_5m_input_tokens": 0, "ephemeral_1h_input_tokens": 0},
            "output_tokens": tokens(900),
            "service_tier": "standard",
        }
        message = {
            "model": "claude-sonnet-4-5-20250929",
            "id": f"msg_{self.chance.getrandbits(96):024x}",
            "type": "message",
            "role": "assistant",
            "content": [block],
            "stop_reason": None,
            "usage": usage,
        }
        self.record("assistant", message=message, requestId=f"req_{message['id']}")

    def record(self, kind: str, **fields: object) -> None:
        self.time += timedelta(seconds=self.chance.uniform(0.2, 6))
        record = {
            "parentUuid": self.new_id(),
            "isSidechain": self.in_subagent,
            "userType": "external",
            "cwd": str(self.workload.project),
            "sessionId": self.id,
            "version": "2.1.183",
            "gitBranch": "main",
            "type": kind,
            **fields,
            "uuid": self.new_id(),
            "timestamp": self.time.isoformat(timespec="milliseconds").replace("+00:00", "Z"),
        }
        self.lines.append(msgspec.json.encode(record) + b"\n")
        self.size += len(self.lines[-1])

    def text(self, log_length: float) -> str:
        length = min(int(self.chance.lognormvariate(log_length, 1.2)), len(self.prose) // 2)
        start = self.chance.randrange(len(self.prose) // 2)
        return self.prose[start : start + length]

    def new_id(self) -> str:
        return str(uuid.UUID(int=self.chance.getrandbits(128), version=4))

    def save(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(b"".join(self.lines))
        self.lines = []


if __name__ == "__main__":
    made = generate(Path(sys.argv[1]), float(sys.argv[2]))
    print(json.dumps({"project": str(made.project), "claude_dir": str(made.claude_dir)}))
