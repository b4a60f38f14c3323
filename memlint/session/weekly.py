"""The weekly lint: save a report, and note what is new in it."""

from pathlib import Path

from memlint.memory.project import Project
from memlint.model.wording import count
from memlint.session.loading import memory_of
from memlint.state.folders import folder_key, write_private
from memlint.state.sessions import JobRun, is_due, open_records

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
    known = _known_findings(project)
    new = [key for key in found if key not in known]
    news = [describe(found[key], memory) for key in new[:_NEWS_LINES]]
    if new:
        total = f"{count(len(new), 'new finding')}, of {len(found):,} in all"
        news.insert(0, f"The weekly lint has {total}. Report: {environment.display(report)}")
    failure = next(iter(result.failures), "")
    return JobRun(environment.now, failure, str(report), news, list(found), new)


def _known_findings(project: Project) -> set[str]:
    """News that no session has had yet is still news."""
    with open_records(project.environment, project.main) as records:
        if not (earlier := records.last_run("lint")):
            return set()
        was_told = earlier.news_key("lint") in records.told()
    return set(earlier.findings).difference(() if was_told else earlier.new_findings)


def _save(text: str, project: Project) -> Path:
    folder = project.environment.state_dir / "reports" / folder_key(project.main)
    report = folder / f"{project.environment.today}.txt"
    write_private(report, text.encode(errors="backslashreplace"))
    for old in sorted(set(folder.glob("*.txt")) - {report}, reverse=True)[REPORTS_KEPT - 1 :]:
        old.unlink(missing_ok=True)
    return report
