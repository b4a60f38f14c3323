"""Which rules run: the more specific selector wins, and the command line outranks the file."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from memlint.config.schema import Config
from memlint.model.errors import MemlintError
from memlint.model.rule import Rule
from memlint.model.wording import did_you_mean

EVERY_RULE = "ALL"


class Selection(Struct, frozen=True):
    """Each selector is a code, a prefix of one, a name, or `ALL`."""

    select: tuple[str, ...] | None = None
    extend_select: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()


def select_rules(rules: Sequence[Rule], config: Config, options: Selection) -> list[Rule]:
    chosen = {rule for rule in rules if rule.default}
    for level in (config, options):
        if level.select is not None:
            chosen = set()
        steps = [(selector, True) for selector in (*(level.select or ()), *level.extend_select)]
        steps += ((selector, False) for selector in level.ignore)
        for selector, enable in sorted(steps, key=lambda step: _specificity(step[0], rules)):
            matched = expand([selector], rules)
            chosen = chosen | matched if enable else chosen - matched
    return [rule for rule in rules if rule in chosen]


def by_specificity(selectors: Iterable[str], rules: Sequence[Rule]) -> list[str]:
    return sorted(selectors, key=lambda selector: _specificity(selector, rules))


def matching(selector: str, rules: Iterable[Rule]) -> set[Rule]:
    name, code = selector.lower().replace("_", "-"), selector.upper()
    named = {rule for rule in rules if rule.name == name or code == EVERY_RULE}
    return named or {rule for rule in rules if code and rule.code.startswith(code)}


def expand(selectors: Iterable[str], rules: Sequence[Rule]) -> set[Rule]:
    found: set[Rule] = set()
    for selector in selectors:
        if not (matched := matching(selector, rules)):
            known = [word for rule in rules for word in (rule.code, rule.name)]
            raise MemlintError(f"no rule matches `{selector}`{did_you_mean(selector, known)}")
        found |= matched
    return found


def _specificity(selector: str, rules: Sequence[Rule]) -> int:
    if selector.upper() == EVERY_RULE:
        return 0
    is_whole = any(selector.upper() == rule.code or selector.lower() == rule.name for rule in rules)
    return 100 if is_whole else len(selector)
