from collections.abc import Iterator

from memlint import Finding, Kind, Memory, Severity, store_rule

_NOUNS = {Kind.SKILL: "skill", Kind.COMMAND: "command", Kind.AGENT: "subagent"}


@store_rule("USE002", Severity.INFO, default=False)
def unused_skill(memory: Memory) -> Iterator[Finding]:
    """No session has used a skill, a command or a subagent.

    Its description is listed in every session, and takes room from the others. A use is a call by
    the model, a slash command, or a read of its file by a working session. One that is younger
    than the transcripts is not judged. The rule reads transcripts, so it runs only when selected.

    Bad:

    A `deploy` skill is described as "Helper", and none of last month's 80 sessions called it.

    Good:

    Its description says when to use it, and sessions do. Or it is gone.
    """
    from memlint.usage import current_audit

    audit = memory.shared(current_audit)
    for file in audit.files:
        document = file.document
        if file.is_cold and not file.uses and document.kind in _NOUNS:
            window = audit.store_windows[document.store]
            yield document.finding(
                None,
                f"this {_NOUNS[document.kind]} was never used in {window}; "
                "make its description say when to use it, or remove it",
            )
