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
    dead = [name for name in names if name not in known and not re.fullmatch(r"mcp__.+__.+", name)]
    meant = {name: better for name in dead if (better := _meant(name, known))}
    all_dead = len(dead) == len(names)
    if not meant:
        if not dead or not all_dead:
            return None
        guess = nearest(dead[0], known, cutoff=75)
        choices = "" if known is claude.TOOLS else f"; it tests {', '.join(sorted(known))}"
        return document.finding(
            matcher,
            f"{quote(matcher.text)} matches nothing that memlint knows"
            + (f"; did you mean `{guess}`?" if guess else choices),
            severity=Severity.INFO if known is claude.TOOLS else Severity.WARNING,
        )
    better = "|".join(dict.fromkeys(meant.get(name, name) for name in names))
    if all(name in names for name in meant.values()):
        return None  # `Bash|bash` serves another host too
    return document.finding(
        matcher,
        f"{quote(next(iter(meant)))} is taken as one exact name, and "
        f"matches nothing; write `{better}`",
        severity=None if all_dead else Severity.WARNING,
        fix=Fix(f"match {better}", (document.edit(matcher, json.dumps(better)),), safe=False),
    )


def _meant(name: str, known: Collection[str]) -> str | None:
    if name.startswith("mcp_") and known is claude.TOOLS:
        server = name.removeprefix("mcp").strip("_")
        return (
            f"mcp__{server}__.*"
            if server and name.startswith("mcp__")
            else None
            if server
            else "mcp__.*"
        )
    spellings = {word.lower(): word for word in known}
    words = [spellings.get(word.lower(), "") for word in name.split()]
    return "|".join(words) if all(words) else None


def _expression(matcher: Value, known: Collection[str], document: Document) -> Finding | None:
    text, severity = matcher.text, None
    fault = regex_fault(text)
    if not fault and any(matches(text, name) for name in known):
        return None
    if (call := re.match(r"(\w+)\(", text)) and call[1] in known:
        cause = (
            f"a matcher sees only the tool's name; match `{call[1]}`, and "
            "put this in the hook's `if`"
        )
    elif fault:
        cause = f"it is not a valid regular expression ({fault}); `.*` stands for any text"
    elif "mcp" in text:
        return None
    elif any(matches(text.lower(), name.lower()) for name in known):
        severity, cause = Severity.WARNING, "names are matched in their exact case"
    elif all(
        re.search(r"\\\.|[/ :;=&\"]", part)
        for part in re.sub(r"\(\?:|\[.*\]|\([^()]*\)", "", text[:500]).split("|")
    ):
        severity, cause = Severity.WARNING, "a matcher sees only a name, never a path or a command"
    else:
        return None  # it may match a tool of some MCP server
    return document.finding(matcher, f"{quote(text)} never matches: {cause}", severity=severity)
