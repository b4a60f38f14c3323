"""The languages, packages and package managers that the manifests declare, by `name_key`."""

from functools import cached_property

from memlint.codebase.manifests.manifest import Declared, Manifest, Proof
from memlint.codebase.manifests.versions import Fit, fit
from memlint.codebase.reading.statement import Verdict
from memlint.codebase.reading.vocabulary import (
    PACKAGE_MANAGERS,
    RIVALS,
    RUNTIMES,
    THE_PROJECT,
    name_key,
)
from memlint.codebase.repository import Repository

_Place = tuple[Manifest, Declared]
_SHORTEST_NAME = 3


class Stack:
    def __init__(self, repo: Repository) -> None:
        self._repo = repo

    def verdict(self, key: str, version: str, folder: str) -> Verdict | None:
        """Whether the project uses the thing, at that version if one is given.

        A note in a package's `folder` is held to that package's manifest, if it has the thing.
        """
        manifests = self._repo.manifests
        if key == THE_PROJECT:
            return self._own_version(version)
        places = self._declared.get(key, [])
        places = [place for place in places if folder and place[0].folder == folder] or places
        family = next((family for family in PACKAGE_MANAGERS if key in family), None)
        if family and not (places and version):
            return self._package_manager(key, family, version)
        if not places:
            return self._rival(key)
        if not version:
            return Verdict(True, manifests.proof(*places[0]))
        fits = _fits(key, version, places)
        best, place = max(fits, key=lambda pair: pair[0])
        if best is Fit.POSSIBLE:
            return None
        # A package deep in the tree may run on another version than the project does.
        home = place[0].folder
        is_aside = key in RUNTIMES and "/" in home and not f"{folder}/".startswith(f"{home}/")
        certain = best is not Fit.HARMLESS and not is_aside
        return Verdict(best is Fit.SAME, manifests.proof(*place), certain=certain)

    def dropped(self, keys: set[str]) -> dict[str, Verdict]:
        """Those that a commit took out of the manifests, and that no code names any more."""
        keys = {key for key in keys if len(key) >= _SHORTEST_NAME and key not in self._declared}
        if not keys or not self._declared:
            return {}
        dropped = self._repo.dropped
        names = {name for name in dropped.suspects if name_key(name) in keys}
        removals = dropped.dependencies(
            {name for name in names if not self._has_kin(name_key(name))}
        )
        in_code = self._repo.files_with({name.replace("-", "_") for name in removals})
        return {
            name_key(name): Verdict(
                False,
                Proof(removed.path, 1, ""),
                f"`{name}` was removed from {removed.path} in {removed.commit}",
            )
            for name, removed in removals.items()
            if not in_code[name.replace("-", "_")]
        }

    @cached_property
    def _declared(self) -> dict[str, list[_Place]]:
        found: dict[str, list[_Place]] = {}
        for manifest in self._repo.manifests.all:
            for declared in (*manifest.runtimes, *manifest.dependencies):
                found.setdefault(name_key(declared.name), []).append((manifest, declared))
        return found

    def _has_kin(self, key: str) -> bool:
        """As `redux` has in `@reduxjs/toolkit`."""
        return any(key in other for other in self._declared)

    def _own_version(self, version: str) -> Verdict | None:
        manifests = self._repo.manifests
        # A version that starts with two zeros is a placeholder for the release tool.
        own = [(m, m.version) for m in manifests.all if m.version and m.version.value[:4] != "0.0."]
        same = [place for place in own if place[1].value == version]
        return Verdict(bool(same), manifests.proof(*(same or own)[0])) if own else None

    def _package_manager(self, key: str, family: frozenset[str], version: str) -> Verdict | None:
        in_use = self._repo.manifests.package_managers
        if key in in_use:
            return None if version else Verdict(True, in_use[key])
        if key == "bun" and self._has_kin("typesbun"):  # as a runtime
            return None
        for other, proof in in_use.items():
            if other in family:
                return Verdict(False, proof, f"the project uses {other}", rival=other)
        return None

    def _rival(self, key: str) -> Verdict | None:
        rivals = {other for family in RIVALS if key in family for other in family}
        for other in sorted(rivals & self._declared.keys()):
            if not self._has_kin(key):
                proof = self._repo.manifests.proof(*self._declared[other][0])
                # A hook or a workflow may run a tool that no manifest lists.
                unused = not self._repo.files_with({key})[key]
                remark = f"no manifest has it, and the project uses {other}"
                return Verdict(False, proof, remark, rival=other, certain=unused)
        return None


def _fits(key: str, version: str, places: list[_Place]) -> list[tuple[Fit, _Place]]:
    def is_minimum(requirement: str) -> bool:
        return key in RUNTIMES and (key == "go" or requirement.startswith((">", "^")))

    fits = [(fit(version, d.value, is_minimum=is_minimum(d.value)), (m, d)) for m, d in places]
    # Beside a pinned runtime, a wide range that merely allows the version says little.
    pinned = [pair for pair in fits if key in RUNTIMES and pair[1][1].value[:1].isdigit()]
    if version.endswith("+"):
        stated_minimums = [pair for pair in fits if is_minimum(pair[1][1].value)]
        deciding = stated_minimums or fits
    else:
        deciding = pinned or fits
    return deciding + [pair for pair in fits if pair[0] is Fit.SAME]
