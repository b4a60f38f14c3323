"""Rules' documentation, from their docstrings."""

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
    return f"## {rule.name}\n\n{rule.code}, {rule.severity}.{when}\n\n{rule.documentation}"


def rule_object(rule: Rule) -> dict[str, Any]:
    keys = ("code", "name", "severity", "default", "summary", "documentation")
    return {key: getattr(rule, key) for key in keys}
