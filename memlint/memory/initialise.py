"""Setting a project up: a configuration, and a wiki if it has none."""

import os
from pathlib import Path

from memlint.config.load import CONFIG_NAME, project_config_file
from memlint.memory.memory import Memory
from memlint.model.kinds import Tier
from memlint.model.plan import Action, Change, Plan, Step

_CONFIG = """\
# `memlint rule` lists the rules.

[wiki]
# Every entry says how it is known, how sure that is, and when someone last checked it.
require = ["evidence", "confidence", "last-validated"]
# After this many days an entry expires, until `memlint revalidate` stamps it again.
ttl-days = 90
"""
_INDEX = """\
# Wiki

What the code cannot say: decisions, gotchas and their reasons. One page an entry, listed below.

"""


def plan_init(memory: Memory) -> Plan:
    root = memory.project.root
    files: list[tuple[Path, str, str]] = []
    if not project_config_file(root):
        files.append(
            (
                root / CONFIG_NAME,
                _CONFIG,
                "require evidence, confidence and a validation date of wiki entries",
            )
        )
    has_wiki = any(
        store.tier is Tier.WIKI and store.scope == "project" and store.files
        for store in memory.stores
    )
    if not has_wiki and not os.path.lexists(root / "wiki" / "index.md"):
        files.append((root / "wiki" / "index.md", _INDEX, "start a wiki for the project"))
    return Plan(
        tuple(Action("create", path, reason) for path, _, reason in files),
        tuple(Change(path, None, text.encode(), Step.CREATE) for path, text, _ in files),
    )
