from collections.abc import Iterator

from memlint import Document, Finding, Kind, Memory, Severity, count, quote, store_rule
from memlint.hosts import claude, index_fit, is_read_whole


@store_rule("LOD001", Severity.ERROR)
def index_overflow(memory: Memory) -> Iterator[Finding]:
    """`MEMORY.md` is longer than Claude Code loads, so its end is lost.

    The host keeps 200 lines and 25,000 UTF-16 units, not counting frontmatter and block comments.
    New pointers go at the end, so the newest memories are the first to vanish. From four fifths of
    either limit this is a warning. `[limits]` sets `index-lines` and `index-units`.

    Bad:

    ```toml memlint.toml
    limits.index-lines = 3
    ```

    ```markdown ~memory/MEMORY.md
    # Money
    - Amounts are integer cents.
    - Rounding is half to even.
    - Refunds keep the original rate.
    ```

    Good:

    ```markdown ~memory/MEMORY.md
    - [Money](money.md) — cents, rounding and refunds
    ```
    """
    for index in memory.checked([Kind.INDEX]):
        if index.path.parent == index.store.root and (finding := _judge(index, memory)):
            yield finding


def _judge(index: Document, memory: Memory) -> Finding | None:
    limits = memory.config.limits
    fit = index_fit(index, limits)
    by_lines, by_units = fit.lines / limits.index_lines, fit.units / limits.index_units
    if max(by_lines, by_units) < claude.INDEX_NEARLY_FULL or is_read_whole(index, memory):
        return None
    # Beside a project's instruction files, a MEMORY.md is some other agent's.
    is_foreign = any(memory.document(index.path.with_name(n)) for n in ("AGENTS.md", "CLAUDE.md"))
    if is_foreign and index.path.parent == memory.project.root:
        return None
    if by_lines >= by_units:
        size = f"{fit.lines:,} lines, and Claude Code loads {limits.index_lines:,}"
        remedy = "merge pointers, or move detail into topic files"
    else:
        size = f"{fit.units:,} characters, and Claude Code loads {limits.index_units:,}"
        remedy = "shorten its lines, and move detail into topic files"
    if fit.first_lost is None:
        message = f"the index is nearly full: it has {size}; {remedy}"
        return index.finding(None, message, severity=Severity.WARNING)
    line = index.line(fit.first_lost)
    lost = f"{count(fit.lost_lines, 'line')} never load{'s' * (fit.lost_lines == 1)}"
    if fit.lost_lines == fit.lines:
        lost = "the index is cut within its first line"
    return index.finding(
        line, f"{lost}, from {quote(index[line], 60)} on: the index has {size}; {remedy}"
    )
