import re
from collections.abc import Iterator
from functools import cache

from memlint import (
    Config,
    Document,
    Finding,
    Kind,
    Severity,
    Span,
    Value,
    file_rule,
    nearest,
    quote,
)
from memlint.hosts import DEFINED_KINDS, claude, definition, names_in, spec
from memlint_rules.skl._spec import misshapen_fields, off_spec

# A key of the other kind of file, and this kind's word for it.
_COUNTERPARTS = {"tools": "allowed-tools", "allowedtools": "tools"}
# Written for people and for catalogues; nobody expects the host to act on them.
_LABELS = frozenset({"author", "category", "tags", "title", "version", "license", "metadata"})


@file_rule("SKL003", kinds=DEFINED_KINDS)
def skill_field(document: Document, config: Config) -> Iterator[Finding]:
    """A field of a skill, command or subagent does not do what it seems to.

    A switch that is neither true nor false, a misspelt choice, and a skill that nobody can invoke
    are warnings. Hosts change faster than memlint, so an unknown key, tool or model is `info`, and
    is never fixed. With `skills.strict-spec`, any key outside the Agent Skills specification is an
    error, as it is for an upload to claude.ai.

    Bad:

    ```markdown .claude/skills/deploy/SKILL.md
    ---
    disable-model-invocation: ture
    ---
    ```

    Good:

    ```markdown .claude/skills/deploy/SKILL.md
    ---
    disable-model-invocation: true
    ---
    ```
    """
    found = definition(document)
    if not found.readable or (document.kind is Kind.AGENT and not found.name):
        return
    unknown = []
    strict = config.skills.strict_spec and document.kind is Kind.SKILL
    for field in document.frontmatter.root.items:
        if strict and field.key not in spec.KEYS:
            message = (
                f"the Agent Skills spec has no key {quote(field.key)}; move it under `metadata`"
            )
            yield document.finding(_key(field), message, severity=Severity.ERROR)
        elif field.key not in _known_keys(document.kind):
            unknown.append(field)
        elif field.key in claude.TOOL_KEYS:
            yield from _unknown_tools(field, document)
        elif field.text:
            yield from _unknown_value(field, document)
    yield from _unknown_keys([field for field in unknown if field.key not in _LABELS], document)
    if document.kind is Kind.SKILL:
        for field, wanted in misshapen_fields(document.frontmatter.root, strict):
            message = f"the Agent Skills spec wants {quote(field.key)} to be {wanted}"
            # Its validator lets a nested value in `metadata` pass, and other hosts rely on that.
            is_lenient = not strict and field not in document.frontmatter.root.items
            severity = Severity.INFO if is_lenient else off_spec(config)
            yield document.finding(
                _key(field), message, severity=severity, cause=f"they are not {wanted}"
            )
    yield from _at_odds(document)


def _key(field: Value) -> Span:
    return Span(field.key_start, field.key_start + len(field.key))


def _unknown_keys(fields: list[Value], document: Document) -> Iterator[Finding]:
    """A likely slip gets a finding of its own, and the other keys share one."""
    others = []
    for field in fields:
        guess = _meant_key(field.key, document.kind)
        if not guess:
            others.append(field)
        elif guess != "description" or definition(document).description:
            message = f"Claude Code does not read {quote(field.key)} here; did you mean `{guess}`?"
            yield document.finding(
                _key(field), message, severity=Severity.INFO, cause=f"they mean `{guess}`"
            )
    if others:
        keys = ", ".join(quote(field.key) for field in others[:5])
        yield document.finding(
            _key(others[0]),
            f"Claude Code is not known to read {keys}; keys of your own go under `metadata`",
            severity=Severity.INFO,
            cause="they have keys of their own",
        )


@cache
def _meant_key(key: str, kind: Kind) -> str | None:
    spellings = {_letters(known): known for known in _known_keys(kind)}
    letters = _letters(key)
    if letters not in spellings and letters in _COUNTERPARTS:
        return _COUNTERPARTS[letters]
    return spellings.get(nearest(letters, spellings, cutoff=85) or "")


def _letters(key: str) -> str:
    return re.sub("[-_]", "", key.lower())


def _known_keys(kind: Kind) -> frozenset[str]:
    return claude.AGENT_KEYS if kind is Kind.AGENT else claude.COMMAND_KEYS


def _unknown_tools(field: Value, document: Document) -> Iterator[Finding]:
    names = dict.fromkeys(names_in(field))
    unknown = [n for n in names if n not in claude.TOOLS and not n.startswith(("mcp__", "*"))]
    if unknown:
        guess = next((tool for tool in claude.TOOLS if tool.lower() == unknown[0].lower()), None)
        yield document.finding(
            field,
            f"Claude Code is not known to have {', '.join(map(quote, unknown[:5]))} among its tools"
            + (f"; did you mean `{guess}`?" if guess else ""),
            severity=Severity.INFO,
            cause="they name unknown tools",
        )


def _unknown_value(field: Value, document: Document) -> Iterator[Finding]:
    key, text = field.key, field.text
    if key in claude.BOOLEAN_KEYS and text.lower() not in claude.TRUE + claude.FALSE:
        yield document.finding(
            field, f"`{key}` must be true or false; {quote(text)} is taken as false"
        )
    elif key == "maxTurns" and not (text.isdecimal() and text.strip("0")):
        yield document.finding(
            field, f"`maxTurns` must be a number above 0; {quote(text)} is ignored"
        )
    choices = claude.MODELS if key == "model" else claude.CHOICES.get(key, ())
    is_id = key in ("model", "effort") and re.search(r"[\d:/]|default|plan", text)
    if choices and text not in choices and not is_id:
        guess = nearest(text.lower(), choices, cutoff=75)
        misspelt = guess and not (key == "model" and guess == text.lower())
        yield document.finding(
            field,
            f"{quote(text)} is no known `{key}`; use {', '.join(f'`{c}`' for c in choices)}",
            severity=None if misspelt or text.lower() in claude.TRUE else Severity.INFO,
            cause=f"their `{key}` is unknown",
        )


def _at_odds(document: Document) -> Iterator[Finding]:
    root = document.frontmatter.root
    by_user, by_model = root.get("user-invocable"), root.get("disable-model-invocation")
    model_is_barred = by_model and by_model.text.lower() in claude.TRUE
    if model_is_barred and by_user and by_user.text.lower() in claude.FALSE:
        message = "neither the user nor the model may invoke this; drop one of the two switches"
        yield document.finding(by_user, message)
    if document.kind is not Kind.AGENT and (agent := root.get("agent")) and not root.get("context"):
        message = "`agent` has no effect without `context: fork`"
        yield document.finding(
            _key(agent), message, severity=Severity.INFO, cause="they do not fork"
        )
