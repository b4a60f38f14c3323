"""Finding credentials, and keeping them out of everything that we print."""

import re
from collections.abc import Iterator
from functools import cache

from stringzilla import contains, find

from memlint.model.span import Span

_TOKEN = r"[A-Za-z0-9_-]"
# What it is, the literal that it starts with, and the rest. The literal keeps the search fast.
_FORMATS = (
    ("an AWS access key", "AKIA", r"[A-Z0-9]{16}\b"),
    ("an AWS access key", "ASIA", r"[A-Z0-9]{16}\b"),
    *(("a GitHub token", f"gh{kind}_", r"[A-Za-z0-9]{30,}") for kind in "pousr"),
    ("a GitHub token", "github_pat_", r"\w{40,}"),
    ("a GitLab token", "glpat-", _TOKEN + "{20,}"),
    ("an API key", "sk-", _TOKEN + "{24,}"),
    ("a Stripe key", "sk_live_", r"[A-Za-z0-9]{16,}"),
    ("a Stripe key", "rk_live_", r"[A-Za-z0-9]{16,}"),
    ("a webhook secret", "whsec_", r"[A-Za-z0-9+/=]{24,}"),
    ("a Slack token", "xox", r"[abeoprs]-[A-Za-z0-9-]{20,}"),
    ("a Slack webhook", "hooks.slack.com/services/", r"[A-Za-z0-9/]{30,}"),
    ("a Discord webhook", "discord.com/api/webhooks/", r"\d+/[\w-]{30,}"),
    ("a Google API key", "AIza", _TOKEN + "{35}"),
    ("a Google client secret", "GOCSPX-", _TOKEN + "{24,}"),
    ("an npm token", "npm_", r"[A-Za-z0-9]{36}"),
    ("a PyPI token", "pypi-AgE", _TOKEN + "{40,}"),
    ("a Hugging Face token", "hf_", r"[A-Za-z0-9]{30,}"),
    ("a SendGrid key", "SG.", r"[\w-]{20,24}\.[\w-]{40,}"),
    ("a JSON web token", "eyJ", r"[\w-]{10,400}\.eyJ[\w-]{10,}\.[\w-]{20,}"),
)
_KEY_BLOCK = (
    r"PRIVATE KEY(?: BLOCK)?-----((?:[\s>]|\\n|[A-Za-z-]+: .{1,80}|[A-Za-z0-9+/=]{16,}+)++[\w+/=]*)"
)
_URL_PASSWORD = r"://[^\s/:@]{0,100}:([^\s/@]{3,200})@([^\s/:]{0,100})"
_BOT_TOKEN = r":(AA[\w-]{33})(?![\w-])"
_ASSIGNED = r"""[\w-]{0,20}[*`"']{0,3}(?: ?[:=]|[ ]is:?)[* ]{0,4}[`"']?([^\s`"',;]{8,200})"""
_ASSIGNED_WORDS = (
    "password",
    "passwd",
    "secret",
    "token",
    "api_key",
    "apikey",
    "api-key",
    "api key",
    "access_key",
)
_BEARER = r"Bearer ([\w.~+/=-]{20,})"
_PLACEHOLDER = (
    r"(?i)example|xxxx|your|placeholder|redacted|dummy|changeme|sample|fake"
    r"|\.\.\.|…|\*\*\*|[<>{}]|^\$"
)
_COMMON = r"(?i)^(?:pass(?:word|wd)?|pwd?|secret|postgres|root|admin|test|guest|user|token)\d*$"
_LOCAL_HOST = r"localhost|127\.|example\.|\.test$|^[^.]*$"


class Secret(Span, frozen=True):
    what: str
    certain: bool  # a vendor's format, and no placeholder
    likely: bool = True  # False for what is masked only to be safe


def find_secrets(text: str) -> list[Secret]:
    found: list[Secret] = []
    narrow = text.encode("ascii", "replace")  # a byte a character, so offsets hold
    candidates = [*_by_format(text, narrow), *_by_position(text, narrow), *_by_name(text, narrow)]
    for secret in sorted(candidates, key=lambda secret: (secret.start, not secret.certain)):
        if not found or secret.end > found[-1].end:
            found.append(secret)
    return found


def mask(text: str) -> str:
    """The text with every secret starred out, character for character."""
    pieces = []
    position = 0
    for secret in find_secrets(text):
        start = max(position, secret.start)
        pieces += [text[position:start], re.sub(r"\S", "*", text[start : secret.end])]
        position = secret.end
    return "".join([*pieces, text[position:]])


def quote(text: str, width: int = 100) -> str:
    """A user's text for a message: masked before it is cut, on one line, in quotes."""
    line = " ".join(mask(text).split())
    return f'"{line if len(line) <= width else line[: width - 1] + "…"}"'


@cache
def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source)


def _by_format(text: str, narrow: bytes) -> Iterator[Secret]:
    for what, prefix, rest in _FORMATS:
        if not contains(narrow, prefix):
            continue
        for match in _pattern(re.escape(prefix) + rest).finditer(text):
            start, body = match.start(), match[0][len(prefix) :]
            inside_word = text[start - 1 : start].isalnum() and text[start - 2 : start - 1] != "\\"
            if not (start and inside_word and text[start - 1].isascii()) and not _is_words(body):
                real = not _pattern(_PLACEHOLDER).search(body) and len(set(body)) > 5
                yield Secret(start, match.end(), what, real and prefix != "eyJ", real)


def _by_position(text: str, narrow: bytes) -> Iterator[Secret]:
    if contains(narrow, "PRIVATE KEY"):
        for match in _pattern(_KEY_BLOCK).finditer(text):
            if len(body := match[1].strip()) >= 16:
                yield Secret(*match.span(1), "a private key", True, len(body) >= 40)
    if "@" in text:
        for match in _pattern(_URL_PASSWORD).finditer(text):
            dull = _pattern(_PLACEHOLDER).search(match[1]) or _pattern(_COMMON).match(match[1])
            local = _pattern(_LOCAL_HOST).search(match[2]) and not _looks_random(match[1])
            yield Secret(*match.span(1), "a password in a URL", False, not dull and not local)
    for marker, source, what in (
        (":AA", _BOT_TOKEN, "a bot token"),
        ("Bearer ", _BEARER, "a bearer token"),
    ):
        for match in _pattern(source).finditer(text) if contains(narrow, marker) else ():
            if not _is_words(match[1]):
                yield Secret(*match.span(1), what, False, _looks_random(match[1]))


def _by_name(text: str, narrow: bytes) -> Iterator[Secret]:
    lowered = narrow.lower()
    for word in _ASSIGNED_WORDS:
        position = 0
        while (position := find(lowered, word, position) + 1) > 0:
            match = _pattern(_ASSIGNED).match(text, position - 1 + len(word))
            if match and not _is_words(match[1]) and not re.search(r"[(\[]|://|^[~./]", match[1]):
                what = "a password" if word.startswith("pass") else "a credential"
                yield Secret(*match.span(1), what, False, _looks_random(match[1]))


def _is_words(value: str) -> bool:
    """A name such as `learn-pipeline-v2` or `process.env.TOKEN`, a number or a date."""
    parts = re.split(r"[-_.:/]", value.strip("*.!?:$<>{}()"))
    return all(
        len(part) <= 3
        or (part.isdigit() and (len(parts) == 1 or len(part) < 9))
        or (part.isalpha() and len(part) < 20)
        for part in parts
    )


def _looks_random(value: str) -> bool:
    if _pattern(_PLACEHOLDER).search(value) or re.search(r"(?i)1234|abc1|test|secret|pass", value):
        return False
    changes = len(re.findall(r"[a-z]+|[A-Z]+|\d+|[^\w.-]", value))
    return value.isascii() and bool(re.search(r"\d", value)) and changes >= max(5, len(value) // 4)
