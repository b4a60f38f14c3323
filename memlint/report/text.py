"""Findings for people."""

import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from memlint.lint.merging import fold_by_cause
from memlint.memory.document import Document
from memlint.memory.memory import Memory
from memlint.memory.store import Store
from memlint.model.environment import Environment
from memlint.model.finding import Finding, Severity
from memlint.model.kinds import Kind
from memlint.model.wording import count
from memlint.report.checked import Checked
from memlint.report.terminal import Paint, one_line, printable

INFO_PER_RULE = 5
_EXCERPT_WIDTH = 110
_STORES_NAMED = 12
_RELATED_SHOWN = 3
_COLOURS = {Severity.ERROR: "red", Severity.WARNING: "yellow", Severity.INFO: "blue"}
_NOUNS = {
    Kind.WIKI: ("wiki page", ""),
    Kind.VAULT: ("vault page", ""),
    Kind.INDEX: ("index", "indexes"),
    Kind.INSTRUCTIONS: ("instruction file", ""),
    Kind.RESOURCE: ("skill resource", ""),
    Kind.AGENT: ("subagent", ""),
    Kind.HOOKS: ("settings file", ""),
}


def render_text(checked: Checked, paint: Paint, *, in_full: bool = False) -> str:
    """Errors and warnings with their source; then `info`, a line each, and a few a rule."""
    environment = checked.environment
    lines: list[str] = []
    findings = checked.findings if in_full else list(_folded(checked))
    for finding, memory in findings:
        if finding.level is not Severity.INFO:
            lines += (*_with_source(finding, memory, paint), "")
    shown: Counter[str] = Counter()
    for finding, _ in findings:
        if finding.level is Severity.INFO:
            shown[finding.name] += 1
            if in_full or shown[finding.name] <= INFO_PER_RULE:
                lines.append(headline(finding, environment, paint))
    for name, number in shown.items():
        if not in_full and number > INFO_PER_RULE:
            lines.append(
                paint(
                    f"... and {number - INFO_PER_RULE} more; `--select {name}` lists them all",
                    "dim",
                )
            )
    return "\n".join([*lines, *([""] if shown else []), *summary(checked, paint), ""])


def render_concise(checked: Checked, paint: Paint) -> str:
    lines = [headline(finding, checked.environment, paint) for finding, _ in checked.findings]
    return "\n".join([*lines, *summary(checked, paint), ""])


def render_statistics(checked: Checked, paint: Paint) -> str:
    counts = Counter((finding.code, finding.name) for finding, _ in checked.findings)
    lines = [f"{number:6}  {code}  {name}" for (code, name), number in counts.most_common()]
    return "\n".join([*lines, *summary(checked, paint), ""])


def headline(finding: Finding, environment: Environment, paint: Paint) -> str:
    place = f"{one_line(environment.display(finding.path))}:{finding.line}:{finding.column}:"
    label = paint(f"{finding.level} {finding.code} {finding.name}:", _COLOURS[finding.level])
    return f"{paint(place, 'bold')} {label} {one_line(finding.message)}"


def summary(checked: Checked, paint: Paint) -> Iterator[str]:
    yield from (f"note: {one_line(notice)}" for notice in checked.notices)
    if not checked.scanned:
        return
    yield f"Scanned {count(checked.scanned.total(), 'file')}:"
    places = list(_places(checked))
    yield from places[:_STORES_NAMED]
    if len(places) > _STORES_NAMED:
        yield f"  and {count(len(places) - _STORES_NAMED, 'more place')}"
    if checked.fixed:
        undo = "; ".join(f"`memlint undo {run}`" for run in checked.runs)
        yield f"Fixed {count(checked.fixed, 'finding')}. {undo} puts it all back."
    levels = Counter(finding.level for finding, _ in checked.findings)
    totals = [
        count(levels[level], level, "info" if level is Severity.INFO else "")
        for level in Severity
        if levels[level]
    ]
    baselined = f" ({checked.baselined} more in the baseline)" if checked.baselined else ""
    yield paint(
        f"Found {', '.join(totals) or 'nothing'}{baselined}.", "bold" if totals else "green"
    )
    fixes = Counter(finding.fix.safe for finding, _ in checked.findings if finding.fix)
    offers = [
        f"{fixes[safe]} with {option}"
        for safe, option in ((True, "`--fix`"), (False, "`--fix --unsafe-fixes`"))
        if fixes[safe]
    ]
    if offers:
        yield f"Fixable: {', '.join(offers)}."


def _folded(checked: Checked) -> Iterator[tuple[Finding, Memory]]:
    for memory, pairs in groupby(checked.findings, itemgetter(1)):
        yield from ((f, memory) for f in fold_by_cause([f for f, _ in pairs], fixable=True))


def _places(checked: Checked) -> Iterator[str]:
    kinds: dict[Store, Counter[Kind]] = {}
    for memory in checked.memories:
        for document in memory.judged:
            kinds.setdefault(document.store, Counter())[document.kind] += 1
    for store, counts in kinds.items():
        nouns = ", ".join(
            count(number, *_NOUNS.get(kind, (kind, ""))) for kind, number in counts.most_common()
        )
        yield f"  {store.tier:<12}  {one_line(checked.environment.display(store.root))}  ({nouns})"


def _with_source(finding: Finding, memory: Memory, paint: Paint) -> Iterator[str]:
    environment = memory.environment
    yield headline(finding, environment, paint)
    marked = (finding.line, finding.column) != (finding.end_line, finding.end_column)
    if marked and (line := _source_line(memory.document(finding.path), finding.line)):
        start = finding.column - 1
        end = finding.end_column - 1 if finding.end_line == finding.line else len(line)
        text, start, end = _window(line, start, end)
        yield f"{paint(f'{finding.line:5} |', 'dim')} {text}"
        carets = " " * _width(text[:start]) + "^" * max(1, _width(text[start:end]))
        yield f"{paint('      |', 'dim')} {paint(carets, _COLOURS[finding.level])}"
    for related in finding.related[:_RELATED_SHOWN]:
        place = f"{environment.display(related.path)}:{related.line}"
        lead = f"{related.message}:" if related.message else "see"
        yield one_line(f"      = {lead} {place}")
        document = memory.document(related.path)
        if (
            document
            and document.kind is not Kind.GRAPH
            and (line := _source_line(document, related.line)).strip("- ")
        ):
            yield f"{paint(f'{related.line:5} |', 'dim')} {_window(line, 0, 0)[0]}"
    if len(finding.related) > _RELATED_SHOWN:
        more = count(len(finding.related) - _RELATED_SHOWN, "more place")
        hint = f"; `--select {finding.name}` lists them all" if finding.folded else ""
        yield f"      = and {more}{hint}"
    if finding.fix:
        label = "fix" if finding.fix.safe else "unsafe fix"
        yield one_line(f"      = {label}: {finding.fix.title}")


def _source_line(document: Document | None, number: int) -> str:
    if document is None:
        return ""
    span = document.line(number)
    return _printable_text(document)[span.start : span.end].replace("\t", " ")


@lru_cache(maxsize=64)
def _printable_text(document: Document) -> str:
    # Masked whole, since a private key is known only by the lines around it.
    return printable(document.text)


def _window(line: str, start: int, end: int) -> tuple[str, int, int]:
    """The part of a long line that shows the mark, and the mark's place in it."""
    left = max(0, start - 30) if end > _EXCERPT_WIDTH else 0
    right = left + _EXCERPT_WIDTH
    text = (
        ("…" if left else "") + line[left + bool(left) : right] + ("…" if right < len(line) else "")
    )
    return text, start - left, min(end, right) - left


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(
        0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1
        for c in text
    )
