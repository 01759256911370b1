"""The words of a text, as search and the taste models compare them."""

import re
import unicodedata
from functools import lru_cache

_WORD = re.compile(r"[^\W_]+")
_ACCENT = re.compile("[\u0300-\u036f]")
_IRREGULAR = {"leaves": "leaf", "halves": "half", "loaves": "loaf", "knives": "knife"}
_KEEPS_ITS_E = (
    "quiches",
    "aiches",
    "oches",
    "naches",
    "mousses",
    "sloes",
    "cookies",
    "brownies",
    "smoothies",
)
_OPEN_ENDING = re.compile("(?:ie|y)$")


def words(text: str) -> list[str]:
    """Return the words in lower case, without accents or plural endings."""
    if not text.isascii():
        text = _ACCENT.sub("", unicodedata.normalize("NFKD", text))
    return [stem(word) for word in _WORD.findall(text.casefold())]


def singular(word: str) -> str:
    """Of a word in lower case."""
    if len(word) < 4 or word[-1] != "s" or word.endswith(("ss", "us")):
        return word
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if word.endswith(_KEEPS_ITS_E):
        return word[:-1]
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("oes", "ches", "shes", "sses", "xes")) else word[:-1]


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    """For comparing, not showing. No rule tells "blondies" from "patties", so both end in "i"."""
    word = singular(word)
    return _OPEN_ENDING.sub("i", word) if len(word) > 3 else word
