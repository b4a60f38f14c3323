"""Writing and reading session graphs in tests."""

import json


def entity(name, observations, kind="note", **extra):
    record = {"type": "entity", "name": name, "entityType": kind, "observations": observations}
    return json.dumps(record | extra, ensure_ascii=False, separators=(",", ":")) + "\n"


def relation(source, target, kind="uses"):
    record = {"type": "relation", "from": source, "to": target, "relationType": kind}
    return json.dumps(record, separators=(",", ":")) + "\n"


def records(path):
    return [json.loads(line) for line in path.read_text("utf-8-sig").split("\n") if line.strip()]


def observations(path):
    """Each entity's observations, by its name."""
    return {r["name"]: r["observations"] for r in records(path) if "observations" in r}


def page(title, body, **fields):
    """A wiki entry that was validated a month before the tests' today."""
    fields = {
        "evidence": "seen in use",
        "confidence": "high",
        "last_validated": "2026-05-01",
    } | fields
    lines = "".join(f"{key}: {value}\n" for key, value in fields.items() if value)
    return f"---\n{lines}---\n# {title}\n\n{body}\n"


def snapshot(folder):
    """Every file under a folder, git's own aside."""
    files = (path for path in folder.rglob("*") if path.is_file() and ".git" not in path.parts)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def gc(memlint, *arguments):
    """Collect, and give the JSON report."""
    done = memlint("gc", "--apply", "--output-format", "json", *arguments)
    assert done.status == 0, done.err
    return done.json


def kinds(actions):
    return [action["kind"] for action in actions]
