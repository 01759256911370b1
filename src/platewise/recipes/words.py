"""The words of a text, as search and the taste models compare them."""

import re
import unicodedata
from functools import lru_cache

_WORD = re.compile(r"[^\W_]+")
_ACCENT = re.compile("[\u0300-\u036f]")
_PLURAL = re.compile(r"(?:(?<=[^su])s|(?<=o)es|(?<=ch|sh|ss)es)$")


def words(text: str) -> list[str]:
    """Return the words in lower case, without accents or plural endings."""
    if not text.isascii():
        text = _ACCENT.sub("", unicodedata.normalize("NFKD", text))
    return [_singular(word) for word in _WORD.findall(text.casefold())]


@lru_cache(maxsize=1 << 16)
def _singular(word: str) -> str:
    if len(word) <= 3:
        return word
    # "Berries" and "berry", "cookies" and "cookie" must meet, so all end in "i".
    return re.sub("(?:ie|y)$", "i", _PLURAL.sub("", word))
