"""Finding the phrases of a word list in titles and names."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import lru_cache
from importlib.resources import files
from typing import Any, NamedTuple

from platewise.ingredients.words import fold, spelling
from platewise.recipes.words import stem

Words = tuple[str, ...]

_WORD = re.compile(r"[^\W\d_]+")


@lru_cache(maxsize=256)  # A title is read for its course, its cuisine and its foods in turn.
def words(text: str) -> Words:
    """Split a text into words that ignore case, accents and plurals. They are for comparing, not showing."""
    return tuple([stem(spelling(word)) for word in _WORD.findall(fold(text).replace("&", " and "))])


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
