from collections.abc import Iterator

from memlint import Finding, Memory, Severity, count, store_rule


@store_rule("USE001", Severity.INFO, default=False)
def never_read(memory: Memory) -> Iterator[Finding]:
    """No working session has opened a note or a wiki page.

    A note costs a line of the index in every session, and helps only if the agent chooses to open
    it. Sessions that write to the store are upkeep, and their reads do not count. A note that is
    younger than the transcripts is not judged, and with no transcripts nothing is. The rule reads
    transcripts, so it runs only when selected; `memlint audit` gives the same verdicts.

    Bad:

    A note says never to run `git stash`, and none of last month's 80 sessions opened it.

    Good:

    The same lesson as a guard, which speaks when the command is about to run.
    """
    from memlint.memory import is_furniture
    from memlint.usage import current_audit

    audit = memory.shared(current_audit)
    for note in audit.notes:
        if note.is_cold and not is_furniture(note.path):
            window = audit.store_windows[note.document.store]
            upkeep = f", but for {count(note.upkeep_reads, 'read')} in upkeep"
            yield note.document.finding(
                None,
                f"never opened in {window}{upkeep if note.upkeep_reads else ''}; "
                "move its lesson to where it is needed, or archive it (see `memlint audit`)",
            )
