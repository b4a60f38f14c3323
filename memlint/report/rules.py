"""Rules' documentation, from their docstrings."""

import re
from collections.abc import Sequence
from typing import Any

from memlint.model.rule import Rule


def list_rules(rules: Sequence[Rule]) -> str:
    width = max(len(rule.name) for rule in rules)
    return "\n".join(
        f"{rule.code}  {rule.name:<{width}}  {rule.severity:<7}  {rule.summary}" for rule in rules
    )


def describe_rule(rule: Rule) -> str:
    """Markdown, which also reads well as plain text."""
    when = "" if rule.default else " It runs only when selected."
    # A renderer would hide the file that an example's fence names.
    text = re.sub(r"(?m)^(`{3,}\w+) (\S+)$", r"`\2`\n\1", rule.documentation)
    return f"## {rule.name}\n\n{rule.code}, {rule.severity}.{when}\n\n{text}"


def rules_page(rules: Sequence[Rule]) -> str:
    rows = (
        f"| {rule.code} | [{rule.name}](#{rule.name}) | {rule.severity} | {rule.summary} |"
        for rule in rules
    )
    table = "\n".join(["| Code | Name | Severity | Finds |", "|---|---|---|---|", *rows])
    note = "`make docs` writes this page from the rules' docstrings."
    return "\n\n".join(["# Rules", note, table, *map(describe_rule, rules)])


def rule_object(rule: Rule) -> dict[str, Any]:
    keys = ("code", "name", "severity", "default", "summary", "documentation")
    return {key: getattr(rule, key) for key in keys}
