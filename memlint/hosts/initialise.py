"""Setting a project up: a configuration, a wiki, and a pointer to it for the agent."""

import os
from pathlib import Path

from memlint.config.load import CONFIG_NAME, project_config_file
from memlint.hosts.wiki_pointer import is_pointed_to
from memlint.memory.memory import Memory
from memlint.memory.pages import index_of
from memlint.memory.store import Store
from memlint.model.errors import MemlintError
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
# In this order, since a new CLAUDE.md would switch AGENTS.md off.
_INSTRUCTION_FILES = ("CLAUDE.md", ".claude/CLAUDE.md", "AGENTS.md", ".claude/AGENTS.md")


def plan_init(memory: Memory, import_wiki: bool = False) -> Plan:
    root = memory.project.root
    steps = []
    if not project_config_file(root):
        reason = "require evidence, confidence and a validation date of wiki entries"
        steps.append(_create(root / CONFIG_NAME, _CONFIG, reason))
    wikis = (s for s in memory.stores if s.tier is Tier.WIKI and s.scope == "project" and s.files)
    if wiki := next(wikis, None):
        index = page.path if (page := index_of(wiki, memory)) else wiki.root
    else:
        wiki, index = Store(Tier.WIKI, root / "wiki"), root / "wiki" / "index.md"
        if not os.path.lexists(index) and not os.path.exists(wiki.root / "__init__.py"):
            steps.append(_create(index, _INDEX, "start a wiki for the project"))
    offers = []
    if memory.project.holds(index) and not is_pointed_to(wiki, memory):
        if import_wiki:
            steps.append(_point_to(index, memory))
        else:
            offer = "nothing tells the agent of this wiki; `memlint init --import-wiki` does"
            offers.append(Action("import", index, offer))
    return Plan(tuple(a for a, _ in steps), tuple(change for _, change in steps), tuple(offers))


def _create(path: Path, text: str, reason: str) -> tuple[Action, Change]:
    return Action("create", path, reason), Change(path, None, text.encode(), Step.CREATE)


def _point_to(index: Path, memory: Memory) -> tuple[Action, Change]:
    paths = [memory.project.root / name for name in _INSTRUCTION_FILES]
    path = next(filter(os.path.lexists, paths), paths[0])
    document = memory.document(path)
    if os.path.lexists(path) and (not document or document.fault):
        raise MemlintError(f"{path} is excluded or cannot be read, so the import was not added")
    target = Path(os.path.relpath(index, path.parent)).as_posix()
    place = "@" + target.replace(" ", "\\ ") if index.suffix == ".md" else f"`{target}/`"
    line = f"Before a task, look for its subject in the project's wiki: {place}\n"
    reason = "tell the agent of the wiki at the start of each session"
    if not document:
        return _create(path, line, reason)
    edit = document.append("\n" + line)
    return Action("import", document.path, reason), document.change([edit], keep_mtime=False)
