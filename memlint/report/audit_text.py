"""An audit, for a terminal."""

import os
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from memlint.formats.secrets import quote
from memlint.model.environment import Environment
from memlint.model.wording import count
from memlint.report.audit import AuditReport, Section, day
from memlint.report.terminal import Paint, one_line
from memlint.usage.results import FileUse, Verdict, Window

_ROWS_A_VERDICT = 20
_ROW = "  {} {:>5} {:>6} {:>8} {:>5} {:>5} {:>8}  {:10}  {}"
_HEADINGS = ("reads", "upkeep", "sessions", "uses", "loads", "searches", "last read", "file")
_VERDICT_WIDTH = max(map(len, Verdict))
_COLOURS = {Verdict.NEVER_READ: "red", Verdict.UPKEEP_ONLY: "yellow", Verdict.READ: "green"}


def render_text(report: AuditReport, paint: Paint, every_row: bool = False) -> str:
    """The figures come last, where a long table leaves them on the screen."""
    sections = [section for section in report.sections if section.window.sessions or every_row]
    paragraphs = [
        *(_table(report, section, paint, every_row) for section in sections),
        _replays(report, paint),
        _filing(report, paint),
        filter(None, [one_line(report.evidence), paint(report.headline, "bold"), report.caveat]),
    ]
    return "\n\n".join(filter(None, map("\n".join, paragraphs))) + "\n"


def explain_text(file: FileUse, window: Window, environment: Environment, paint: Paint) -> str:
    name = paint(one_line(environment.display(file.path)), "bold")
    lines = [
        f"{name}: {paint(file.verdict, _COLOURS.get(file.verdict, 'dim'))}, going by {window}",
        f"{count(file.reads, 'read')} by working sessions, and {file.upkeep_reads:,} in upkeep.",
    ]
    for event in file.occurrences:
        source = f"{one_line(environment.display(Path(event.transcript)))}:{event.line}"
        gone = "" if os.path.exists(event.transcript) else " (since deleted)"
        lines.append(
            f"  {event.moment.astimezone():%Y-%m-%d %H:%M}  {event.use:6}  "
            f"{'upkeep' if event.upkeep else 'working':7}  {source}{gone}"
        )
    if file.verdict is Verdict.TOO_NEW:
        lines.append("Nothing shows that it was there when the first of those sessions began.")
    return "\n".join(lines) + "\n"


def _table(report: AuditReport, section: Section, paint: Paint, every_row: bool) -> Iterator[str]:
    yield f"{paint(one_line(report.place(section.store)), 'bold')} ({section.facts})"
    yield paint(_ROW.format("verdict".ljust(_VERDICT_WIDTH), *_HEADINGS), "dim")
    for verdict, group in groupby(section.files, lambda file: file.verdict):
        files = list(group)
        shown = files if every_row else files[:_ROWS_A_VERDICT]
        yield from (_row(report, file, paint) for file in shown)
        if rest := len(files) - len(shown):
            yield paint(f"  … and {rest:,} more {verdict}; `--all` lists them", "dim")


def _row(report: AuditReport, file: FileUse, paint: Paint) -> str:
    verdict = paint(file.verdict.ljust(_VERDICT_WIDTH), _COLOURS.get(file.verdict, "dim"))
    counts = (file.reads, file.upkeep_reads, file.sessions, file.uses, file.loads, file.searches)
    name = one_line(report.name(file.document))
    if advice := report.advice(file.document):
        name += paint(f" → {one_line(advice)}", "cyan")
    return _ROW.format(verdict, *(n or "-" for n in counts), day(file.last_read) or "-", name)


def _replays(report: AuditReport, paint: Paint) -> Iterator[str]:
    if report.replays:
        yield paint("Guards, replayed over these sessions", "bold")
    for replay in report.replays:
        yield f"  {one_line(str(replay))}"
        for action in replay.examples:
            subject = report.environment.display(action.path) if action.path else action.command
            yield f"    {day(action.time)}  {one_line(quote(subject or ''))}"


def _filing(report: AuditReport, paint: Paint) -> Iterator[str]:
    if report.filings:
        yield paint("Filing by trigger", "bold")
        yield from (f"  {one_line(line)}" for line in report.filing_summary)
        yield "  `--diff` shows the change and `--apply` makes it. Name notes to file only those."
