"""Where Claude Code and the MCP memory server have been told to keep things."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from memlint.formats.text import MEBIBYTE, read_bytes
from memlint.memory.project import Project

_MAX_SLUG = 200
_PROJECT_MCP_FILES = (".mcp.json", ".cursor/mcp.json", ".vscode/mcp.json", ".gemini/settings.json")
_PROJECT_VARIABLES = ("CLAUDE_PROJECT_DIR", "workspaceFolder", "workspaceRoot", "PWD")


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


def settings_files(project: Project) -> list[Path]:
    """Claude Code's settings files, the one that wins first."""
    local = project.root / ".claude"
    user = project.environment.claude_dir
    return [local / "settings.local.json", local / "settings.json", user / "settings.json"]


def auto_memory_folder(project: Project) -> tuple[Path, Path | None]:
    """The project's auto-memory folder, and the settings file that names it, if one does."""
    environment = project.environment
    for file in settings_files(project):
        folder = read_settings(file, b"autoMemoryDirectory").get("autoMemoryDirectory")
        if isinstance(folder, str) and (folder.startswith("~/") or Path(folder).is_absolute()):
            return environment.absolute(folder), file
    variables = environment.variables
    name = variables.get("CLAUDE_CONFIG_DIR") and variables.get("CLAUDE_CODE_PROJECT_DIR_NAME")
    return environment.claude_dir / "projects" / (
        name or project_slug(project.main)
    ) / "memory", None


def project_graph_paths(project: Project) -> Iterator[Path]:
    """Graphs that the repository's own MCP settings name."""
    for name in _PROJECT_MCP_FILES:
        yield from _graph_paths(read_settings(project.root / name, b"MEMORY_FILE_PATH"), project)


def user_graph_paths(project: Project) -> Iterator[tuple[Path, bool]]:
    """Graphs that the user's MCP settings name, and whether each is for this project alone."""
    environment = project.environment
    home = environment.home
    beside = environment.claude_dir if environment.variables.get("CLAUDE_CONFIG_DIR") else home
    for file in (
        beside / ".claude.json",
        home / ".cursor/mcp.json",
        environment.gemini_dir / "settings.json",
    ):
        settings = read_settings(file, b"MEMORY_FILE_PATH")
        for root in dict.fromkeys([project.root, project.main]):
            local = _table(_table(settings, "projects"), root.as_posix())
            yield from ((path, True) for path in _graph_paths(local, project))
        yield from ((path, False) for path in _graph_paths(settings, project))
    yield from ((path, False) for path in _graph_paths(_codex_settings(project), project))


def _codex_settings(project: Project) -> dict[str, Any]:
    data = read_bytes(project.environment.codex_dir / "config.toml", MEBIBYTE)
    if not isinstance(data, bytes) or b"MEMORY_FILE_PATH" not in data:
        return {}
    import tomllib

    try:
        return tomllib.loads(data.decode())
    except ValueError:
        return {}


def _graph_paths(settings: dict[str, Any], project: Project) -> Iterator[Path]:
    for key in ("mcpServers", "servers", "mcp_servers"):
        for server in _table(settings, key).values():
            written = _table(server, "env").get("MEMORY_FILE_PATH")
            if isinstance(written, str) and written and "\0" not in written:
                expanded = _expand(written, project)
                if "${" not in expanded:
                    yield project.environment.absolute(expanded, project.root)


def _expand(written: str, project: Project) -> str:
    known = dict.fromkeys(_PROJECT_VARIABLES, str(project.root))
    known |= dict.fromkeys(("HOME", "userHome"), str(project.environment.home))
    return re.sub(r"\$\{(\w+)(?::-([^}]*))?\}", lambda m: known.get(m[1], m[2] or m[0]), written)


def _table(container: object, key: str) -> dict[str, Any]:
    value = container.get(key) if isinstance(container, dict) else None
    return value if isinstance(value, dict) else {}
