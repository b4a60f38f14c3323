"""The settings that change what Claude Code loads."""

from pathlib import Path

from memlint.memory.host_settings import (
    auto_memory_folder,
    is_anchored,
    read_settings,
    setting_values,
    table,
)
from memlint.memory.project import Project


def setting(project: Project, key: str) -> object:
    return next((value for _, value in setting_values(project, key)), None)


def merged_setting(project: Project, key: str) -> list[str]:
    """A list of strings, to which every settings file adds."""
    lists = (value for _, value in setting_values(project, key) if isinstance(value, list))
    return [item for items in lists for item in items if isinstance(item, str)]


def host_variable(project: Project, name: str) -> str:
    """An environment variable as Claude Code sees it."""
    tables = [
        *(table(value) for _, value in setting_values(project, "env")),
        project.environment.variables,
    ]
    return next((str(variables[name]) for variables in tables if name in variables), "")


def instruction_files_mode(project: Project) -> object:
    """The setting that chooses between `CLAUDE.md` and `AGENTS.md`."""
    plugins = setting(project, "pluginConfigs")
    return table(plugins, "agents-md@builtin", "options").get("instructionFiles")


def auto_memory_enabled(project: Project) -> bool:
    switch = host_variable(project, "CLAUDE_CODE_DISABLE_AUTO_MEMORY").lower()
    return switch not in ("1", "true") and setting(project, "autoMemoryEnabled") is not False


def session_memory_folder(project: Project) -> Path | None:
    """The auto-memory of the main session, unless the run keeps to the repository."""
    return auto_memory_folder(project)[0] if project.with_user else None


def has_relative_memory_folder(settings: Path) -> bool:
    folder = read_settings(settings, b"autoMemoryDirectory").get("autoMemoryDirectory")
    return isinstance(folder, str) and not is_anchored(folder)
