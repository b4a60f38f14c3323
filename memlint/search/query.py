"""From what someone typed to FTS5 phrases. Nothing typed is ever read as FTS5 syntax."""

import re
from unicodedata import normalize

from memlint.model.errors import MemlintError

MAX_TERMS = 64
GAP = "\x03"  # parts tokens, and is in no indexed text

# These scripts put no spaces between words, so each character is a token, and a word a phrase.
_UNSPACED = re.compile("[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff]")
_COMMON_WORDS = frozenset(
    "a about an and are as at be by can did do does for from how i in is it of on or our should "
    "that the this to was we were what when where which who why with you".split()
)


def spaced(text: str) -> str:
    """Composed too, since macOS stores `デ` and `한` in pieces."""
    return text if text.isascii() else _UNSPACED.sub(rf"{GAP}\g<0>{GAP}", normalize("NFC", text))


def phrases(query: str) -> list[str]:
    """One for each word or "quoted words". A word that ends in `*` is a prefix."""
    text = re.sub("[\x00-\x1f\ud800-\udfff]", " ", query)
    typed = (quoted or word for quoted, word in re.findall(r'"([^"]*)"|([^\s"]+)', text))
    terms = [term for term in typed if re.search(r"[^\W_]", term)]
    if not terms:
        raise MemlintError("the query has no words to search for")
    if len(terms) > MAX_TERMS:
        raise MemlintError(f"the query has {len(terms):,} words; the limit is {MAX_TERMS}")
    telling = [term for term in terms if term.casefold().strip("?,.") not in _COMMON_WORDS]
    return list(dict.fromkeys(f'"{spaced(t)}"{"*" * t.endswith("*")}' for t in telling or terms))
