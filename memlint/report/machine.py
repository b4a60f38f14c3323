"""Findings for programs: JSON, SARIF and GitHub annotations."""

import os
from collections import Counter
from pathlib import Path
from typing import Any
from urllib.parse import quote

from memlint import __version__
from memlint.lint.baseline import fingerprint
from memlint.memory.memory import Memory
from memlint.model.finding import Finding, Severity
from memlint.model.rule import Rule
from memlint.report.checked import Checked
from memlint.report.terminal import Paint, printable, to_json
from memlint.report.text import summary

_SARIF_LEVELS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.INFO: "note"}
_GITHUB_LEVELS = _SARIF_LEVELS | {Severity.INFO: "notice"}
_SARIF_TEXT_LIMIT = 1024
_GITHUB_DATA = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_GITHUB_PROPERTY = _GITHUB_DATA | str.maketrans({":": "%3A", ",": "%2C"})


def render_json(checked: Checked) -> str:
    return to_json(
        {
            "scanned": dict(checked.scanned),
            "findings": [finding_object(finding) for finding, _ in checked.findings],
            "fixed": checked.fixed,
            "runs": checked.runs,
            "baselined": checked.baselined,
            "notices": checked.notices,
            "failures": checked.failures,
        }
    )


def finding_object(finding: Finding) -> dict[str, Any]:
    fix = finding.fix
    return {
        "code": finding.code,
        "name": finding.name,
        "severity": finding.level,
        "message": finding.message,
        "path": finding.path,
        "line": finding.line,
        "column": finding.column,
        "end_line": finding.end_line,
        "end_column": finding.end_column,
        "related": [
            {"path": r.path, "line": r.line, "message": r.message} for r in finding.related
        ],
        "fix": fix and {"title": fix.title, "safe": fix.safe},
    }


def render_sarif(checked: Checked) -> str:
    seen: Counter[str] = Counter()
    results = []
    for finding, memory in checked.findings:
        key = fingerprint(finding, memory)
        seen[key] += 1
        region = {
            "startLine": finding.line,
            "startColumn": finding.column,
            "endLine": finding.end_line,
            "endColumn": finding.end_column,
        }
        results.append(
            {
                "ruleId": finding.code,
                "level": _SARIF_LEVELS[finding.level],
                # Brackets would make a link of a note's text.
                "message": {"text": finding.message.replace("[", r"\[").replace("]", r"\]")},
                "partialFingerprints": {"primaryLocationLineHash": f"{key}:{seen[key]}"},
                "locations": [_location(finding.path, memory, region)],
                "relatedLocations": [
                    {"id": number, **_location(related.path, memory, {"startLine": related.line})}
                    for number, related in enumerate(finding.related, 1)
                ],
            }
        )
    driver = {
        "name": "memlint",
        "version": __version__,
        "rules": [_sarif_rule(rule) for rule in checked.rules.values()],
    }
    run = {
        "tool": {"driver": driver},
        "columnKind": "unicodeCodePoints",
        "invocations": [{"executionSuccessful": not checked.failures}],
        "results": results,
    }
    return to_json(
        {
            "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
            "version": "2.1.0",
            "runs": [run],
        }
    )


def render_github(checked: Checked) -> str:
    lines = []
    for finding, memory in checked.findings:
        properties: dict[str, object] = {
            "title": f"memlint {finding.code} {finding.name}",
            "file": _in_repository(finding.path, memory),
            "line": finding.line,
            "endLine": finding.end_line,
        }
        if finding.line == finding.end_line:
            properties |= {"col": finding.column, "endColumn": finding.end_column}
        written = ",".join(
            f"{key}={printable(str(value)).translate(_GITHUB_PROPERTY)}"
            for key, value in properties.items()
        )
        others = "".join(
            f"\nSee {_in_repository(r.path, memory)}:{r.line}" for r in finding.related
        )
        message = printable(finding.message + others).translate(_GITHUB_DATA)
        lines.append(f"::{_GITHUB_LEVELS[finding.level]} {written}::{message}")
    return "\n".join([*lines, *summary(checked, Paint()), ""])


def _sarif_rule(rule: Rule) -> dict[str, Any]:
    return {
        "id": rule.code,
        "name": rule.name,
        "shortDescription": {"text": rule.summary[:_SARIF_TEXT_LIMIT]},
        "fullDescription": {"text": rule.documentation.partition("\n\nBad")[0][:_SARIF_TEXT_LIMIT]},
        "help": {"text": rule.documentation, "markdown": rule.documentation},
        "defaultConfiguration": {"level": _SARIF_LEVELS[rule.severity]},
    }


def _location(path: Path, memory: Memory, region: dict[str, int]) -> dict[str, Any]:
    place = _in_repository(path, memory)
    uri = Path(place).as_uri() if Path(place).is_absolute() else quote(os.fsencode(place))
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}


def _in_repository(path: Path, memory: Memory) -> str:
    real = Path(os.path.realpath(path))
    return (memory.project.relative(real) or ".") if memory.project.holds(real) else str(real)
