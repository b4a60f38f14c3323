"""The weekly lint: save a report, and note what is new in it."""

from pathlib import Path

from memlint.memory.project import Project
from memlint.model.wording import count
from memlint.session.loading import memory_of
from memlint.state.folders import folder_key, write_private
from memlint.state.sessions import JobRun, is_due, last_run

REPORTS_KEPT = 12
_NEWS_LINES = 3


def lint_if_due(project: Project) -> JobRun | None:
    """Asked again under the lock, since two sessions may start at once."""
    return weekly_lint(project) if is_due(project.environment, project.main, "lint") else None


def weekly_lint(project: Project) -> JobRun:
    from memlint.report.checked import Checked
    from memlint.report.terminal import Paint
    from memlint.report.text import render_text
    from memlint.session.findings import by_fingerprint, describe, lint

    environment = project.environment
    memory = memory_of(project)
    result = lint(memory)
    checked = Checked(environment)
    checked.add(memory, result)
    report = _save(render_text(checked, Paint()), project)

    found = by_fingerprint(result.findings, memory)
    earlier = last_run(environment, project.main, "lint")
    known = set(earlier.findings if earlier else ())
    new = [finding for key, finding in found.items() if key not in known]
    news = [describe(finding, memory) for finding in new[:_NEWS_LINES]]
    if new:
        total = f"{count(len(new), 'new finding')}, of {len(found):,} in all"
        news.insert(0, f"The weekly lint has {total}. Report: {environment.display(report)}")
    failure = next(iter(result.failures), "")
    return JobRun(environment.now, failure, str(report), news, list(found))


def _save(text: str, project: Project) -> Path:
    folder = project.environment.state_dir / "reports" / folder_key(project.main)
    report = folder / f"{project.environment.today}.txt"
    write_private(report, text.encode(errors="backslashreplace"))
    for old in sorted(set(folder.glob("*.txt")) - {report}, reverse=True)[REPORTS_KEPT - 1 :]:
        old.unlink(missing_ok=True)
    return report
