"""The one place that runs git."""

import os
from pathlib import Path

from memlint.model.environment import Environment

# A git hook exports these for its own repository, which may not be the one that we ask about.
_HOOK_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_COMMON_DIR")
# Reading a repository must not run its programs, take its locks or reach its remote.
_SETTINGS = ("-c", "core.fsmonitor=false", "-c", "core.quotePath=false", "--no-pager")
_VARIABLES = {"GIT_OPTIONAL_LOCKS": "0", "GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "none"}
# `git log`, with nothing that settings could add to its output or have it run.
LOG = ("log", "--no-color", "--no-show-signature", "--no-ext-diff", "--no-textconv", "--root")


def run_git(
    environment: Environment, folder: Path, *arguments: str, stdin: bytes = b""
) -> bytes | None:
    """Git's output, or None if git is missing or fails. Pass notes' text by `stdin` only."""
    import subprocess

    variables = {k: v for k, v in environment.variables.items() if k not in _HOOK_VARIABLES}
    try:
        done = subprocess.run(
            ["git", *_SETTINGS, "-C", str(folder), *arguments],
            input=stdin,
            capture_output=True,
            env=variables | _VARIABLES,
            check=False,
        )
    except OSError:
        return None
    # Status 1 is how grep and check-ignore say "nothing matched".
    return done.stdout if done.returncode in (0, 1) else None


def split_paths(output: bytes | None) -> list[str]:
    """The entries of a `-z` listing."""
    return os.fsdecode(output).split("\0")[:-1] if output else []


def uncommitted_files(environment: Environment, root: Path, within: str = ".") -> set[str]:
    """Files that differ from the last commit, and new ones that git does not ignore."""
    # To compare a file, git would pipe it through the filters that the settings name.
    listing = run_git(
        environment, root, "config", "-z", "--name-only", "--get-regexp", r"^filter\."
    )
    filters = split_paths(listing)
    if any("=" in key for key in filters):  # `-c` could not switch it off
        return set()
    switched_off = [word for key in filters for word in ("-c", f"{key}=")]
    status = ("status", "--porcelain", "-z", "-uall", "--no-renames", "--ignore-submodules")
    listing = run_git(environment, root, *switched_off, *status, "--", f":(literal){within}")
    return {entry[3:] for entry in split_paths(listing)}


def find_checkout(start: Path) -> Path | None:
    """The root of the git work tree that holds `start`."""
    return next((p for p in (start, *start.parents) if os.path.exists(p / ".git")), None)


def main_checkout(root: Path) -> Path:
    """The checkout that a linked worktree belongs to; for any other folder, itself."""
    try:
        pointer = (root / ".git").read_text("utf-8").removeprefix("gitdir:").strip()
        git_dir = root / pointer
        common = (git_dir / (git_dir / "commondir").read_text("utf-8").strip()).resolve()
    except (OSError, ValueError):
        return root
    return common.parent if common.name == ".git" else common
