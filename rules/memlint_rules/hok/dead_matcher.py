import json
import re
from collections.abc import Collection, Iterator

from memlint import Document, Finding, Fix, Memory, Severity, Value, nearest, quote, store_rule
from memlint.hosts import checked_hooks, claude, exact_names, matches, regex_fault


@store_rule("HOK003", Severity.ERROR)
def dead_matcher(memory: Memory) -> Iterator[Finding]:
    """A hook's `matcher` or `if` can match nothing, so the hook never runs.

    A matcher is tested against the tool's name alone, and case counts. One of only letters, digits,
    `_`, `-`, `|` and `,` is a list of exact names, so `mcp__memory` matches no tool of that server.
    Anything else is a regular expression, so `Bash(git *)` and `*.py` match nothing either. A name
    that may be a new tool is `info`. The fixes are unsafe, since they make a hook start to run.

    Bad:

    ```json .claude/settings.json
    {"hooks": {"PostToolUse": [
      {"matcher": "mcp__memory", "hooks": [{"type": "command", "command": "date"}]}
    ]}}
    ```

    Good:

    ```json .claude/settings.json
    {"hooks": {"PostToolUse": [
      {"matcher": "mcp__memory__.*", "hooks": [{"type": "command", "command": "date"}]}
    ]}}
    ```
    """
    for document, hook in memory.shared(checked_hooks):
        on_tools, matcher = hook.event in claude.TOOL_EVENTS, hook.matcher
        if hook.condition and hook.condition.text and not on_tools:
            message = f"`if` tests a tool call, so this {hook.event} hook never runs; remove it"
            yield document.finding(hook.condition, message)
        if not matcher or matcher.text in ("", "*", ".*"):
            continue
        if hook.event in claude.UNMATCHED_EVENTS:
            message = f"{hook.event} ignores its matcher, so this hook runs every time"
            yield document.finding(matcher, message, severity=Severity.INFO)
        elif known := claude.TOOLS if on_tools else claude.MATCHED_VALUES.get(hook.event):
            judge = _expression if exact_names(matcher.text) is None else _names
            if finding := judge(matcher, known, document):
                yield finding


def _names(matcher: Value, known: Collection[str], document: Document) -> Finding | None:
    names = exact_names(matcher.text) or []
    dead = [name for name in names if name not in known and not re.match(r"mcp__.+?__.", name)]
    # `Bash|bash` serves another host too.
    meant = {n: better for n in dead if (better := _meant(n, known)) and better not in names}
    if not meant:
        return _unknown(matcher, dead[0], known, document) if dead and dead == names else None
    better = "|".join(dict.fromkeys(meant.get(name, name) for name in names))
    return document.finding(
        matcher,
        f"{quote(next(iter(meant)))} is taken as an exact name, which nothing has; "
        f"write `{better}`",
        severity=None if dead == names else Severity.WARNING,
        fix=Fix(f"match {better}", (document.edit(matcher, json.dumps(better)),), safe=False),
    )


def _unknown(matcher: Value, name: str, known: Collection[str], document: Document) -> Finding:
    message = f"{quote(matcher.text)} matches nothing that memlint knows"
    if guess := nearest(name, known, cutoff=75):
        message += f"; did you mean `{guess}`?"
    elif known is not claude.TOOLS:
        message += f"; this event gives {', '.join(known)}"
    severity = Severity.INFO if known is claude.TOOLS else Severity.WARNING
    return document.finding(matcher, message, severity=severity)


def _meant(name: str, known: Collection[str]) -> str | None:
    if name.startswith("mcp__") and known is claude.TOOLS:
        return f"{name.rstrip('_')}__.*"
    spellings = {word.lower(): word for word in known}
    words = [spellings.get(word.lower(), "") for word in name.split()]
    return "|".join(words) if all(words) else None


def _expression(matcher: Value, known: Collection[str], document: Document) -> Finding | None:
    text, severity = matcher.text, None
    if any(matches(text, name) for name in known):
        return None
    if (call := re.match(r"(\w+)\(", text)) and call[1] in known:
        cause = f"a matcher sees only a name; match `{call[1]}`, and move this to the hook's `if`"
    elif fault := regex_fault(text):
        cause = f"it is not a valid regular expression ({fault}); `.*` stands for any text"
    elif "mcp" not in text and any(matches(text.lower(), name.lower()) for name in known):
        severity, cause = Severity.WARNING, "names are matched in their exact case"
    elif "mcp" not in text and _needs_more_than_a_name(text):
        severity, cause = Severity.WARNING, "a matcher sees only a name, never a path or a command"
    elif "mcp" not in text and (whole := re.fullmatch(r"\^\(?(\w++)[\w|]*+\)?\$", text)):
        return _unknown(matcher, whole[1], known, document)
    else:
        return None  # it may match a tool of some MCP server
    return document.finding(matcher, f"{quote(text)} never matches: {cause}", severity=severity)


def _needs_more_than_a_name(expression: str) -> bool:
    """Whether each alternative demands a character that no tool's name has."""
    outside_groups = re.sub(r"\[[^\[\]]*\]|\([^()]*\)", "", expression)
    return all(re.search(r'\\\.|[/:;=&"]|[^!-~]', part) for part in outside_groups.split("|"))
