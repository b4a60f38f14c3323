"""Scripts and dependencies that a commit took out of a manifest."""

import re

from memlint.codebase.facts.checkout import Checkout, as_text
from memlint.codebase.facts.definitions import Removed
from memlint.codebase.facts.diffs import PATCH, file_patches, read_commits, read_objects
from memlint.codebase.facts.history import History
from memlint.codebase.manifests.current import manifest_paths
from memlint.codebase.manifests.manifest import Manifest
from memlint.codebase.manifests.readers import read_manifest

_GLOBS = ("*.toml", "*package.json", "*composer.json", "*go.mod", "*file", "*.mk", "*requirements*")
_OPTIONS = (*PATCH, "--diff-filter=MD", "--", *_GLOBS)
_LEADING_NAMES = r"""(?:^[ \t]*(?:gem |alias )?["']?|[\[{,] *["'])(@?\w[\w./:-]*)"""


class Dropped:
    """Whether they are declared elsewhere, or again, is for the caller to see."""

    def __init__(self, checkout: Checkout, history: History) -> None:
        self._checkout = checkout
        changes = history.commits_to(manifest_paths(history.paths.files))
        commits = {commit.id: commit for commit in changes if commit.size}
        # A first sieve, from the diffs alone: the names that open a removed line.
        self.suspects: dict[str, list[Removed]] = {}
        for commit, digest in read_commits(checkout, "dropped", commits, _OPTIONS, _digest).items():
            for row in digest.split("\n"):
                path, _, names = row.rpartition("\t")
                for name in names.split():
                    self.suspects.setdefault(name, []).append(Removed(commits[commit], path))

    def scripts(self, names: set[str]) -> dict[tuple[str, str], Removed]:
        """By runner and name."""
        return {
            (manifest.runner, name): removed
            for name, removed, manifest in self._earlier_manifests(names)
            if any(script.name == name for script in manifest.scripts)
        }

    def dependencies(self, names: set[str]) -> dict[str, Removed]:
        return {
            name: removed
            for name, removed, manifest in self._earlier_manifests(names)
            if any(dependency.name == name for dependency in manifest.dependencies)
        }

    def _earlier_manifests(self, names: set[str]) -> list[tuple[str, Removed, Manifest]]:
        """Each name's manifests as they were just before it left them, oldest first."""
        cases = [
            (name, removed, f"{removed.commit.id}^:{removed.path}")
            for name in sorted(names)
            for removed in reversed(self.suspects.get(name, [])[:5])
        ]
        cache = self._checkout.cache
        known = cache.load("old-manifests", dict[str, Manifest]) or {}
        if missing := sorted({key for _, _, key in cases} - set(known)):
            for key, data in zip(missing, read_objects(self._checkout, missing), strict=True):
                known[key] = read_manifest(key.partition(":")[2], as_text(data))
            cache.save("old-manifests", known)
        return [(name, removed, known[key]) for name, removed, key in cases]


def _digest(patch: bytes) -> str:
    rows = []
    for path, hunks in file_patches(patch):
        if manifest_paths([path]):
            lines = as_text(hunks).split("\n")
            if names := _leading_names(lines, "-") - _leading_names(lines, "+"):
                rows.append(f"{path}\t{' '.join(sorted(names))}")
    return "\n".join(rows)


def _leading_names(lines: list[str], marker: str) -> set[str]:
    text = "\n".join(line[1:] for line in lines if line[:1] == marker)
    return {name.rstrip(":") for name in re.findall(_LEADING_NAMES, text, re.MULTILINE)}
