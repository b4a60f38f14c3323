from enum import StrEnum
from typing import Annotated

import typer

from memlint.cli.common import exit_on_failures
from memlint.lint.selection import expand
from memlint.plugins import Plugins
from memlint.report.rules import describe_rule, list_rules, rule_object, rules_page
from memlint.report.terminal import to_json


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    MARKDOWN = "markdown"


def command(
    rule: Annotated[str | None, typer.Argument(help="A code, a prefix or a name.")] = None,
    output_format: Annotated[Format, typer.Option(help="How to print the rules.")] = Format.TEXT,
) -> None:
    """List the rules, or explain one."""
    plugins = Plugins()
    rules = plugins.rules()
    if rule:
        rules = sorted(expand([rule], rules), key=lambda found: found.code)
    if output_format is Format.JSON:
        print(to_json({"rules": [rule_object(found) for found in rules]}), end="")
    elif output_format is Format.MARKDOWN:
        print(rules_page(rules))
    else:
        print(describe_rule(rules[0]) if len(rules) == 1 else list_rules(rules))
    exit_on_failures(plugins.failures)
