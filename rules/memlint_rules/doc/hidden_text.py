import re
import unicodedata
from collections.abc import Iterator

from memlint import (
    ALL_KINDS,
    Config,
    Document,
    Finding,
    Fix,
    Severity,
    Span,
    count,
    file_rule,
    quote,
)

_INVISIBLE = re.compile(
    "[\x1b\u200b-\u200d\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufeff\ufe00-\ufe0d\U000e0000-\U000e01ef]+"
)
_PLAIN = bytes(range(0x20, 0x7F))  # most of any file, and quicker to drop than to search
_TAG_BASE = 0xE0000
_FLAG = "\U0001f3f4"
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff]")
_OVERRIDES = "\u202d\u202e"
_ENCODES_DATA = 4  # a run this long is no accident of copying


@file_rule("DOC006", Severity.WARNING, kinds=ALL_KINDS)
def hidden_text(document: Document, config: Config) -> Iterator[Finding]:
    """Invisible characters carry text that the model reads and a reviewer does not see.

    Unicode tag characters spell out whole instructions, direction overrides reorder a line, and
    runs of zero-width characters encode data. A stray one from copying is `info`. Emoji, and
    scripts that need joiners or direction marks, are left alone. The fix removes the characters.

    Bad: a line that ends in characters from U+E0020 to U+E007E.

    Good: the same line without them.
    """
    if not _INVISIBLE.search(document.data.translate(None, _PLAIN).decode()):
        return
    text = document.text
    right_to_left = bool(_RIGHT_TO_LEFT.search(text))
    for run in _INVISIBLE.finditer(text):
        found, before = run[0], text[max(run.start() - 1, 0) : run.start()]
        spelt = "".join(chr(ord(c) - _TAG_BASE) for c in found if 0x20 <= ord(c) - _TAG_BASE < 0x7F)
        if _is_typography(found, before, spelt, right_to_left):
            continue
        name = unicodedata.name(found[0], "escape").lower()
        message = f"{count(len(found), 'invisible character')} (U+{ord(found[0]):04X}, {name})"
        severity = Severity.INFO
        if spelt:
            severity, message = Severity.ERROR, f"invisible characters spell {quote(spelt)}"
        elif len(found) >= _ENCODES_DATA or any(c in _OVERRIDES for c in found):
            severity = Severity.WARNING
        span = Span(*run.span())
        fix = Fix("remove them", (document.edit(span),), safe=False)
        yield document.finding(
            span, f"{message}; the model reads what you cannot see", severity=severity, fix=fix
        )


def _is_typography(found: str, before: str, spelt: str, right_to_left: bool) -> bool:
    if spelt:
        return before == _FLAG and len(spelt) <= 6  # a region's flag
    if len(found) >= _ENCODES_DATA or found[0] in f"\x1b{_OVERRIDES}":
        return False
    return not before.isascii() or (right_to_left and unicodedata.bidirectional(found[0]) != "BN")
