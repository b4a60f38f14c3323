from collections.abc import Iterator
from pathlib import Path

from memlint import ENTRY_KINDS, Document, Finding, Kind, Link, Memory, Severity, count, store_rule
from memlint.memory import Citation, Links, citations, count_lines, entries

_REMEDY = "check the entry, and cite what shows it now"


@store_rule("WIK002", overrides=("broken-link", "stale-path"))
def dead_evidence(memory: Memory) -> Iterator[Finding]:
    """An entry's evidence names a file, line, page or commit that is not there.

    The entry can no longer be checked, and what it describes has probably changed. A path may be
    relative to the page, the wiki or the project. URLs are not fetched, and git-ignored files are
    left alone.

    Bad:

    ```markdown wiki/retries.md
    **Evidence:** `wiki/logs/outage.txt`
    ```

    Good:

    ```markdown wiki/retries.md
    **Evidence:** `wiki/logs/outage.txt`
    ```

    ```text wiki/logs/outage.txt
    third retry dropped
    ```
    """
    links = memory.shared(Links)
    missing: list[tuple[Document, Citation | Link, Path]] = []
    commits: list[tuple[Document, Citation]] = []
    for document in memory.checked(ENTRY_KINDS):
        evidence = [
            field for entry in entries(document) if not entry.retired for field in entry.evidence
        ]
        if not evidence:
            continue
        for link, target in links.targets(document):
            # Auto-memory may link to notes that are not yet written.
            if (
                not target
                and document.kind is not Kind.NOTE
                and any(f.covers(link) for f in evidence)
            ):
                missing.append(
                    (document, link, memory.environment.absolute(link.target, document.path.parent))
                )
        for citation in citations(document):
            if not any(field.covers(citation) for field in evidence):
                continue
            if citation.kind == "commit":
                commits.append((document, citation))
            elif not (found := links.cited(document, citation.target)):
                missing.append(
                    (
                        document,
                        citation,
                        memory.environment.absolute(citation.target, memory.project.root),
                    )
                )
            elif citation.first_line and len(found) == 1:
                yield from _past_the_end(document, citation, found[0])
    ignored = memory.project.would_ignore(path for *_, path in missing)
    for document, cited, path in missing:
        if path not in ignored:
            message = f"the evidence `{cited.target}` does not exist; {_REMEDY}"
            severity = _severity(document, cited, path, memory)
            cause = "" if isinstance(cited, Link) and cited.wikilink else links.absent_folder(path)
            yield document.finding(cited, message, severity=severity, cause=cause)
    yield from _unknown_commits(commits, memory)


def _severity(
    document: Document, cited: Citation | Link, path: Path, memory: Memory
) -> Severity | None:
    """`info` where the file may well belong to a project that we cannot see."""
    project = memory.project
    if isinstance(cited, Link) and (cited.wikilink or path.is_relative_to(document.store.root)):
        return None
    if document.store.scope != "project" or not project.holds(path):
        return Severity.INFO
    # Prose under a `Sources` heading also names the files of whatever it is about.
    in_prose = any(
        field.place == "section" and field.covers(cited)
        for entry in entries(document)
        for field in entry.evidence
    )
    top = project.root / project.relative(path).partition("/")[0]
    return Severity.INFO if in_prose and not top.exists() else None


def _past_the_end(document: Document, citation: Citation, path: Path) -> Iterator[Finding]:
    lines = count_lines(path)
    if lines is not None and citation.first_line > lines:
        message = f"the evidence is line {citation.first_line} of `{citation.target}`"
        yield document.finding(citation, f"{message}, which has {count(lines, 'line')}; {_REMEDY}")


def _unknown_commits(commits: list[tuple[Document, Citation]], memory: Memory) -> Iterator[Finding]:
    project = memory.project
    commits = [
        (document, citation) for document, citation in commits if document.store.scope == "project"
    ]
    if not commits or project.git("rev-parse", "--is-shallow-repository") != b"false\n":
        return
    asked = "".join(f"{citation.target}\n" for _, citation in commits).encode()
    answers = (project.git("cat-file", "--batch-check", stdin=asked) or b"").splitlines()
    for (document, citation), answer in zip(commits, answers, strict=False):
        if answer.endswith(b" missing"):
            # A squash or a rebase loses commits without making the entry wrong.
            message = (
                f"this repository has no commit {citation.target}; cite the one that was merged"
            )
            yield document.finding(citation, message, severity=Severity.INFO)
