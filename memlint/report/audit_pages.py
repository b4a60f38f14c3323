"""An audit as Markdown, and as one HTML page. Every value is masked and escaped on its way in."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

import jinja2

from memlint.model.finding import Finding
from memlint.model.wording import count
from memlint.report.audit import AuditReport, day
from memlint.report.audit_charts import timeline, treemap
from memlint.report.terminal import one_line
from memlint.usage.results import Verdict

# An underscore inside a word is no emphasis, and most notes have one in their name.
_MARKUP = r"[][\\`*<>|&~$@#]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\."


def render_markdown(report: AuditReport) -> str:
    return _template("audit.md.jinja", _markdown_text).render(report=report)


def render_html(report: AuditReport, findings: Sequence[Finding]) -> str:
    notes = sorted(
        report.audit.notes,
        key=lambda note: (
            -note.reads,
            -list(Verdict).index(note.verdict),
            -len(note.document.data),
        ),
    )
    return _template("audit.html.jinja", _text).render(
        report=report,
        findings=sorted(findings, key=lambda finding: -finding.level.rank),
        timeline=timeline(report.audit),
        notes=notes,
        treemap=treemap,
        verdicts=list(Verdict),
    )


def _template(name: str, finalize: Callable[[object], str]) -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=jinja2.select_autoescape(["html.jinja"]),
        finalize=finalize,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(day=day, counted=count)
    return environment.get_template(name)


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.1f}"
    return f"{value:,}" if isinstance(value, int) else one_line(str(value))


def _markdown_text(value: object) -> str:
    return re.sub(_MARKUP, r"\\\g<0>", _text(value))
