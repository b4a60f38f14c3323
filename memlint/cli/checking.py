"""A whole `check` run: fixes, baseline, and one result for all the projects named."""

from collections.abc import Collection, Sequence
from functools import cache
from pathlib import Path

from msgspec import Struct

from memlint.lint.baseline import DEFAULT_BASELINE, baseline_path, plan_baseline, without_baseline
from memlint.lint.engine import Result, check
from memlint.lint.selection import Selection
from memlint.memory.memory import Memory
from memlint.memory.project import Project, find_root
from memlint.model.environment import Environment
from memlint.model.kinds import Tier
from memlint.model.plan import Plan
from memlint.plugins import Plugins
from memlint.report.checked import Checked


class Checker(Struct, frozen=True):
    project: Project
    plugins: Plugins
    selection: Selection
    tiers: Collection[Tier]
    use_cache: bool
    baseline: Path | None  # from the command line
    failures: list[str] = []  # of plugins and rules, in the last check

    def load(self) -> Memory:
        return Memory(self.project, self.plugins, use_cache=self.use_cache, tiers=self.tiers)

    def report(self, checked: Checked) -> None:
        memory = self.load()
        result, baselined = self._check(memory)
        checked.add(memory, result)
        checked.baselined += baselined

    def plan_fixes(self, memory: Memory, unsafe: bool) -> Plan:
        from memlint.lint.fixing import plan_fixes

        return plan_fixes(memory, lambda current: self._check(current)[0].findings, unsafe)

    def plan_baseline(self, memory: Memory) -> Plan:
        path = self.baseline or baseline_path(self.project) or self.project.root / DEFAULT_BASELINE
        findings = self._run(memory).findings
        is_whole = (
            not (self.project.named or self.failures or self.selection.ignore)
            and self.selection.select is None
            and len(self.tiers) == len(Tier)
        )
        return plan_baseline(findings, path, memory, is_whole)

    def _run(self, memory: Memory) -> Result:
        result = check(memory, self.selection)
        self.failures[:] = result.failures
        return result

    def _check(self, memory: Memory) -> tuple[Result, int]:
        result = self._run(memory)
        if not (path := self.baseline or baseline_path(self.project)):
            return result, 0
        result.findings, hidden = without_baseline(result.findings, path, memory)
        return result, hidden


def projects_for(
    named: Sequence[Path], environment: Environment, *, with_user: bool, all_projects: bool
) -> list[Project]:
    root_of = cache(lambda folder: find_root(folder, environment))
    groups: dict[Path, list[Path]] = {} if named else {root_of(environment.cwd): []}
    for path in named:
        groups.setdefault(root_of(path if path.is_dir() else path.parent), []).append(path)
    return [
        Project(
            root,
            environment,
            paths,
            with_user=with_user,
            all_projects=all_projects,
            with_foreign=True,
        )
        for root, paths in groups.items()
    ]
