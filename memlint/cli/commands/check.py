import os
from collections.abc import Callable, Collection
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from memlint.cli.checking import Checker, projects_for
from memlint.cli.common import exit_on_failures, named_paths, say, warn
from memlint.lint.selection import Selection
from memlint.model.environment import Environment
from memlint.model.errors import MemlintError
from memlint.model.finding import Severity
from memlint.model.kinds import Tier
from memlint.model.plan import Plan
from memlint.plugins import Plugins
from memlint.report import text
from memlint.report.checked import Checked
from memlint.report.terminal import Paint, to_json


class OutputFormat(StrEnum):
    TEXT = "text"
    CONCISE = "concise"
    JSON = "json"
    SARIF = "sarif"
    GITHUB = "github"


class FailOn(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    INFO = "info"
    NEVER = "never"


Rules = list[str] | None


def _check_command(tiers: Collection[Tier], files: str, description: str) -> Callable[..., None]:
    def command(
        paths: Annotated[
            list[str] | None, typer.Argument(help="Judge only these; the rest is read as context.")
        ] = None,
        select: Annotated[
            Rules, Option(metavar="RULES", help="Run only these: codes, prefixes or names.")
        ] = None,
        extend_select: Annotated[Rules, Option(metavar="RULES", help="Run these as well.")] = None,
        ignore: Annotated[Rules, Option(metavar="RULES", help="Leave these out.")] = None,
        fix: Annotated[bool, Option("--fix", help="Apply the safe fixes.")] = False,
        unsafe_fixes: Annotated[
            bool, Option("--unsafe-fixes", help="Include fixes that could change a meaning.")
        ] = False,
        diff: Annotated[bool, Option("--diff", help="Show the fixes, and write nothing.")] = False,
        statistics: Annotated[
            bool, Option("--statistics", help="Count the findings of each rule.")
        ] = False,
        output_format: Annotated[
            OutputFormat, Option(help="How to print the findings.")
        ] = OutputFormat.TEXT,
        output_file: Annotated[
            str | None, Option(metavar="FILE", help="Write the report here.")
        ] = None,
        fail_on: Annotated[
            FailOn | None, Option(help="The least severity that exits 1.  [default: error]")
        ] = None,
        baseline: Annotated[
            str | None, Option(metavar="FILE", help="Hide the findings recorded here.")
        ] = None,
        write_baseline: Annotated[
            bool, Option("--write-baseline", help="Record these findings as accepted.")
        ] = False,
        all_projects: Annotated[
            bool, Option("--all-projects", help="Include every project's auto-memory.")
        ] = False,
        no_user: Annotated[
            bool, Option("--no-user", help="Read nothing outside the repository.")
        ] = False,
        no_cache: Annotated[
            bool, Option("--no-cache", help="Neither read nor write the cache.")
        ] = False,
    ) -> None:
        environment = Environment.current()
        named = named_paths(paths, environment)
        selection = Selection(_split(select) or None, _split(extend_select), _split(ignore))
        baseline_path = environment.absolute(baseline) if baseline else None
        plugins = Plugins(None if no_cache else environment)
        checkers = [
            Checker(project, plugins, selection, tiers, not no_cache, baseline_path)
            for project in projects_for(
                named, environment, with_user=not no_user, all_projects=all_projects
            )
        ]
        if write_baseline:
            return _write_baselines(checkers)
        if diff:
            return _show_fixes(checkers, unsafe_fixes, output_format)

        checked = Checked(environment)
        for checker in checkers:
            if fix:
                _fix(checker, unsafe_fixes, checked)
            checker.report(checked)
        if selection.select and output_format in (OutputFormat.TEXT, OutputFormat.CONCISE):
            checked.unfold()
        paint = Paint() if output_file else Paint.for_stdout(environment)
        report = _render(checked, output_format, paint, statistics, in_full=bool(selection.select))
        if output_file:
            _write_report(report, environment.absolute(output_file), checked)
        else:
            print(report, end="")

        if not checked.scanned and not checked.all_passed_by:
            places = ", ".join(map(str, named or [checkers[0].project.root]))
            checked.failures.append(f"found no {files} in {places}, so nothing was checked")
        exit_on_failures(checked.failures)
        if fail_on is not FailOn.NEVER and any(
            finding.level.rank >= Severity(fail_on or memory.config.fail_on).rank
            for finding, memory in checked.findings
        ):
            raise typer.Exit(1)
        return None

    command.__doc__ = description
    return command


def _split(selectors: Rules) -> tuple[str, ...]:
    return tuple(",".join(selectors or ()).replace(",", " ").split())


def _write_report(report: str, path: Path, checked: Checked) -> None:
    """Never over a note, nor through a repository's symlink to some place outside it."""
    real = Path(os.path.realpath(path))
    for memory in checked.memories:
        project = memory.project
        if memory.document(path) or memory.document(real):
            raise MemlintError(f"will not write the report over {path}: it is a memory file")
        if (
            project.in_git
            and project.holds(path)
            and not real.is_relative_to(project.root.resolve())
        ):
            raise MemlintError(f"will not write {path}: it leads to {real}, outside the project")
    path.write_text(report, "utf-8", "backslashreplace")


def _fix(checker: Checker, unsafe: bool, checked: Checked) -> None:
    from memlint.changes.writer import apply

    outcome = apply(
        checker.load, partial(checker.plan_fixes, unsafe=unsafe), checker.project, "check --fix"
    )
    for refused in outcome.plan.suggestions:
        warn(f"did not fix {refused.path}: {refused.reason}")
    if outcome.run:
        checked.fixed += len(outcome.plan.actions)
        checked.runs.append(outcome.run.id)


def _show_fixes(checkers: list[Checker], unsafe: bool, output_format: OutputFormat) -> None:
    from memlint.report.plans import plan_object, render_plan

    plans = [checker.plan_fixes(checker.load(), unsafe) for checker in checkers]
    environment = checkers[0].project.environment
    if output_format is OutputFormat.JSON:
        actions = tuple(action for plan in plans for action in plan.actions)
        refused = tuple(action for plan in plans for action in plan.suggestions)
        print(to_json(plan_object(Plan(actions, (), refused), False, None)), end="")
    else:
        paint = Paint.for_stdout(environment)
        shown = "".join(render_plan(plan, environment, paint) for plan in plans)
        print(shown or "Nothing to fix.\n", end="")
    exit_on_failures(_failures(checkers))
    raise typer.Exit(any(plan.changes for plan in plans))


def _write_baselines(checkers: list[Checker]) -> None:
    from memlint.changes.writer import apply

    for checker in checkers:
        named = [checker.baseline] if checker.baseline else []
        plan = apply(
            checker.load, checker.plan_baseline, checker.project, "check --write-baseline", named
        ).plan
        for action in plan.actions:
            say(f"Wrote {checker.project.environment.display(action.path)}, to {action.reason}.")
        if not plan.actions:
            say("The baseline is up to date.")
    exit_on_failures(_failures(checkers))


def _failures(checkers: list[Checker]) -> list[str]:
    return list(dict.fromkeys(failure for checker in checkers for failure in checker.failures))


def _render(
    checked: Checked, output_format: OutputFormat, paint: Paint, statistics: bool, in_full: bool
) -> str:
    if output_format in (OutputFormat.TEXT, OutputFormat.CONCISE) and statistics:
        return text.render_statistics(checked, paint)
    if output_format is OutputFormat.TEXT:
        return text.render_text(checked, paint, in_full=in_full)
    if output_format is OutputFormat.CONCISE:
        return text.render_concise(checked, paint)
    from memlint.report import machine

    renderers = {
        "json": machine.render_json,
        "sarif": machine.render_sarif,
        "github": machine.render_github,
    }
    return renderers[output_format](checked)


command = _check_command(
    tuple(Tier), "memory files", "Lint all the memory that an agent started here has."
)
lint_memory = _check_command(
    (Tier.WIKI, Tier.VAULT, Tier.AUTO_MEMORY, Tier.INSTRUCTIONS),
    "wiki pages, notes or instruction files",
    "Lint the wiki, the vault, auto-memory and instruction files.",
)
lint_skills = _check_command(
    (Tier.SKILLS,),
    "skills, commands, subagents or hooks",
    "Lint skills, commands, subagents and hooks.",
)
