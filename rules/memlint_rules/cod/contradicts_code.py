from collections.abc import Iterator

from memlint import Finding, Memory, Severity, quote, store_rule
from memlint.codebase import PROJECT_KINDS


@store_rule("COD004")
def contradicts_code(memory: Memory) -> Iterator[Finding]:
    """A note states a version, dependency, package manager, script or constant wrongly.

    The repository says otherwise, and the code is the source of truth. A version is wrong only if
    no manifest allows it; a difference in the third number alone is `info`. Plans, history,
    examples and statements about other machines are left alone.

    Bad:

    ```markdown CLAUDE.md
    The project uses React 17.
    ```

    ```json package.json
    {"dependencies": {"react": "^19.0.0"}}
    ```

    Good:

    ```markdown CLAUDE.md
    We left React 17 because of its batching.
    ```

    ```json package.json
    {"dependencies": {"react": "^19.0.0"}}
    ```
    """
    if not memory.checked(PROJECT_KINDS):
        return
    from memlint.codebase import contradicted

    for found in contradicted(memory):
        document, verdict = found.note.document, found.verdict
        truth = verdict.remark or verdict.proof.sentence
        claim = found.claim
        # A script's claim spans its name alone, and its value is what is said of it.
        said = f"{document[claim]} {claim.value if claim.kind == 'script' else ''}"
        said = said.replace("**", "").rstrip(" .")
        yield document.finding(
            found.claim,
            f"the note says {quote(said)}, but {truth}; correct it or drop it",
            severity=None if verdict.certain else Severity.INFO,
            related=[verdict.proof.related(found.note.repo.root)],
        )
