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
    ("a Stripe test key", "sk_test_", r"[A-Za-z0-9]{16,}"),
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
    ("a Groq key", "gsk_", r"[A-Za-z0-9]{40,}"),
    ("an xAI key", "xai-", r"[A-Za-z0-9]{40,}"),
    ("a Linear key", "lin_api_", r"[A-Za-z0-9]{30,}"),
    ("a DigitalOcean token", "dop_v1_", r"[a-f0-9]{64}"),
    ("a SendGrid key", "SG.", r"[\w-]{20,24}\.[\w-]{40,}"),
    ("a JSON web token", "eyJ", r"[\w-]{10,400}\.eyJ[\w-]{10,}\.[\w-]{20,}"),
)
_KEY_BLOCK = (
    r"PRIVATE KEY(?: BLOCK)?-----((?:[\s>]|\\n|[A-Za-z-]+: .{1,80}|[A-Za-z0-9+/=]{16,}+)++[\w+/=]*)"
)
# A graph's text is JSON, so quotes and slashes may be escaped.
_URL_PASSWORD = r":\\?/\\?/[^\s/:@]{0,100}:([^\s/\"`]{3,200})@([^\s/:@]{0,100})"
# What it is, a word in lower case that must be there, and a pattern whose group is the secret.
_POSITIONS = (
    ("a bot token", ":aa", r":(AA[\w-]{33})(?![\w-])"),
    ("a bearer token", "bearer ", r"[Bb]earer ([\w.~+/=-]{20,})"),
    ("a password", " basic ", r": Basic ([A-Za-z0-9+/=]{12,})"),
    ("a password", "curl ", r" (?:-u|--user) [\\\"']{0,2}[\w.@-]{1,60}:([^\s\\\"'`]{6,200})"),
    ("a password", "mysql", r"mysql.{0,100}? -p[\\\"']{0,2}([^\s\\\"'`]{6,200})"),
    ("a token in a URL", "@", r"https?://([\w-]{20,200})@"),
)
_PASSWORD_WORDS = ("passw", "passphrase", "_pass", "pwd")
_CREDENTIAL_WORDS = (
    "secret", "token", "api_key", "apikey", "api-key", "api key", "access_key", "accountkey",
    "private_key", "encryption_key", "signing_key", "master_key",
)  # fmt: skip
_TYPE_NAME = r"(?:[A-Z][a-z]{1,15}){1,3}\d{1,5}(?:[A-Z][a-z]{2,15}){1,3}"  # Uint8Array
_ASSIGNED = r"""(?x) [\w-]{0,20}+ [*`"'\\]{0,4}
    (?: [ \t]{0,20} (?:=>|:=|[:=：]) | (?:[ ](?:for|of|to)(?:[ ]\S{1,30}){1,3})? [ ]is:?
      | (?P<beside>[ ]{0,40}\||[ ]) ) [* \t]{0,20}+
    (?: \\?(?P<quote>["'`]) (?P<quoted>[^\s"'`]{6,200}?) \\?(?P=quote)
      | [\\"'`]{0,2} (?P<bare>[^\s\\"'`,;]{6,200}) )"""
_CODE_OR_PATH = r"^[A-Za-z_.$]*[(\[]|^[\w.]+\.\w+[(\[]|://|^[~.]|^/[a-z_.]+/"
_MADE_UP = r"(?i)1234|abc1|a1b2c3|test|demo|s[e3]cr[e3]t|p[a@]ss|^0x[0-9a-f]{40}$"
_IN_WORD = r"[A-Za-z0-9]\Z"
_AFTER_ESCAPE = r"(?:\\[a-z]|\\u\w{4}|%\w\w)\Z"
_PLACEHOLDER = (
    r"(?i)example|xxxx|your|placeholder|redacted|dummy|changeme|sample|fake"
    r"|\.\.\.|…|\*\*\*|[<>{}]|^\$"
)
_COMMON = (
    r"(?i)^(?:pass(?:word|wd)?|pwd?|s[e3]cr[e3]t|postgres|root|admin|test|guest|user|token)\d*$"
)
_LOCAL_HOST = r"localhost|127\.|example\.|\.test$|^[^.]*$"


class Secret(Span, frozen=True):
    what: str
    certain: bool  # a vendor's format, and no placeholder
    likely: bool = True  # False for what is masked only to be safe


def find_secrets(text: str) -> list[Secret]:
    found: list[Secret] = []
    narrow = text.encode("ascii", "replace")  # a byte a character, so offsets hold
    lowered = narrow.lower()
    candidates = [*_by_format(text, narrow), *_by_position(text, lowered), *_by_name(text, lowered)]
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
            before, body = text[max(match.start() - 6, 0) : match.start()], match[0][len(prefix) :]
            in_word = re.search(_IN_WORD, before) and not re.search(_AFTER_ESCAPE, before)
            if in_word or _is_words(body):
                continue
            real = not _pattern(_PLACEHOLDER).search(body) and len(set(body)) > 5
            if prefix == "sk-":  # which also starts branch and file names
                real = real and bool(re.search(r"[A-Za-z0-9]{16}", body))
            yield Secret(*match.span(), what, real and prefix not in ("eyJ", "sk_test_"), real)


def _by_position(text: str, lowered: bytes) -> Iterator[Secret]:
    if contains(lowered, "private key"):
        for match in _pattern(_KEY_BLOCK).finditer(text):
            if len(body := match[1].strip()) >= 16:
                yield Secret(*match.span(1), "a private key", True, len(body) >= 40)
    if "@" in text:
        for match in _pattern(_URL_PASSWORD).finditer(text):
            dull = _pattern(_PLACEHOLDER).search(match[1]) or _pattern(_COMMON).match(match[1])
            local = _pattern(_LOCAL_HOST).search(match[2]) and not _looks_random(match[1])
            yield Secret(*match.span(1), "a password in a URL", False, not dull and not local)
    for what, marker, source in _POSITIONS:
        for match in _pattern(source).finditer(text) if contains(lowered, marker) else ():
            if not _is_words(match[1]):
                # A real web token is found by its format; this one is cut short or unsigned.
                likely = _looks_random(match[1]) and not match[1].startswith("eyJ")
                yield Secret(*match.span(1), what, False, likely)


def _by_name(text: str, lowered: bytes) -> Iterator[Secret]:
    for word in (*_PASSWORD_WORDS, *_CREDENTIAL_WORDS):
        position = 0
        while (position := find(lowered, word, position) + 1) > 0:
            match = _pattern(_ASSIGNED).match(text, position - 1 + len(word))
            if match and (secret := _assigned(match, word in _PASSWORD_WORDS)):
                yield secret


def _assigned(match: re.Match[str], is_password: bool) -> Secret | None:
    group = "quoted" if match["quoted"] else "bare"
    value = match[group]
    is_phrase = is_password and re.fullmatch(r"[a-z]{16,}", value)
    if (_is_words(value) and not is_phrase) or _pattern(_CODE_OR_PATH).search(value):
        return None
    if not is_password and re.search(r"[(\[]", value):
        return None
    random = _looks_random(value) and (is_password or not _pattern(_TYPE_NAME).fullmatch(value))
    # Without a `:` or `=`, the next word is mostly just the next word.
    if not random and (match["beside"] or (len(value) < 8 and not is_password)):
        return None
    what = "a password" if is_password else "a credential"
    return Secret(*match.span(group), what, False, random and (is_password or not match["beside"]))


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
    if _pattern(_PLACEHOLDER).search(value) or _pattern(_MADE_UP).search(value):
        return False
    # A name such as `env.MEM0_API_KEY` changes case and kind too, but never often within one word.
    words = re.split(r"[-_.:/,]", value)
    changes = [len(re.findall(r"[a-z]+|[A-Z]+|\d+|\W", word)) for word in words]
    varied = max(changes) >= 4 and sum(changes) >= max(5, len(value) // 4)
    return varied and value.isascii() and bool(re.search(r"\d", value))
