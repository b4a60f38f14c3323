from collections.abc import Iterator

from memlint import Finding, Memory, Related, Severity, nearest, store_rule
from memlint.codebase import compared_documents


@store_rule("COD002")
def stale_command(memory: Memory) -> Iterator[Finding]:
    """A note says to run a target or script that no manifest defines.

    It reads the calls of make, just, npm, pnpm, yarn, bun and the runners of pyproject.toml, and
    looks in every manifest of the repository. Where the same words could run a program, as with
    `yarn tsc` or `uv run serve`, it speaks only if a commit removed a script of that name.

    Bad:

    ```markdown CLAUDE.md
    Run `npm run test:unit` before you commit.
    ```

    ```json package.json
    {"scripts": {"test": "vitest"}}
    ```

    Good:

    ```markdown CLAUDE.md
    Run `npm run test` before you commit.
    ```

    ```json package.json
    {"scripts": {"test": "vitest"}}
    ```
    """
    if not memory.shared(compared_documents):
        return
    from memlint.codebase import missing_commands

    for missing in missing_commands(memory):
        call, removed, manifests = missing.call, missing.removed, missing.manifests
        if removed:
            cause = f"was removed from {removed.path} in {removed.commit}"
        else:
            cause = f"is not in {manifests[0].path}" + " or any other manifest" * (
                len(manifests) > 1
            )
        guess = nearest(call.target, (s.name for m in manifests for s in m.scripts), cutoff=70)
        remedy = f"did you mean `{guess}`?" if guess else "update the note or drop it"
        document = missing.note.document
        yield document.finding(
            call,
            f"`{document[call]}` cannot run: `{call.target}` {cause}; {remedy}",
            severity=None if missing.certain else Severity.INFO,
            related=[Related(missing.note.repo.root / manifest.path) for manifest in manifests[:1]],
        )
