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
    return repository is not None and repository != sharing_repository(project, source)


def sharing_repository(project: Project, path: Path) -> Path | None:
    """The repository that tracks a file, or would after `git add`."""
    real = Path(os.path.realpath(path))
    checkout = find_checkout(real.parent)
    if checkout is None:
        return None
    name = os.fsencode(f"./{real.relative_to(checkout).as_posix()}\0")
    ignored = run_git(project.environment, checkout, "check-ignore", "-z", "--stdin", stdin=name)
    return None if ignored else checkout
