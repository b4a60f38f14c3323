from pathlib import Path

import pytest

from memlint import rules_in
from memlint.testing import verify_examples

ROOT = Path(__file__).parents[1]
RULES = rules_in("memlint_rules")


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.name)
def test_examples_show_what_they_say(rule, tmp_path):
    verify_examples(rule, tmp_path)


def test_the_rules_page_is_current(memlint):
    page = (ROOT / "docs" / "rules.md").read_text("utf-8")
    assert memlint("rule", "--output-format", "markdown").out == page, "run `make docs`"


def test_a_rule_is_explained_by_code_or_name(memlint):
    assert memlint("rule", "wik007").out == memlint("rule", "expired").out
    assert "90 days" in memlint("rule", "expired").out
    assert "did you mean `expired`" in memlint("rule", "expird").err
