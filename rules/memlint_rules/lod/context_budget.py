import os
from collections.abc import Iterator

from memlint import Document, Finding, Kind, Memory, Severity, count, store_rule
from memlint.hosts import CODEX_NAMES, codex_budget, codex_files, startup_files


@store_rule("LOD008")
def context_budget(memory: Memory) -> Iterator[Finding]:
    """More loads at the start of a session than there is room for.

    Codex reads 32,768 bytes of `AGENTS.md` in all, from the root down to the working folder, and
    drops the rest. That is an error where Codex is in use. Claude Code cuts nothing, but every
    session pays for it: instructions, imports, rules and the index over `limits.context-tokens`
    (20,000) are a warning. `memlint status` lists them.

    Bad:

    ```toml memlint.toml
    limits.codex-bytes = 40
    ```

    ```markdown AGENTS.md
    Run the tests before each commit.
    Never push to main.
    ```

    Good:

    ```markdown AGENTS.md
    Run the tests before each commit.
    Never push to main.
    ```
    """
    if checked := memory.checked([Kind.INSTRUCTIONS, Kind.RULE, Kind.INDEX]):
        yield from _over_context(memory)
    for document in checked:
        if document.path.name in CODEX_NAMES or any(
            a.name in CODEX_NAMES for a in document.aliases
        ):
            yield from _cut_by_codex(document, memory)


def _over_context(memory: Memory) -> Iterator[Finding]:
    files = sorted(memory.shared(startup_files), key=lambda file: -file.tokens)
    total, limit = sum(file.tokens for file in files), memory.config.limits.context_tokens
    if total > limit and (document := files[0].document or files[0].importer):
        display = memory.environment.display
        largest = ", ".join(f"{display(file.path)} ({file.tokens:,})" for file in files[:3])
        yield document.finding(
            None,
            f"each session starts with about {total:,} tokens of memory, over the limit of "
            f"{limit:,}; the most come from {largest}; move detail into scoped rules or skills",
        )


def _cut_by_codex(document: Document, memory: Memory) -> Iterator[Finding]:
    path = next(path for path in (document.path, *document.aliases) if path.name in CODEX_NAMES)
    chain = codex_files(memory, path.parent)
    # Below a file that is itself cut, the cause is that file.
    if not chain or chain[-1].document is not document or any(f.cut for f in chain[:-1]):
        return
    data, kept = document.data, chain[-1].kept
    if not (lost := data[kept:].strip()):
        return
    homes = (memory.environment.codex_dir, memory.project.root / ".codex")
    above = sum(file.kept for file in chain[:-1])
    yield document.finding(
        document.line(data.count(b"\n", 0, kept) + 1),
        f"Codex stops here, and loses {count(len(lost.splitlines()), 'line')}: it reads "
        f"{memory.shared(codex_budget):,} bytes of AGENTS.md in all"
        + (f", and the folders above take {above:,}" if above else "")
        + "; shorten it, or raise `project_doc_max_bytes`",
        severity=Severity.ERROR if any(map(os.path.isdir, homes)) else None,
    )
