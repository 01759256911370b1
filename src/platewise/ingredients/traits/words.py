"""Finding the phrases of a word list in titles and names."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping
from functools import lru_cache
from importlib.resources import files
from typing import Any, NamedTuple

Words = tuple[str, ...]

_WORD = re.compile(r"[^\W\d_]+")
_POSSESSIVE = re.compile(r"['’]s\b")


@lru_cache(maxsize=256)  # A title is read for its course, its cuisine and its foods in turn.
def words(text: str) -> Words:
    """Split a text into words that ignore case, accents and plurals. They are for comparing, not showing."""
    text = text.lower().replace("&", " and ")
    if not text.isascii():
        text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return tuple(map(_stem, _WORD.findall(_POSSESSIVE.sub("s", text))))


@lru_cache(maxsize=1 << 15)
def _stem(word: str) -> str:
    if word.endswith("ies") and len(word) > 4:
        return word[:-2]
    if word.endswith(("oes", "ches", "shes", "sses", "xes")):
        word = word[:-2]
    elif word.endswith("s") and not word.endswith("ss") and len(word) > 3:
        word = word[:-1]
    if len(word) <= 3:
        return word
    # The singular of "-ies" may be "-y" or "-ie", and that of "-ches" may be "-ch" or "-che".
    if word.endswith(("ie", "che", "sse", "oe")):
        return word[:-1]
    return word[:-1] + "i" if word.endswith("y") else word


class Found(NamedTuple):
    start: int
    end: int
    label: str


class Phrases:
    """Labelled phrases, given as one comma-separated text for each label."""

    def __init__(self, lists: Mapping[str, str]) -> None:
        self._labels: dict[Words, str] = {}
        self._longest: dict[str, int] = {}
        for label, text in lists.items():
            for phrase in filter(None, map(words, text.split(","))):
                if self._labels.setdefault(phrase, label) != label:
                    raise ValueError(f"{' '.join(phrase)!r} is under both {self._labels[phrase]} and {label}")
                self._longest[phrase[-1]] = max(len(phrase), self._longest.get(phrase[-1], 0))

    def label(self, phrase: Words) -> str | None:
        return self._labels.get(phrase)

    def find(self, text: Words) -> Iterator[Found]:
        """Yield the longest phrases from the right, where English puts the word that says what a thing is."""
        end = len(text)
        while end:
            for start in range(max(0, end - self._longest.get(text[end - 1], 0)), end):
                if label := self._labels.get(text[start:end]):
                    yield Found(start, end, label)
                    end = start
                    break
            else:
                end -= 1


def read_lists(name: str) -> dict[str, Any]:
    return tomllib.loads(files("platewise.ingredients.traits").joinpath(name).read_text(encoding="utf-8"))
