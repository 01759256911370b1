"""Word lists in which an entry may be several words long."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Generic, TypeVar

Value = TypeVar("Value")


class Phrases(Generic[Value]):
    def __init__(self, values: Mapping[str, Value]) -> None:
        self.values = values
        self._longest: dict[str, int] = {}
        for phrase in values:
            words = phrase.split(" ")
            self._longest[words[0]] = max(self._longest.get(words[0], 1), len(words))

    @classmethod
    def read(
        cls, path: Path, parse: Callable[[str], Value], split: Callable[[str], list[str]]
    ) -> "Phrases[Value]":
        """Read lines of `value: phrase, phrase, ...`. `split` must be what splits the text to be matched."""
        values = {}
        for line in path.read_text(encoding="utf-8").splitlines():
            if line and not line.startswith("#"):
                value, _, phrases = line.partition(":")
                values.update(dict.fromkeys((" ".join(split(p)) for p in phrases.split(",")), parse(value)))
        return cls(values)

    def join(self, words: list[str]) -> Iterator[str]:
        """The words in order, with each longest known phrase as one term."""
        start = 0
        while start < len(words):
            end = min(start + self._longest.get(words[start], 1), len(words))
            while end > start + 1 and " ".join(words[start:end]) not in self.values:
                end -= 1
            yield " ".join(words[start:end])
            start = end
