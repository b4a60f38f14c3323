"""Findings that a project has accepted for now, known by content so that lines may move."""

import re
from collections import Counter
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

import msgspec
from msgspec import Struct

from memlint.formats.secrets import mask
from memlint.formats.text import MEBIBYTE, Fault, read_bytes
from memlint.lint.merging import fold_by_cause, unfolded
from memlint.memory.memory import Memory
from memlint.memory.project import Project
from memlint.model.errors import MemlintError
from memlint.model.finding import Finding
from memlint.model.plan import Action, Change, Plan
from memlint.model.wording import count

FORMAT = 1
DEFAULT_BASELINE = ".memlint-baseline.json"
_MAX_BYTES = 64 * MEBIBYTE


class _Accepted(Struct, frozen=True, order=True):
    rule: str
    fingerprint: str
    count: int


class _Baseline(Struct, frozen=True):
    format: int
    findings: list[_Accepted]


def baseline_path(project: Project) -> Path | None:
    """The baseline that the settings name, or else the default one if it exists."""
    if project.config.baseline:
        return project.environment.absolute(project.config.baseline, project.root)
    default = project.root / DEFAULT_BASELINE
    return default if default.exists() else None


def fingerprint(finding: Finding, memory: Memory) -> str:
    """The same after lines move, days pass or the repository is cloned elsewhere."""
    project, document = memory.project, memory.document(finding.path)
    place = project.relative(finding.path) if project.holds(finding.path) else finding.path.name
    marked = ""
    if document and not document.fault:
        line = document[document.line(finding.line)]
        # A long line is a graph's entity, which grows around the finding.
        start = finding.column - 1
        end = finding.end_column - 1 if finding.end_line == finding.line else len(line)
        marked = f"{line if len(line) <= 400 else ''}\0{line[start:end]}"
    identity = "\0".join([finding.name, place, *mask(marked).split()])
    if not marked.strip("\0-"):
        identity += re.sub(r"[\d,]+|\S*[/\\]\S*", "", finding.message)
    return sha256(identity.encode(errors="backslashreplace")).hexdigest()[:20]


def without_baseline(
    findings: Iterable[Finding], path: Path, memory: Memory
) -> tuple[list[Finding], int]:
    """The new findings, and how many are hidden. A new one is not hidden by folding with old."""
    allowance = Counter({item.fingerprint: item.count for item in _read(path)[1].findings})
    fresh = []
    for finding in (found := unfolded(findings)):
        key = fingerprint(finding, memory)
        allowance[key] -= 1
        if allowance[key] < 0:
            fresh.append(finding)
    return list(fold_by_cause(fresh)), len(found) - len(fresh)


def plan_baseline(findings: list[Finding], path: Path, memory: Memory, is_whole: bool) -> Plan:
    """A run over only some files or rules adds to the baseline, and drops nothing."""
    # Reading it first refuses to overwrite a file that is no baseline.
    before, earlier = _read(path) if path.exists() else (None, _Baseline(FORMAT, []))
    counts = Counter((finding.name, fingerprint(finding, memory)) for finding in unfolded(findings))
    if not is_whole:
        counts |= Counter({(item.rule, item.fingerprint): item.count for item in earlier.findings})
    baseline = _Baseline(FORMAT, sorted(_Accepted(*key, number) for key, number in counts.items()))
    after = msgspec.json.format(msgspec.json.encode(baseline)) + b"\n"
    action = Action("baseline", path, f"accept {count(counts.total(), 'finding')}")
    return Plan((action,), (Change(path, before, after),)) if before != after else Plan()


def _read(path: Path) -> tuple[bytes, _Baseline]:
    data = read_bytes(path, _MAX_BYTES)
    if isinstance(data, Fault):
        raise MemlintError(
            f"cannot read the baseline {path}: {data.cause}; `--write-baseline` makes one"
        )
    try:
        baseline = msgspec.json.decode(data.decode("utf-8-sig"), type=_Baseline)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise MemlintError(f"{path} is not a memlint baseline: {error}") from None
    if baseline.format > FORMAT:
        raise MemlintError(f"{path} has baseline format {baseline.format}; upgrade memlint")
    return data, baseline
