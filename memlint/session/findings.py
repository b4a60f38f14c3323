"""Findings as the hooks pass them on: errors and warnings, a line each."""

from collections.abc import Iterable

from memlint.lint.baseline import baseline_path, fingerprint, without_baseline
from memlint.lint.engine import Result, check
from memlint.lint.selection import Selection
from memlint.memory.memory import Memory
from memlint.model.finding import Finding, Severity
from memlint.report.terminal import one_line
from memlint.session.wording import shorten

# These read git history, and say little of a file that was written just now.
_SLOW_RULES = ("COD", "AGE001")


def lint(memory: Memory, selection: Selection | None = None) -> Result:
    """As `memlint check` would, baseline included."""
    result = check(memory, selection)
    if path := baseline_path(memory.project):
        result.findings, _ = without_baseline(result.findings, path, memory)
    return result


def quick_findings(memory: Memory) -> dict[str, Finding]:
    return by_fingerprint(lint(memory, Selection(ignore=_SLOW_RULES)).findings, memory)


def by_fingerprint(findings: Iterable[Finding], memory: Memory) -> dict[str, Finding]:
    """Errors first, then warnings."""
    serious = [finding for finding in findings if finding.level is not Severity.INFO]
    serious.sort(key=lambda finding: -finding.level.rank)
    # A fingerprint knows a file outside the project by its name alone, as every skill's is.
    return {f"{fingerprint(f, memory)} {bytes(f.path.parent)!r}": f for f in serious}


def describe(finding: Finding, memory: Memory) -> str:
    display = memory.environment.display
    proof = "".join(f" (see {display(r.path)}:{r.line})" for r in finding.related[:1])
    place = f"{display(finding.path)}:{finding.line}"
    return one_line(f"{place}: {finding.level} {finding.name}: {shorten(finding.message)}{proof}")
