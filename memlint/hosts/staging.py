"""Checkpoints that hooks leave in `memory-staging/<slug>/`, for an agent to move into memory."""

import os
import re
from contextlib import suppress
from pathlib import Path

from memlint.memory.host_settings import marker, read_settings, read_toml, table
from memlint.memory.project import Project
from memlint.memory.walk import files_under

_SETTLED = (".consumed", ".done", ".synced", ".processed", ".lock", ".tmp", ".log")


def staging_folder(project: Project) -> Path:
    """It need not exist."""
    return _staging_root(project) / _slug(project)


def pending_checkpoints(project: Project) -> list[Path]:
    """Oldest first. Hidden and empty files, and those renamed as dealt with, are bookkeeping."""
    if not project.with_user or not os.path.isdir(_staging_root(project)):
        return []
    written = {}
    for path in files_under(staging_folder(project), ("",)):
        if not path.name.startswith(".") and set(path.suffixes).isdisjoint(_SETTLED):
            with suppress(OSError):
                if (status := path.stat()).st_size:
                    written[path] = status.st_mtime
    return sorted(written, key=written.__getitem__)


def _staging_root(project: Project) -> Path:
    return project.environment.claude_dir / "memory-staging"


def _slug(project: Project) -> str:
    name = marker(project, "project-slug") or _remote_name(project) or _manifest_name(project.root)
    name = name or project.main.name
    # One plain folder name, whatever a repository writes.
    if re.fullmatch(r"\w[\w.-]{0,99}", name) and os.path.isdir(_staging_root(project) / name):
        return name
    return re.sub(r"[\W_]", "-", name.lower()).strip("-")[:60] or "project"


def _remote_name(project: Project) -> str:
    url = os.fsdecode(project.git("config", "--get", "remote.origin.url") or b"")
    return re.split(r"[/:\\]", url.strip().rstrip("/"))[-1].removesuffix(".git")


def _manifest_name(root: Path) -> str:
    names = (
        read_settings(root / "package.json").get("name"),
        table(read_toml(root / "pyproject.toml"), "project").get("name"),
        table(read_toml(root / "Cargo.toml"), "package").get("name"),
    )
    return next((name.rpartition("/")[2] for name in names if name and isinstance(name, str)), "")
