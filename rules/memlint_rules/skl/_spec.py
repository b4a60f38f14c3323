"""Holding a skill to the Agent Skills specification."""

from collections.abc import Iterator

from memlint import Config, Severity, Value
from memlint.hosts import spec


def off_spec(config: Config) -> Severity:
    """The severity of what Claude Code accepts, and the specification does not."""
    return Severity.ERROR if config.skills.strict_spec else Severity.WARNING


def misshapen_fields(root: Value, strict: bool) -> Iterator[tuple[Value, str]]:
    """Each field of the wrong shape, with the shape that is wanted."""
    for field in root.items:
        key, is_text = field.key, field.shape == "text"
        if key == "compatibility" and (not is_text or len(field.text) > spec.COMPATIBILITY_LENGTH):
            yield field, f"a text of at most {spec.COMPATIBILITY_LENGTH} characters"
        elif key == "metadata" and field.shape != "mapping" and any(field.leaves()):
            yield field, "a mapping"
        elif strict and key == "allowed-tools" and not is_text:
            yield field, "one text, with spaces between the tools"
        elif strict and key == "metadata" and field.style == "[":
            yield field, "written a key a line, for its validator"
        elif key == "metadata":
            yield from ((item, "a text") for item in field.items if item.shape != "text")
