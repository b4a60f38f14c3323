"""Whether an agent can have two files before it at once."""

from functools import cache, cached_property
from pathlib import Path

from memlint.hosts import scope_patterns
from memlint.memory.document import Document
from memlint.memory.extract import per_file
from memlint.memory.imports import imported_files
from memlint.memory.memory import Memory
from memlint.memory.project import is_within
from memlint.model.kinds import Kind, Tier

_WILDCARDS = "*?[]{}"
_HOSTS = {
    "AGENTS.md": "codex", "AGENTS.override.md": "codex override", "GEMINI.md": "gemini",
    ".gemini": "gemini", ".cursorrules": "cursor", ".cursor": "cursor", ".github": "copilot",
}  # fmt: skip


class Reach:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self.meet = cache(self._meet)
        self.folder = cache(self._folder)

    @property
    def stamp(self) -> str:
        """Changes whenever an answer can change for two files that did not."""
        wikis = [str(store.root) for store in self._memory.stores if store.tier is Tier.WIKI]
        imports = [(d.path, by.path, by.aliases) for d, by in self._imported.items()]
        return ascii((wikis, imports))

    def _meet(self, a: Document, b: Document) -> bool:
        """False for two projects, two subagents, two packages, and disjoint `paths:`."""
        scopes = {a.store.scope, b.store.scope}
        if a.store is not b.store and "other" in scopes and "user" not in scopes:
            return False
        if len({_agent(a), _agent(b)} - {""}) > 1:
            return False
        first, second = self.folder(a), self.folder(b)
        if first[: len(second)] != second[: len(first)]:
            return False
        mine, theirs = _globs(a), _globs(b)
        return not (mine and theirs) or any(_may_overlap(x, y) for x in mine for y in theirs)

    def is_exception(self, a: Document, b: Document) -> bool:
        """Whether one file speaks for fewer places than the other, and so may overrule it."""
        is_personal = {a.store.scope, b.store.scope} == {"user", "project"}
        return (
            self.folder(a) != self.folder(b)
            or bool(_globs(a)) != bool(_globs(b))
            or (is_personal and Tier.INSTRUCTIONS is a.store.tier is b.store.tier)
        )

    def are_for_different_hosts(self, a: Document, b: Document) -> bool:
        """As CLAUDE.md and AGENTS.md are: each host needs its own copy."""
        return a.store.tier is b.store.tier is Tier.INSTRUCTIONS and self._host(a) != self._host(b)

    def _folder(self, document: Document) -> tuple[str, ...]:
        """The part of the project that a file speaks for; empty for all of it."""
        project = self._memory.project
        if not project.holds(document.path) or document in self._imported:
            return ()
        parts = document.path.parts[len(project.root.parts) : -1]
        for at, name in enumerate(parts):
            if name.startswith(".") or name == "memory-bank":
                return parts[:at]
        is_for_folder = document.kind is Kind.INSTRUCTIONS and not self._in_store(document.path)
        return parts if is_for_folder else ()

    def _in_store(self, path: Path) -> bool:
        return any(is_within(path, s.root) for s in self._memory.stores if s.tier is Tier.WIKI)

    def _host(self, document: Document) -> str:
        if document in self._imported:
            return self._host(self._imported[document])
        paths = (document.path, *document.aliases)
        hosts = {_HOSTS.get(name) for path in paths for name in path.parts[-3:]} - {None}
        is_shared = any(path.name == "CLAUDE.md" for path in paths)
        return "claude" if is_shared or not hosts else min(filter(None, hosts))

    @cached_property
    def _imported(self) -> dict[Document, Document]:
        """Each imported file, with a file that imports it and is not imported itself."""
        importers = {
            imported: document
            for document in self._memory.select([Kind.INSTRUCTIONS, Kind.RULE])
            for path in imported_files(document, self._memory.environment)
            if (imported := self._memory.document(path))
        }
        return {imported: by for imported, by in importers.items() if by not in importers}


def _agent(document: Document) -> str:
    return document.path.stem if document.kind is Kind.AGENT else document.store.agent


def _globs(document: Document) -> list[str]:
    return _rule_globs(document) if document.kind is Kind.RULE else []


@per_file(list[str])
def _rule_globs(document: Document) -> list[str]:
    from bracex import ExpansionLimitException, expand

    try:
        globs = [glob for pattern in scope_patterns(document) for glob in expand(pattern.text)]
    except ExpansionLimitException:
        return []
    return [glob.strip("/").lower() for glob in globs if not glob.startswith("!")]


def _may_overlap(a: str, b: str) -> bool:
    """False only if the two must start or end differently."""
    starts = [_literal_start(glob) if "/" in glob else "" for glob in (a, b)]
    ends = [_literal_start(glob[::-1]) if "." in glob.rpartition("/")[2] else "" for glob in (a, b)]
    return all(x.startswith(y) or y.startswith(x) for x, y in (starts, ends))


def _literal_start(glob: str) -> str:
    return glob[: next((at for at, sign in enumerate(glob) if sign in _WILDCARDS), len(glob))]
