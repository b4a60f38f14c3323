"""The project's manifests as they are now."""

import os
from collections.abc import Iterable
from functools import cached_property

from msgspec import Struct

from memlint.codebase.facts.checkout import Checkout
from memlint.codebase.facts.tree import PathIndex, is_foreign
from memlint.codebase.manifests.manifest import Declared, Manifest, Proof
from memlint.codebase.manifests.readers import read_manifest, reader_for

LOCK_FILES = {
    "package-lock.json": "npm",
    "pnpm-lock.yaml": "pnpm",
    "yarn.lock": "yarn",
    "bun.lock": "bun",
    "bun.lockb": "bun",
    "uv.lock": "uv",
    "poetry.lock": "poetry",
    "pdm.lock": "pdm",
    "Pipfile.lock": "pipenv",
}
_ENDINGS = (
    *("package.json", "composer.json", ".toml", "go.mod", "file", ".txt", ".mk", ".make", ".just"),
    *("-version", "-versions", ".nvmrc", "toolchain"),
)


class _Kept(Struct, array_like=True):
    stamp: tuple[int, int]
    manifest: Manifest


class Manifests:
    def __init__(self, checkout: Checkout, tree: PathIndex) -> None:
        self._checkout = checkout
        self._tree = tree

    @cached_property
    def all(self) -> list[Manifest]:
        """The shallowest come first."""
        checkout = self._checkout
        known = checkout.cache.load("manifests", dict[str, _Kept]) or {}
        current = {}
        # One at the root counts before it is committed.
        at_root = os.listdir(checkout.root) if os.access(checkout.root, os.R_OK) else []
        for path in manifest_paths(self._tree.files.union(at_root)):
            try:
                status = os.stat(checkout.root / path)
            except OSError:
                continue
            stamp = (status.st_ctime_ns, status.st_size)
            kept = known.get(path)
            if kept is None or kept.stamp != stamp:
                kept = _Kept(stamp, read_manifest(path, checkout.read_text(path)))
            current[path] = kept
            # Deeper down, a manifest is often a template or a test's.
            if kept.manifest.unreadable and "/" not in path:
                checkout.say(f"{path} does not parse, so notes were not checked against it")
        if current != known:
            checkout.cache.save("manifests", current)
        return [kept.manifest for kept in current.values()]

    @cached_property
    def package_managers(self) -> dict[str, Proof]:
        """Each one that the project uses anywhere, with the lock file or field that shows it."""
        found: dict[str, Proof] = {}
        for manifest in self.all:
            for runtime in manifest.runtimes:
                if runtime.name in LOCK_FILES.values() and runtime.value[:1].isdigit():
                    found.setdefault(runtime.name, self.proof(manifest, runtime))
            for name, manager in LOCK_FILES.items():
                path = manifest.beside(name)
                if manifest.runner in ("node", "python") and self._checkout.exists(path):
                    found.setdefault(manager, Proof(path, 1, ""))
        return found

    def hides_targets(self, manifest: Manifest) -> bool:
        """Whether it may have targets that none of the manifests shows."""
        names = (other.path.rpartition("/")[2] for other in self.all)
        return manifest.open or bool(manifest.includes and set(manifest.includes).difference(names))

    def proof(self, manifest: Manifest, declared: Declared) -> Proof:
        lines = self._checkout.read_text(manifest.path).split("\n")
        text = "".join(lines[declared.line - 1 : declared.line])
        return Proof(manifest.path, declared.line, text.strip().rstrip(","))


def manifest_paths(paths: Iterable[str]) -> list[str]:
    likely = (path for path in paths if path.endswith(_ENDINGS) or "akefile" in path)
    found = (path for path in likely if reader_for(path) and not is_foreign(path))
    return sorted(found, key=lambda path: (path.count("/"), path))
