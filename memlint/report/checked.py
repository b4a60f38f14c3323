"""The outcome of a check, over one project or several."""

from collections import Counter

from msgspec import Struct, field

from memlint.lint.engine import Result
from memlint.memory.memory import Memory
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

    @property
    def notices(self) -> list[str]:
        return list(dict.fromkeys(notice for memory in self.memories for notice in memory.notices))
