"""A cached run and a cold one find the same, whatever happened in between."""

import tempfile
from datetime import date, timedelta
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from memlint.testing import Workspace

NOTES = [
    "wiki/a.md",
    "wiki/b.md",
    "wiki/index.md",
    "~memory/MEMORY.md",
    "~memory/a.md",
    "CLAUDE.md",
]
NOTES += [".claude/skills/ship/SKILL.md", ".claude/rules/a.md"]
HEADERS = [
    "",
    "---\nname: ship\ndescription: Ship: tag, push\n---\n",
    "---\ntype: project\nevidence: src/app.py:1\nlast_validated: 2026-05-01\n---\n",
    "---\npaths: ['src/*.py']\n---\n",
]
SENTENCES = [
    "The upload timeout is 30 seconds.",
    "The upload timeout is 90 seconds.",
    "Run `make deploy` before every release.",
    "Entry point: `src/app.py`",
    "Call `load_orders()` to fill the cache.",
    "`MAX_RETRIES` is 3.",
    "Merges are frozen until 2026-07-01.",
    "- [A](a.md) and [[b]] <!-- memlint: ignore[stale-path] -->",
]
ENTITY = '{"type":"entity","name":"api","entityType":"note","observations":["%s","%s"]}'
OTHERS = {
    "src/app.py": ["MAX_RETRIES = 3\ndef load_orders(): ...\n", "MAX_RETRIES = 5\n"],
    "src/main.py": ["def load_orders(): ...\n"],
    "Makefile": ["deploy:\n\ttrue\n", "build:\n\ttrue\n"],
    "memlint.toml": ["", "wiki.ttl-days = 10", "ignore = ['DOC']", "skills.strict-spec = true"],
    ".gitignore": ["", "src/\n"],
    "memory.jsonl": [ENTITY % (SENTENCES[0], other) for other in SENTENCES[:3]],
}

names = st.sampled_from([*NOTES, "src/app.py", "src/main.py"])
bodies = st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=4).map("\n\n".join)
events = st.one_of(
    st.tuples(
        st.just("write"),
        st.sampled_from(NOTES),
        st.tuples(st.sampled_from(HEADERS), bodies).map("".join),
    ),
    st.sampled_from([("write", name, text) for name, texts in OTHERS.items() for text in texts]),
    st.tuples(st.just("rename"), names, names),
    st.tuples(st.just("delete"), names),
    st.tuples(st.just("wait"), st.sampled_from([1, 30, 200])),
    st.sampled_from([("commit",), ("commit",), ("amend",)]),
)


def happen(workspace, event):
    match event:
        case ("write", name, text):
            workspace.write({name: text})
        case ("rename", old, new) if workspace.path(old).exists():
            workspace.path(new).parent.mkdir(parents=True, exist_ok=True)
            workspace.path(old).replace(workspace.path(new))
        case ("delete", name):
            workspace.path(name).unlink(missing_ok=True)
        case ("wait", days):
            workspace.today = str(date.fromisoformat(workspace.today) + timedelta(days))
        case ("commit",):
            workspace.commit(date=workspace.today)
        case ("amend",):
            workspace.git("commit", "--all", "--amend", "--allow-empty", "--no-edit")


@settings(max_examples=25)
@given(st.lists(events, min_size=6, max_size=12))
def test_cached_and_cold_runs_agree(history):
    with tempfile.TemporaryDirectory() as folder:
        workspace = Workspace(Path(folder))
        everything = {name: texts[0] for name, texts in OTHERS.items() if name != "src/main.py"}
        note = HEADERS[2] + "\n\n".join(SENTENCES[1:])
        workspace.commit(everything | {"wiki/a.md": note, "CLAUDE.md": SENTENCES[0]})
        assert workspace.check()
        for event in history:
            happen(workspace, event)
            assert workspace.check() == workspace.check(use_cache=False), event
