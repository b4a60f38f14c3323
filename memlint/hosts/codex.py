"""What Codex loads: one `AGENTS.md` a folder from the root down, within one budget."""

from pathlib import Path

from msgspec import Struct

from memlint.memory.document import Document
from memlint.memory.host_settings import read_toml
from memlint.memory.memory import Memory

CODEX_NAMES = ("AGENTS.override.md", "AGENTS.md")  # the first that exists is taken


class CodexFile(Struct, frozen=True):
    document: Document
    kept: int  # bytes

    @property
    def cut(self) -> bool:
        return self.kept < len(self.document.data)


def codex_budget(memory: Memory) -> int:
    """In UTF-8 bytes. Use it through `memory.shared`."""
    project = memory.project
    homes = [project.root / ".codex", *([project.environment.codex_dir] * project.with_user)]
    for home in homes:
        budget = read_toml(home / "config.toml", b"project_doc").get("project_doc_max_bytes")
        if isinstance(budget, int) and budget >= 0:
            return budget
    return memory.config.limits.codex_bytes


def codex_files(memory: Memory, folder: Path) -> list[CodexFile]:
    """For a session started in this folder. The deepest file is cut first."""
    left = memory.shared(codex_budget)
    files = []
    for step in filter(memory.project.holds, [*reversed(folder.parents), folder]):
        if document := next(filter(None, (memory.document(step / n) for n in CODEX_NAMES)), None):
            files.append(CodexFile(document, min(left, len(document.data))))
            left -= files[-1].kept
    return files
