"""Making users' text safe to print."""

import json
import re
import sys
from pathlib import Path
from typing import Any

from memlint.formats.secrets import mask
from memlint.model.environment import Environment

# Control characters could drive a terminal, and invisible ones could hide or reorder text.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u2028-\u202e\u2060-\u2069\ufeff\ud800-\udfff\U000e0000-\U000e007f]"
)
_STYLES = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "blue": 34, "cyan": 36}


def printable(text: str) -> str:
    """Secrets masked and control characters replaced, one character for one."""
    return _UNPRINTABLE.sub("\ufffd", mask(text))


def one_line(text: str) -> str:
    return printable(text).replace("\n", " ")


def to_json(value: object) -> str:
    """JSON with every secret masked. It is ASCII, so that any locale can carry it."""
    return json.dumps(_masked(value), indent=2) + "\n"


class Paint:
    """Colours text for a terminal, and leaves it plain for anything else."""

    def __init__(self, enabled: bool = False) -> None:
        self.enabled = enabled

    @classmethod
    def for_stdout(cls, environment: Environment) -> "Paint":
        variables = environment.variables
        return cls(
            sys.stdout.isatty()
            and not variables.get("NO_COLOR")
            and variables.get("TERM") != "dumb"
        )

    def __call__(self, text: str, style: str) -> str:
        return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if self.enabled and text else text


def _masked(value: Any) -> Any:
    if isinstance(value, str):
        return mask(value)
    if isinstance(value, Path):
        return mask(str(value))
    if isinstance(value, dict):
        return {key: _masked(item) for key, item in value.items()}
    return [_masked(item) for item in value] if isinstance(value, list | tuple) else value
