from collections.abc import Iterator

from memlint import Finding, Kind, Memory, Severity, quote, store_rule
from memlint.codebase import PROJECT_KINDS

_MOST_PROOFS = 5


@store_rule("COD005")
def derivable(memory: Memory) -> Iterator[Finding]:
    """A statement can be read straight from the repository.

    Dependencies, language versions, scripts, constants, where a name is defined and what a folder
    holds cost tokens to repeat, and the copy will one day be wrong. A statement that adds a reason,
    a warning or a preference is never derivable. In instruction files the finding is `info`.

    The fix archives the statement, or the entry if it says nothing else. It is unsafe, unless
    `extend-safe-fixes` lists this rule.

    Bad:

    ```markdown ~memory/stack.md
    The project uses React 19.
    ```

    ```json package.json
    {"dependencies": {"react": "^19.0.0"}}
    ```

    Good:

    ```markdown ~memory/stack.md
    The project uses React 19 because the editor needs its actions.
    ```

    ```json package.json
    {"dependencies": {"react": "^19.0.0"}}
    ```
    """
    if not memory.checked(PROJECT_KINDS):
        return
    from memlint.codebase import archiving_fixes, repeated

    found = repeated(memory)
    for each, fix in zip(found, archiving_fixes(memory, found), strict=True):
        document = each.note.document
        statement = "this listing" if each.passage.is_listing else quote(document[each.passage], 60)
        yield document.finding(
            each.passage,
            f"{statement} repeats the repository: {each.proofs[0].sentence}; drop it, or say why "
            "it matters",
            severity=Severity.INFO if document.kind in (Kind.INSTRUCTIONS, Kind.RULE) else None,
            related=[proof.related(each.note.repo.root) for proof in each.proofs[:_MOST_PROOFS]],
            fix=fix,
        )
