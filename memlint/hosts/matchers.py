"""How Claude Code reads a hook's `matcher`."""

import re
from functools import cache

_INVALID_EVERYWHERE = (
    "nothing to repeat",
    "multiple repeat",
    "missing )",
    "unbalanced",
    "unterminated",
)
_MOST_REPEATS = 4  # in one alternative; more could take a backtracking engine for ever


def exact_names(matcher: str) -> list[str] | None:
    """The names that a matcher lists; None if the host takes it for a regular expression."""
    if not re.fullmatch(r"[A-Za-z0-9_,| -]+", matcher):
        return None
    return [name.strip() for name in re.split("[|,]", matcher) if name.strip()]


def regex_fault(matcher: str) -> str | None:
    """Why a matcher is no regular expression, where Python and JavaScript agree."""
    if re.search(r"\(\?[a-z]+\)", matcher):
        return "JavaScript has no inline flags"
    compiled = _compile(matcher)
    if isinstance(compiled, re.error) and compiled.msg.startswith(_INVALID_EVERYWHERE):
        return compiled.msg
    return None


def matches(matcher: str, name: str) -> bool:
    """Whether a matcher takes this tool or source. One that cannot be tried safely does."""
    if matcher in ("", "*"):
        return True
    if (names := exact_names(matcher)) is not None:
        return name in names
    if regex_fault(matcher):
        return False
    compiled = _compile(matcher)
    if not isinstance(compiled, re.Pattern):
        return True
    parts = [matcher] if "(" in matcher else matcher.split("|")
    risky = any(len(re.findall("[*+?{]", part)) > _MOST_REPEATS for part in parts)
    return risky or bool(re.search(r"\)[*+{]", matcher) or compiled.search(name))


@cache
def _compile(matcher: str) -> re.Pattern[str] | Exception:
    import warnings

    with warnings.catch_warnings(action="ignore"):
        try:
            return re.compile(matcher)
        except (re.error, OverflowError, RecursionError) as error:
            return error
