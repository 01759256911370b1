"""A recipe's steps as words, sentences and clauses."""

from collections.abc import Iterator, Sequence, Set
from itertools import chain

from platewise.ingredients.names import Words
from platewise.ingredients.words import fold, spelling, split_words

# Each mark that ends a sentence becomes a line break.
_ENDS = str.maketrans(".;:!?()–—…", "\n" * 10)
_SPACES = {code: " " for code in (*range(128), *map(ord, "‘“”°⁄")) if not chr(code).isalpha() and code != 10}


def plain_words(text: str) -> Words:
    """As `Method.words` has them. It is quicker than `split_words`, and joins no phrases."""
    return tuple(map(spelling, fold(text).translate(_SPACES).split()))


class Method:
    def __init__(self, steps: Sequence[str]) -> None:
        self._sentences = []
        for step in steps:
            text = fold(step).translate(_ENDS)
            for sentence, letters in zip(text.split("\n"), text.translate(_SPACES).split("\n"), strict=True):
                if words := letters.split():
                    self._sentences.append((step, sentence, list(map(spelling, words))))
        #: Of all the steps, in order.
        self.words = list(chain.from_iterable([words for _, _, words in self._sentences]))
        self.vocabulary = frozenset(self.words)

    def sentences_with(self, wanted: Set[str]) -> list[tuple[str, str]]:
        """Each folded sentence that has one of these words, after its step."""
        if not wanted:
            return []
        return [(step, text) for step, text, words in self._sentences if not wanted.isdisjoint(words)]

    def clauses_with(self, wanted: Set[str]) -> Iterator[tuple[str, Words]]:
        for step, sentence in self.sentences_with(wanted):
            for words in map(split_words, sentence.split(",")):
                if not wanted.isdisjoint(words):
                    yield step, words
