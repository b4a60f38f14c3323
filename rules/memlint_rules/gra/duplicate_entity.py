from collections.abc import Iterator

from memlint import Config, Document, Finding, Fix, Kind, count, file_rule, gc


@file_rule("GRA003", kinds=[Kind.GRAPH])
def duplicate_entity(document: Document, config: Config) -> Iterator[Finding]:
    """A graph has several records for one name.

    A merge of two branches, or of two files, leaves them. The server adds new observations to the
    first alone, and deletes them all at once. The fix gathers every observation in the first
    record and archives the others. It is unsafe if the records differ in another field or
    contradict each other, since nothing says which is the newer.

    Bad:

    ```json memory.jsonl
    {"type":"entity","name":"api","entityType":"service","observations":["Stores cents"]}
    {"type":"entity","name":"api","entityType":"service","observations":["Speaks gRPC"]}
    ```

    Good:

    ```json memory.jsonl
    {"type":"entity","name":"api","entityType":"service","observations":["Stores cents","Speaks gRPC"]}
    ```
    """  # noqa: E501
    for group in gc.twins(document):
        obstacle, fix = group.obstacle, None
        if group.are_lists and not document.graph.damage:
            edits = group.gather(document) + gc.cut_records(document, group.others)
            removed = tuple(gc.record_removal(document, other) for other in group.others)
            fix = Fix("merge the records", tuple(edits), not obstacle, removed)
        message = f"`{group.first.name}` has {count(len(group.others) + 1, 'record')}"
        yield document.finding(
            group.others[0],
            message + (f", and {obstacle}" if obstacle else "") + "; merge them into one",
            related=[document.related(group.first, "the first record")],
            fix=fix,
        )
