"""Where Claude Code and the MCP memory server have been told to keep things."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct

from memlint.formats.text import MEBIBYTE, read_bytes
from memlint.memory.project import Project

_MAX_SLUG = 200
_PROJECT_MCP_FILES = (".mcp.json", ".cursor/mcp.json", ".vscode/mcp.json", ".gemini/settings.json")
_PROJECT_VARIABLES = ("CLAUDE_PROJECT_DIR", "workspaceFolder", "workspaceRoot", "PWD")
_MARKED_FILES = (".claude/CLAUDE.md", "CLAUDE.md", "CLAUDE.local.md", "AGENTS.md")

# Who named a server: the repository, the user for this project alone, or the user for all.
Reach = Literal["repository", "local", "user"]


class McpServer(Struct, frozen=True):
    name: str
    file: Path
    reach: Reach
    graph_setting: str  # its `MEMORY_FILE_PATH`, with the variables that we know filled in


def project_slug(path: Path) -> str:
    """The name of a project's folder under `projects/`, as Claude Code makes it."""
    units = memoryview(str(path).encode("utf-16", "surrogatepass")[2:]).cast("H")
    slug = "".join(chr(unit) if unit < 128 and chr(unit).isalnum() else "-" for unit in units)
    if len(slug) <= _MAX_SLUG:
        return slug
    code = 0
    for unit in units:
        code = (31 * code + unit) % 2**32
    code = min(code, 2**32 - code)
    digits = ""
    while code:
        code, digit = divmod(code, 36)
        digits = "0123456789abcdefghijklmnopqrstuvwxyz"[digit] + digits
    return f"{slug[:_MAX_SLUG]}-{digits or 0}"


def read_settings(path: Path, containing: bytes = b"") -> dict[str, Any]:
    """A JSON settings file; empty if it is missing or broken, as the hosts then ignore it."""
    data = read_bytes(path, 64 * MEBIBYTE)
    try:
        settings = json.loads(data) if isinstance(data, bytes) and containing in data else {}
    except (ValueError, RecursionError):
        return {}
    return settings if isinstance(settings, dict) else {}


def read_toml(path: Path, containing: bytes = b"") -> dict[str, Any]:
    data = read_bytes(path, MEBIBYTE)
    if not isinstance(data, bytes) or containing not in data:
        return {}
    import tomllib

    try:
        return tomllib.loads(data.decode("utf-8-sig"))
    except (ValueError, RecursionError):
        return {}


def table(container: object, *keys: str) -> dict[str, Any]:
    """The table under these keys; empty if there is none."""
    for key in keys:
        container = container.get(key) if isinstance(container, dict) else None
    return container if isinstance(container, dict) else {}


def is_claude_folder(folder: Path, project: Project) -> bool:
    return folder.name == ".claude" or folder == project.environment.claude_dir


def settings_files(project: Project) -> list[Path]:
    """Claude Code's settings files, the one that wins first."""
    local = project.root / ".claude"
    user = [project.environment.claude_dir / "settings.json"] if project.with_user else []
    return [local / "settings.local.json", local / "settings.json", *user]


def auto_memory_folder(project: Project) -> tuple[Path, Path | None]:
    """The project's auto-memory folder, and the settings file that names it, if one does."""
    environment = project.environment
    for file, folder in setting_values(project, "autoMemoryDirectory"):
        if isinstance(folder, str) and is_anchored(folder):
            return environment.absolute(folder), file
    variables = environment.variables
    name = variables.get("CLAUDE_CONFIG_DIR") and variables.get("CLAUDE_CODE_PROJECT_DIR_NAME")
    slug = name or project_slug(project.main)
    return environment.claude_dir / "projects" / slug / "memory", None


def is_anchored(folder: str) -> bool:
    """Claude Code ignores an `autoMemoryDirectory` that is not."""
    return "\0" not in folder and (folder.startswith("~/") or Path(folder).is_absolute())


def marker(project: Project, name: str) -> str:
    """The value of a `<!-- memory:NAME=… -->` comment in the project's instructions."""
    pattern = rb"<!-- *memory:%b=([^\0\r\n<>]{1,400})-->" % name.encode()
    for root in dict.fromkeys([project.root, project.main]):
        for file in _MARKED_FILES:
            data = read_bytes(root / file, 8 * MEBIBYTE)
            if isinstance(data, bytes) and (found := re.search(pattern, data)):
                return found[1].decode(errors="replace").strip()
    return ""


def mcp_servers(project: Project, containing: bytes = b"") -> Iterator[McpServer]:
    """The servers in the settings of every host that we know, from files that hold this text."""
    for file, reach, settings in _mcp_settings(project, containing):
        for key in ("mcpServers", "servers", "mcp_servers"):
            for name, server in table(settings, key).items():
                graph = table(server, "env").get("MEMORY_FILE_PATH")
                graph = graph if isinstance(graph, str) and "\0" not in graph else ""
                yield McpServer(name, file, reach, _expand(graph, project))


def graph_servers(project: Project) -> Iterator[tuple[McpServer, Path]]:
    """The memory servers, each with the graph that its settings mean."""
    for server in mcp_servers(project, b"MEMORY_FILE_PATH"):
        if server.graph_setting and "${" not in server.graph_setting:
            yield server, project.environment.absolute(server.graph_setting, project.root)


def setting_values(project: Project, key: str) -> Iterator[tuple[Path, object]]:
    """Each settings file that has this key, with its value."""
    for file in settings_files(project):
        if key in (settings := read_settings(file, key.encode())):
            yield file, settings[key]


def _mcp_settings(project: Project, containing: bytes) -> Iterator[tuple[Path, Reach, object]]:
    for name in _PROJECT_MCP_FILES:
        yield project.root / name, "repository", read_settings(project.root / name, containing)
    if not project.with_user:
        return
    environment = project.environment
    home = environment.home
    beside = environment.claude_dir if environment.variables.get("CLAUDE_CONFIG_DIR") else home
    gemini = environment.gemini_dir / "settings.json"
    for file in (beside / ".claude.json", home / ".cursor/mcp.json", gemini):
        settings = read_settings(file, containing)
        for root in dict.fromkeys([project.root, project.main]):
            yield file, "local", table(settings, "projects", root.as_posix())
        yield file, "user", settings
    codex = environment.codex_dir / "config.toml"
    yield codex, "user", read_toml(codex, containing)


def _expand(written: str, project: Project) -> str:
    known = dict.fromkeys(_PROJECT_VARIABLES, str(project.root))
    known |= dict.fromkeys(("HOME", "userHome"), str(project.environment.home))
    return re.sub(r"\$\{(\w+)(?::-([^{}]*))?\}", lambda m: known.get(m[1], m[2] or m[0]), written)
