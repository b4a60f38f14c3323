"""The kinds of memory file, and the tiers that they belong to."""

from enum import StrEnum


class Tier(StrEnum):
    WIKI = "wiki"
    VAULT = "vault"
    AUTO_MEMORY = "auto-memory"
    INSTRUCTIONS = "instructions"
    SKILLS = "skills"
    GRAPH = "graph"


class Kind(StrEnum):
    WIKI = "wiki"
    VAULT = "vault"
    NOTE = "note"  # an auto-memory topic file
    INDEX = "index"  # MEMORY.md
    INSTRUCTIONS = "instructions"  # CLAUDE.md and its imports, AGENTS.md, GEMINI.md
    RULE = "rule"  # .claude/rules, Cursor and Copilot rules
    SKILL = "skill"
    RESOURCE = "resource"  # other Markdown in a skill's folder
    COMMAND = "command"
    AGENT = "agent"
    HOOKS = "hooks"  # a settings file, or a plugin's hooks.json
    GRAPH = "graph"


ALL_KINDS = frozenset(Kind)
MARKDOWN_KINDS = ALL_KINDS - {Kind.HOOKS, Kind.GRAPH}
ENTRY_KINDS = frozenset({Kind.WIKI, Kind.VAULT, Kind.NOTE})
