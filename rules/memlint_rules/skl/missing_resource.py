import os
import re
from collections.abc import Iterator
from pathlib import Path

from memlint import Document, Finding, Kind, Link, Memory, Severity, per_file, store_rule
from memlint.hosts import DEFINED_KINDS, placements

_ANCHORED = r"\$\{CLAUDE_(SKILL_DIR|PLUGIN_ROOT)\}\"?/([\w./-]{1,200}\.\w{1,8})(?![\w/*{<$-])"
_MOST_MISTAKES = 2
_IN_CODE = r"`(?:\./)?((?:references|scripts|assets)/[\w./-]{1,200}\.\w{1,8})`"


@store_rule("SKL008", overrides=("stale-path",))
def missing_resource(memory: Memory) -> Iterator[Finding]:
    """A skill sends the agent to a file of its own that is not there.

    A path under `${CLAUDE_SKILL_DIR}` or `${CLAUDE_PLUGIN_ROOT}` can mean only one file. A bare
    `references/…`, `scripts/…` or `assets/…` may be an example, so it is `info`, and only when the
    skill has that folder. Git-ignored files are left alone, and links are `broken-link`'s.

    Bad:

    ```markdown .claude/skills/deploy/SKILL.md
    Run `sh ${CLAUDE_SKILL_DIR}/ship.sh`.
    ```

    Good:

    ```markdown .claude/skills/deploy/SKILL.md
    Run `sh ${CLAUDE_SKILL_DIR}/ship.sh`.
    ```

    ```sh .claude/skills/deploy/ship.sh
    git push --tags
    ```
    """
    _own_files.prepare(documents := memory.checked(DEFINED_KINDS))
    missing = {d: list(_missing(d, memory)) for d in documents if _own_files(d)}
    ignored = memory.project.would_ignore(path for found in missing.values() for _, path in found)
    for document, found in missing.items():
        for link, path in found:
            owner = "plugin" if link.fragment == "PLUGIN_ROOT" else "skill"
            # A skill about writing plugins is full of such paths, as examples.
            is_placed = link.fragment == "SKILL_DIR" or (link.fragment and "/" in link.target)
            is_meant = is_placed and len(found) <= _MOST_MISTAKES and path.parent.is_dir()
            if path not in ignored:
                yield document.finding(
                    link,
                    f"this {owner} has no `{link.target}`; add the file, or correct the path",
                    severity=None if is_meant else Severity.INFO,
                    cause="" if is_meant else "they name files that are not there",
                )


def _missing(document: Document, memory: Memory) -> Iterator[tuple[Link, Path]]:
    placement, folder = memory.shared(placements)[document], document.path.parent
    for link in _own_files(document):
        if link.fragment == "PLUGIN_ROOT":
            base = placement.home if placement.scope == "plugin" else None
        else:
            base = folder if document.kind is Kind.SKILL else None
        if not base or os.path.exists(f"{base}/{link.target}"):
            continue
        has_folder = (folder / link.target.partition("/")[0]).is_dir()
        if link.fragment or (has_folder and not os.path.exists(memory.project.root / link.target)):
            yield link, memory.environment.absolute(link.target, base)


@per_file(list[Link])
def _own_files(document: Document) -> list[Link]:
    """Each path once. Its `fragment` is the variable that it starts from, if any."""
    found = [Link(*m.span(), m[2], m[1]) for m in re.finditer(_ANCHORED, document.text)]
    found += (Link(*m.span(), m[1]) for m in re.finditer(_IN_CODE, document.text))
    real = (
        link
        for link in reversed(found)
        if not re.search(r"(?i)\.\.\.|path/to|example|your|xxx|foo", link.target)
    )
    return list({link.target: link for link in real}.values())
