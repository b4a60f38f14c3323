"""The outcome of a check, over one project or several."""

from collections import Counter
from pathlib import Path

from msgspec import Struct, field

from memlint.lint.engine import Result
from memlint.lint.merging import unfolded
from memlint.memory.memory import Memory
from memlint.memory.project import is_within
from memlint.model.environment import Environment
from memlint.model.finding import Finding
from memlint.model.rule import Rule


class Checked(Struct):
    environment: Environment
    memories: list[Memory] = []
    findings: list[tuple[Finding, Memory]] = []
    scanned: Counter[str] = field(default_factory=Counter)
    rules: dict[str, Rule] = {}  # by name
    failures: list[str] = []
    baselined: int = 0
    fixed: int = 0
    runs: list[str] = []  # that wrote the fixes

    def add(self, memory: Memory, result: Result) -> None:
        self.memories.append(memory)
        self.findings += ((finding, memory) for finding in result.findings)
        self.scanned += result.scanned
        self.rules |= {rule.name: rule for rule in memory.plugins.rules()}
        self.failures += (failure for failure in result.failures if failure not in self.failures)

    def unfold(self) -> None:
        self.findings = [(f, memory) for found, memory in self.findings for f in unfolded([found])]

    @property
    def all_passed_by(self) -> bool:
        """Paths were named, and each is left out on purpose. pre-commit names such paths."""
        return all(
            memory.project.named and all(_is_passed_by(p, memory) for p in memory.project.named)
            for memory in self.memories
        )

    @property
    def notices(self) -> list[str]:
        said = [n for m in self.memories for n in (*m.project.unread_notices, *m.notices)]
        if not self.scanned and self.all_passed_by and not said:
            said.append("nothing was checked: `exclude` in the settings covers every path named")
        return list(dict.fromkeys(said))


def _is_passed_by(path: Path, memory: Memory) -> bool:
    if any(is_within(path, place) for place in memory.project.unread):
        return True
    files = [file for store in memory.stores for file in store.files if is_within(file, path)]
    return all(map(memory.is_excluded, files or [path]))
