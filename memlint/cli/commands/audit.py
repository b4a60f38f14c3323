import os
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from memlint.cli.auditing import Auditor, find_file, parse_since, spelled_out
from memlint.cli.common import Format, exit_on_failures, project_of, run_plan, warn
from memlint.memory.memory import Memory
from memlint.model.errors import MemlintError
from memlint.plugins import Plugins
from memlint.report import audit_json, audit_text
from memlint.report.audit import AuditReport
from memlint.report.terminal import Paint


class OutputFormat(StrEnum):
    TEXT = "text"
    JSON = "json"
    MARKDOWN = "markdown"
    HTML = "html"


def command(
    paths: Annotated[
        list[str] | None, typer.Argument(help="Audit only these files and folders.")
    ] = None,
    transcripts: Annotated[
        list[str] | None, Option(metavar="DIR", help="Read these, and not the hosts' folders.")
    ] = None,
    since: Annotated[
        str | None, Option(metavar="WHEN", help="A date, a time, or a span such as 30d.")
    ] = None,
    explain: Annotated[
        str | None, Option(metavar="FILE", help="List the events behind one file's counts.")
    ] = None,
    diff: Annotated[bool, Option("--diff", help="Show how cold notes would be filed.")] = False,
    apply: Annotated[
        bool, Option("--apply", help="Write the path rules, and archive the cold notes.")
    ] = False,
    every_row: Annotated[bool, Option("--all", help="List every file in the table.")] = False,
    all_projects: Annotated[
        bool, Option("--all-projects", help="Include every project's auto-memory.")
    ] = False,
    output_format: Annotated[
        OutputFormat, Option(help="How to print the report.")
    ] = OutputFormat.TEXT,
    output_file: Annotated[
        str | None, Option(metavar="FILE", help="Write the report here.")
    ] = None,
) -> None:
    """Find out which memory files and skills sessions really use."""
    refiles = diff or apply
    if (refiles or explain) and output_format not in (OutputFormat.TEXT, OutputFormat.JSON):
        raise MemlintError("--explain, --diff and --apply print text or JSON only")
    if refiles and (explain or output_file):
        raise MemlintError("--diff and --apply cannot be used with --explain or --output-file")
    if explain and not paths and os.path.exists(explain):
        paths = [explain]
    project = project_of(paths and spelled_out(paths, all_projects), all_projects=all_projects)
    environment = project.environment
    folders = [environment.absolute(folder) for folder in transcripts or ()]
    auditor = Auditor(
        project, Plugins(environment), folders, parse_since(since, environment) if since else None
    )
    problems = auditor.scan()
    if refiles:
        return _refile(auditor, problems, apply and not diff, Format(output_format))

    memory = Memory(project, auditor.plugins)
    paint = Paint() if output_file else Paint.for_stdout(environment)
    if explain:
        text = _explain(explain, auditor, memory, output_format, paint)
    elif output_format is OutputFormat.TEXT:
        text = audit_text.render_text(auditor.report(memory, problems), paint, every_row)
    else:
        text = _render(auditor.report(memory, problems), auditor, output_format)
    memory.save_cache()
    if output_file:
        Path(output_file).write_text(text, "utf-8", "backslashreplace")
    else:
        print(text, end="")
    for problem in problems:
        warn(problem)
    nothing = [] if memory.judged else [f"found no memory files to audit in {project.root}"]
    return exit_on_failures([*auditor.plugins.failures, *nothing])


def _refile(auditor: Auditor, problems: list[str], write: bool, output_format: Format) -> None:
    if problems:  # a transcript that could not be read may hold the only read of a note
        exit_on_failures([*problems, "no note is filed until every transcript can be read"])
    run_plan(
        auditor.project,
        auditor.plan,
        "audit --apply",
        write=write,
        output_format=output_format,
        nothing="Nothing to file.",
        how_to_write="`--apply` carries this out.",
    )


def _explain(
    name: str, auditor: Auditor, memory: Memory, output_format: OutputFormat, paint: Paint
) -> str:
    audit = auditor.audit(memory)
    file = find_file(name, memory, audit)
    window = audit.store_windows[file.document.store]
    if output_format is OutputFormat.JSON:
        return audit_json.explain_json(file, window)
    return audit_text.explain_text(file, window, memory.environment, paint)


def _render(report: AuditReport, auditor: Auditor, output_format: OutputFormat) -> str:
    if output_format is OutputFormat.JSON:
        return audit_json.render_json(report)
    from memlint.report import audit_pages

    if output_format is OutputFormat.MARKDOWN:
        return audit_pages.render_markdown(report)
    return audit_pages.render_html(report, auditor.findings())
