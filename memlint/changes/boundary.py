"""Where memlint may write. A repository cannot send a write outside itself."""

import os
from collections.abc import Iterable
from pathlib import Path

from memlint.memory.memory import Memory
from memlint.memory.project import is_within
from memlint.model.kinds import Tier


class Boundary:
    def __init__(self, memory: Memory, named: Iterable[Path] = ()) -> None:
        """`named` are further places that the user gave on the command line."""
        self.project = project = memory.project
        self._read_only = [store.root for store in memory.stores if not store.writable]
        self._named = [*project.named, *named]
        self._users = [
            project.environment.claude_dir,
            project.environment.codex_dir,
            project.environment.gemini_dir,
        ]
        self._outside = [
            *(path for path in self._named if not project.holds(path)),
            *(
                s.root
                for s in memory.stores
                if s.writable and not project.holds(s.root) and s.tier is not Tier.INSTRUCTIONS
            ),
        ]

    def refusal(self, path: Path) -> str | None:
        """Why this file may not be written; None if it may."""
        real = Path(os.path.realpath(path))
        project = self.project
        if ".git" in (part.lower() for part in real.parts):
            return "it is inside a .git folder"
        if any(is_within(path, root) for root in self._read_only):
            return (
                "that place is outside the repository, and only the repository's settings name it; "
                "name it on the command line or in your own memlint.toml"
            )
        if any(is_within(path, root) for root in self._users):
            return None
        if not project.holds(path):
            return (
                None
                if any(is_within(path, root) for root in self._outside)
                else "it is outside the project"
            )
        if is_within(real, project.root.resolve()) or any(
            is_within(real, root) for root in self._outside
        ):
            return None
        # Outside git no hook passes names along, so a named link was named by the user.
        if not project.in_git and (path in self._named or project.is_everything):
            return None
        return f"it is a symlink to {real}, outside the project; name that path to change it"
