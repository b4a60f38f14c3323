"""A place where one tier of memory is kept."""

from pathlib import Path
from typing import Literal

from msgspec import Struct

from memlint.model.kinds import Kind, Tier

# `user` stores load in every project; `other` ones belong to another project, or to none.
Scope = Literal["project", "user", "other"]


class Store(Struct, eq=False):
    """`root` is a folder, or the file of a graph or one-file wiki. It need not exist."""

    tier: Tier
    root: Path
    files: dict[Path, Kind] = {}
    scope: Scope = "project"
    configured: bool = False  # named in settings, and not merely found
    writable: bool = True  # False for a place outside a repository that only the repository names
    agent: str = ""  # the subagent whose memory this is
    alone: set[Path] = set()  # skills that are known to come with no other file
