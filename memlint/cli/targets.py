"""Places on the command line that need not exist yet."""

import os
from pathlib import Path

from msgspec import Struct

from memlint.cli.common import named_paths, project_of
from memlint.memory.project import Project


class Places(Struct, frozen=True):
    """What `gc` and `review` work on."""

    project: Project
    graph: Path | None
    wiki: Path | None


def places_of(graph: str | None, wiki: str | None) -> Places:
    project = project_of([graph] if graph else [])
    widened, target = _with_target(project, wiki)
    return Places(widened, next(iter(project.named), None), target)


def project_and_target(name: str | None) -> tuple[Project, Path | None]:
    """The project of a place, or with none, of the working folder."""
    project = project_of([name] if name else [])
    return _with_target(_naming(project, []), name)


def _with_target(project: Project, name: str | None) -> tuple[Project, Path | None]:
    """The same project, which now reads this place too if there is anything to read."""
    target = next(iter(named_paths([name] if name else [], project.environment)), None)
    if target and os.path.lexists(target):
        return _naming(project, [*project.named, target]), target
    return project, target


def _naming(project: Project, named: list[Path]) -> Project:
    return Project(project.root, project.environment, named, with_foreign=True)
