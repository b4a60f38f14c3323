import os
import re
from collections.abc import Iterator

from memlint import Document, Finding, Kind, Link, Memory, Severity, per_file, store_rule
from memlint.hosts import DEFINED_KINDS, placements

_ANCHORED = r"\$\{CLAUDE_(SKILL_DIR|PLUGIN_ROOT)\}\"?/([\w./-]{1,200}\.\w{1,8})(?![\w/*{<$-])"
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
    missing = []
    for document in memory.checked(DEFINED_KINDS):
        for link in _own_files(document):
            placement = memory.shared(placements)[document]
            in_plugin = link.fragment == "PLUGIN_ROOT"
            base = placement.home if in_plugin else document.path.parent
            applies = placement.scope == "plugin" if in_plugin else document.kind is Kind.SKILL
            path = memory.environment.absolute(link.target, base)
            if (
                applies
                and not os.path.exists(path)
                and (link.fragment or _is_own(link, document, memory))
            ):
                missing.append((document, link, path))
    ignored = memory.project.would_ignore(path for _, _, path in missing)
    for document, link, path in missing:
        if path not in ignored:
            owner = "plugin" if link.fragment == "PLUGIN_ROOT" else "skill"
            yield document.finding(
                link,
                f"this {owner} has no `{link.target}`; add the file, or correct the path",
                # A plugin's paths also serve as examples, in skills about writing plugins.
                severity=None if link.fragment and os.path.isdir(path.parent) else Severity.INFO,
                cause="they name files that are not there",
            )


def _is_own(link: Link, skill: Document, memory: Memory) -> bool:
    has_folder = os.path.isdir(skill.path.parent / link.target.partition("/")[0])
    return has_folder and not os.path.exists(memory.project.root / link.target)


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
