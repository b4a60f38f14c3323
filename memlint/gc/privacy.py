"""Which texts may move where without being asked for."""

import os
from pathlib import Path

from memlint.codebase.git import find_checkout, run_git
from memlint.memory.project import Project


def exposes(project: Project, source: Path, target: Path) -> bool:
    """Whether text copied from one file to another would reach readers that it has not had."""
    if project.is_private(source) and not project.is_private(target):
        return True
    # The user's own folders may be a repository too, as dotfiles are.
    repository = sharing_repository(project, target)
    return repository is not None and repository != sharing_repository(
        project, source, if_unknown=False
    )


def sharing_repository(project: Project, path: Path, if_unknown: bool = True) -> Path | None:
    """The repository that tracks a file, or would after `git add`.

    `if_unknown` says whether a file counts as shared when git is missing or refuses to answer.
    """
    real = Path(os.path.realpath(path))
    checkout = find_checkout(real.parent)
    if checkout is None:
        return None
    name = os.fsencode(f"./{real.relative_to(checkout).as_posix()}\0")
    ignored = run_git(project.environment, checkout, "check-ignore", "-z", "--stdin", stdin=name)
    is_shared = if_unknown if ignored is None else not ignored
    return checkout if is_shared else None
