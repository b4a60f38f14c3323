from collections.abc import Iterator

from memlint import Config, Document, Finding, Kind, Severity, file_rule, gc


@file_rule("GRA001", Severity.ERROR, kinds=[Kind.GRAPH])
def malformed_record(document: Document, config: Config) -> Iterator[Finding]:
    """A line of a graph is glued to another, cut short, not JSON, or has a field of the wrong type.

    One such line stops the MCP memory server from reading the whole graph. The server writes no
    final line end, so a plain `>>` glues two records together. The fix splits glued lines, and
    closes a line that was cut short after its last whole observation; the fragment goes to the
    archive. Archiving a line that was merely mistyped is an unsafe fix.

    Bad:

    ```json memory.jsonl
    {"type":"entity","name":"api","entityType":"service","observations":["Stores cen
    ```

    Good:

    ```json memory.jsonl
    {"type":"entity","name":"api","entityType":"service","observations":["Stores cents"]}
    ```
    """
    yield from gc.faults(document)
