"""Running rules over a memory, and deciding which of their findings are shown."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256

from msgspec import Struct, msgpack
from msgspec.structs import replace

from memlint.formats.globs import path_matcher
from memlint.lint.merging import fold_by_cause, most_specific
from memlint.lint.selection import EVERY_RULE, Selection, by_specificity, expand, select_rules
from memlint.lint.suppression import Suppressions
from memlint.memory.document import Document
from memlint.memory.extract import Extractor
from memlint.memory.memory import Memory
from memlint.model.finding import Finding
from memlint.model.rule import Rule
from memlint.state.cache import code_stamp


class Result(Struct):
    findings: list[Finding]
    scanned: Counter[str]  # kind -> files
    failures: list[str]  # plugins and rules that broke


class _FileFindings(Struct, array_like=True):
    findings: list[Finding]
    failures: list[str]


def check(memory: Memory, selection: Selection | None = None) -> Result:
    known = memory.plugins.rules()
    rules = select_rules(known, memory.config, selection or Selection())
    failures: dict[str, str] = {}  # by rule: one that breaks on every file is named once
    findings: list[Finding] = []
    file_findings = _file_findings(memory, [rule for rule in rules if rule.scope == "file"])
    file_findings.prepare(list(memory.judged))
    for document in memory.judged:
        result = file_findings(document)
        findings += result.findings
        for failure in result.failures:
            failures.setdefault(failure.partition(" failed")[0], failure)
    broken: list[str] = []
    for rule in rules:
        if rule.scope == "store":
            findings += (f for f in _run(rule, broken, memory) if memory.is_checked(f.path))

    findings = list(most_specific(findings, rules))
    suppressions = Suppressions(list(memory.judged), known)
    findings = [finding for finding in findings if not suppressions.hides(finding)]
    if not failures and not broken:
        unused = list(suppressions.unused({rule.name for rule in rules if rule.scope != "ignore"}))
        for rule in rules:
            for ignore in unused if rule.scope == "ignore" else ():
                findings += _run(rule, broken, ignore)

    findings = list(_configured(findings, memory, known))
    findings.sort(key=lambda f: (str(f.path), f.line, f.column, f.code, f.message))
    findings = list(fold_by_cause(findings))
    memory.save_cache()
    scanned = Counter(str(document.kind) for document in memory.judged)
    return Result(findings, scanned, [*memory.plugins.failures, *failures.values(), *broken])


def _run(rule: Rule, failures: list[str], *arguments: object) -> list[Finding]:
    try:
        return [
            replace(
                finding, code=rule.code, name=rule.name, severity=finding.severity or rule.severity
            )
            for finding in rule.check(*arguments)
        ]
    except Exception as error:
        where = f" on {arguments[0].path}" if isinstance(arguments[0], Document) else ""
        failures.append(
            f"rule {rule.code} {rule.name} failed{where}: {type(error).__name__}: {error}"
        )
        return []


def _file_findings(memory: Memory, rules: Sequence[Rule]) -> Extractor[_FileFindings]:
    def run(document: Document) -> _FileFindings:
        result = _FileFindings([], [])
        for rule in rules:
            if document.kind in rule.kinds and (not document.fault or EVERY_RULE in rule.overrides):
                result.findings += _run(rule, result.failures, document, memory.config)
        return result

    def stamp() -> bytes:
        sources = [(rule.code, code_stamp(rule.check.__code__.co_filename)) for rule in rules]
        return sha256(msgpack.encode([memory.config, sources])).digest()

    return Extractor(run, _FileFindings, "findings", stamp)


def _configured(
    findings: Iterable[Finding], memory: Memory, rules: Sequence[Rule]
) -> Iterator[Finding]:
    """Apply per-file ignores, and the severities and fix safety that the settings give."""
    config = memory.config

    def names(selectors: Iterable[str]) -> set[str]:
        return {rule.name for rule in expand(selectors, rules)}

    ignores = [
        (path_matcher([pattern], memory.project.root, memory.environment.home), names(selectors))
        for pattern, selectors in config.per_file_ignores.items()
    ]
    severities = {
        name: config.severity[selector]
        for selector in by_specificity(config.severity, rules)
        for name in names([selector])
    }
    unsafe = names(config.extend_unsafe_fixes)
    # A repository's settings may vouch for fixes to its own files only.
    safe_here, safe_anywhere = (
        names(config.extend_safe_fixes),
        names(memory.project.user_config.extend_safe_fixes),
    )
    for finding in findings:
        if any(finding.name in ignored and matches(finding.path) for matches, ignored in ignores):
            continue
        if finding.name in severities:
            finding = replace(finding, severity=severities[finding.name])
        if finding.fix and (finding.name in safe_here or finding.name in unsafe):
            document = memory.document(finding.path)
            ours = finding.name in safe_anywhere or (document and document.store.scope == "project")
            safe = finding.name not in unsafe and (finding.fix.safe or bool(ours))
            finding = replace(finding, fix=replace(finding.fix, safe=safe))
        yield finding
