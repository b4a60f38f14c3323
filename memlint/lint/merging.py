"""One fault gets one finding."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from memlint.lint.selection import EVERY_RULE
from memlint.model.finding import Finding, Related
from memlint.model.rule import Rule

FOLD_FROM = 5


def most_specific(findings: Sequence[Finding], rules: Sequence[Rule]) -> Iterator[Finding]:
    """Drop what another rule overrides, unless it is the graver of the two.

    A rule that overrides `ALL` speaks for its whole file.
    """
    overrides = {rule.name: rule.overrides for rule in rules}
    files: dict[Path, str] = {}
    lines: dict[tuple[Path, int, str], list[Finding]] = {}
    for finding in findings:
        for name in overrides[finding.name]:
            if name == EVERY_RULE:
                files[finding.path] = finding.name
            for line in range(finding.line, finding.end_line + 1):
                lines.setdefault((finding.path, line, name), []).append(finding)
    losers = {
        rival if rival.level.rank < finding.level.rank else finding
        for finding in findings
        for rival in lines.get((finding.path, finding.line, finding.name), ())
        if _overlap(finding, rival)
    }
    for finding in dict.fromkeys(findings):
        if files.get(finding.path, finding.name) == finding.name and finding not in losers:
            yield finding


def _overlap(a: Finding, b: Finding) -> bool:
    start = max((a.line, a.column), (b.line, b.column))
    return start <= min((a.end_line, a.end_column), (b.end_line, b.end_column))


def fold_by_cause(findings: Sequence[Finding], *, fixable: bool = False) -> Iterator[Finding]:
    """Many findings with one cause become the first of them, with the others as related places.

    Those with fixes stay apart for the fixer, and are folded only to be shown.
    """
    groups: dict[tuple[str, str], list[Finding]] = {}
    for finding in findings:
        if finding.cause and bool(finding.fix) == fixable:
            groups.setdefault((finding.name, finding.cause), []).append(finding)
    for finding in findings:
        group = groups.get((finding.name, finding.cause), [])
        if len(group) < FOLD_FROM or bool(finding.fix) != fixable:
            yield finding
        elif finding is group[0]:
            yield replace(
                finding,
                message=f"{finding.message} ({len(group) - 1} more like it: {finding.cause})",
                severity=max((other.level for other in group), key=lambda level: level.rank),
                related=tuple(Related(other.path, other.line) for other in group[1:]),
                folded=tuple(group),
            )


def unfolded(findings: Iterable[Finding]) -> list[Finding]:
    return [each for finding in findings for each in finding.folded or (finding,)]
