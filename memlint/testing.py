"""Testing rules: lay a project out in a scratch folder, and compare what is found with a case.

docs/plugins.md gives the format of case files.
"""

import os
import re
import subprocess
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from pathlib import Path
from types import SimpleNamespace

import msgspec
from msgspec import Struct

from memlint.changes.writer import apply
from memlint.lint.engine import check
from memlint.lint.fixing import plan_fixes
from memlint.lint.selection import Selection
from memlint.memory.host_settings import project_slug
from memlint.memory.memory import Memory
from memlint.memory.project import Project
from memlint.model.environment import Environment
from memlint.model.finding import Finding
from memlint.model.rule import Rule
from memlint.plugins import Plugins, hookimpl

TODAY = "2026-06-01"
_EXAMPLE = r"(?ms)^(?P<fence>`{3,})\w+ (?P<path>\S+)\n(?P<text>.*?)^(?P=fence)$"


class Commit(Struct, frozen=True, forbid_unknown_fields=True):
    files: dict[str, str] = {}
    delete: list[str] = []
    date: str = "2026-01-01"
    message: str = "Change"


class Case(Struct, frozen=True, forbid_unknown_fields=True):
    """A finding is `path:line name`, and optionally a severity and `: part of its message`."""

    name: str
    files: dict[str, str] = {}
    commits: list[Commit] = []
    findings: list[str] = []
    fixed: dict[str, str | bool] = {}  # texts after all fixes; false for a file that is gone
    select: list[str] = []
    paths: list[str] = []
    today: str = TODAY


class Workspace:
    """A project and a home in a scratch folder.

    A name is relative to the project. `~/` is the home, and `~memory/` the project's auto-memory.
    """

    def __init__(self, folder: Path, rules: Iterable[Rule] = (), today: str = TODAY) -> None:
        self.root = folder.resolve() / "project"
        self.home = folder.resolve() / "home"
        self.root.mkdir(parents=True, exist_ok=True)
        self.home.mkdir(exist_ok=True)
        self.today = today
        self._rules = list(rules)

    @property
    def variables(self) -> dict[str, str]:
        """An environment in which memlint, git and the agents see nothing of the real home."""
        folders = {
            "HOME": "", "USERPROFILE": "", "CLAUDE_CONFIG_DIR": ".claude", "CODEX_HOME": ".codex",
            "XDG_CONFIG_HOME": ".config", "XDG_CACHE_HOME": ".cache",
            "XDG_STATE_HOME": ".local/state", "XDG_DATA_HOME": ".local/share",
        }  # fmt: skip
        inherited = {
            name: os.environ[name] for name in ("PATH", "SYSTEMROOT") if name in os.environ
        }
        places = {name: str(self.home / folder) for name, folder in folders.items()}
        return (
            inherited | places | {"MEMLINT_NOW": f"{self.today}T12:00", "GIT_CONFIG_NOSYSTEM": "1"}
        )

    @property
    def environment(self) -> Environment:
        now = datetime.fromisoformat(f"{self.today}T12:00").astimezone()
        return Environment(self.root, self.home, now, self.variables)

    def path(self, name: str) -> Path:
        name = re.sub("^~memory", f"~/.claude/projects/{project_slug(self.root)}/memory", name)
        return self.environment.absolute(name)

    def write(self, files: Mapping[str, str | bytes]) -> None:
        """`{project}` and `{home}` in a text stand for those folders."""
        for name, content in files.items():
            if isinstance(content, str):
                content = (
                    content.replace("{project}", self.root.as_posix())
                    .replace("{home}", self.home.as_posix())
                    .encode()
                )
            self.path(name).parent.mkdir(parents=True, exist_ok=True)
            self.path(name).write_bytes(content)

    def git(self, *arguments: str, date: str = TODAY) -> str:
        identity = {"NAME": "Test", "EMAIL": "test@example.com", "DATE": f"{date}T12:00:00Z"}
        signed = {
            f"GIT_{role}_{key}": value
            for role in ("AUTHOR", "COMMITTER")
            for key, value in identity.items()
        }
        done = subprocess.run(
            ["git", *arguments],
            cwd=self.root,
            env=self.variables | signed,
            capture_output=True,
            check=True,
        )
        return done.stdout.decode()

    def commit(
        self,
        files: Mapping[str, str | bytes] = {},
        delete: Iterable[str] = (),
        date: str = "2026-01-01",
        message: str = "Change",
    ) -> None:
        if not (self.root / ".git").exists():
            self.git("init", "--quiet", "--initial-branch=main")
        self.write(files)
        for name in delete:
            self.git("rm", "--quiet", "-r", "--", name)
        self.git("add", "--all")
        self.git("commit", "--quiet", "--allow-empty", "--message", message, date=date)

    def lay_out(self, case: Case) -> None:
        for commit in case.commits:
            self.commit(commit.files, commit.delete, commit.date, commit.message)
        self.write(case.files)

    def project(self, *paths: str) -> Project:
        return Project(self.root, self.environment, map(self.path, paths))

    def memory(self, *paths: str, use_cache: bool = True) -> Memory:
        pack = SimpleNamespace(memlint_rules=hookimpl(lambda: self._rules))
        return Memory(
            self.project(*paths), Plugins(packs={"under-test": pack}), use_cache=use_cache
        )

    def check(
        self, *paths: str, select: Iterable[str] = (), use_cache: bool = True
    ) -> list[Finding]:
        """The findings. A rule that raises fails the test."""
        return _findings(self.memory(*paths, use_cache=use_cache), select)

    def fix(self, *paths: str, select: Iterable[str] = ()) -> bool:
        """Apply all fixes, unsafe ones included; True if any file changed."""
        outcome = apply(
            lambda: self.memory(*paths),
            lambda memory: plan_fixes(memory, lambda current: _findings(current, select), True),
            self.project(*paths),
            "check --fix",
        )
        return outcome.run is not None

    def describe(self, finding: Finding) -> str:
        """`path:line name severity: message`"""
        memory = self.path("~memory")
        in_memory = finding.path.is_relative_to(memory)
        place = (
            Path("~memory", finding.path.relative_to(memory)).as_posix()
            if in_memory
            else self.environment.display(finding.path)
        )
        return f"{place}:{finding.line} {finding.name} {finding.level}: {finding.message}"


def load_cases(path: Path) -> list[Case]:
    """The cases of a TOML file. Its top-level `select` applies to those that have none."""
    table = tomllib.loads(path.read_text("utf-8"))
    cases = [{"select": table.get("select", [])} | case for case in table["case"]]
    return msgspec.convert(cases, list[Case])


def verify(case: Case, folder: Path, rules: Iterable[Rule] = ()) -> None:
    """Assert a case's findings, cold and cached, and that its fixes give `fixed` and settle."""
    workspace = Workspace(folder, rules, case.today)
    workspace.lay_out(case)
    findings = workspace.check(*case.paths, select=case.select)
    found = [workspace.describe(finding) for finding in findings]
    missing = list(_unmatched(case.findings, left := list(found)))
    assert not missing and not left, "\n".join(
        ["", *(f"missing: {m}" for m in missing), *(f"unexpected: {f}" for f in left)]
    )
    assert workspace.check(*case.paths, select=case.select) == findings, (
        "the cache changes the findings"
    )

    if case.fixed or any(finding.fix for finding in findings):
        workspace.fix(*case.paths, select=case.select)
        for name, expected in case.fixed.items():
            path = workspace.path(name)
            actual = path.read_bytes().decode() if path.exists() else False
            assert actual == expected, f"{name} was fixed to {actual!r}, not {expected!r}"
        remaining = [path for path in case.paths if workspace.path(path).exists()]
        assert not workspace.fix(*remaining, select=case.select), "the fixes do not settle"


def verify_examples(rule: Rule, folder: Path) -> None:
    """Assert that a rule reports its docstring's `Bad:` files and not its `Good:` ones.

    An example is a fenced block whose info string is a language and a path.
    """
    _, bad, good = re.split(r"(?m)^(?:Bad|Good):", rule.documentation)
    examples = [{m["path"]: m["text"] for m in re.finditer(_EXAMPLE, part)} for part in (bad, good)]
    for name, files in zip(("bad", "good"), examples, strict=True):
        if files:
            workspace = Workspace(folder / name, [rule])
            workspace.write(files)
            # A suppression is judged only on the rules that ran.
            findings = workspace.check(select=["ALL" if rule.scope == "ignore" else rule.code])
            found = [workspace.describe(f) for f in findings if f.code == rule.code]
            assert bool(found) == (name == "bad"), f"the {name} example gives {found}"


def _findings(memory: Memory, select: Iterable[str]) -> list[Finding]:
    result = check(memory, Selection(tuple(select) or None))
    assert not result.failures, "\n".join(result.failures)
    return result.findings


def _unmatched(expected: Iterable[str], found: list[str]) -> Iterator[str]:
    """The expectations that nothing meets. Those that are met are taken out of `found`."""
    for expectation in expected:
        head, _, part = expectation.partition(": ")
        matches = (
            f
            for f in found
            if f.startswith((f"{head} ", f"{head}:")) and part in f.partition(": ")[2]
        )
        if match := next(matches, None):
            found.remove(match)
        else:
            yield expectation
