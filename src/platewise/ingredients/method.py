"""A recipe's steps as words, sentences and clauses."""

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from functools import cached_property
from itertools import chain

from platewise.ingredients.names import Words
from platewise.ingredients.words import fold, spelling, split_words

_PLAIN_MARKS = str.maketrans("–—…‘“”°⁄", "...     ")
# Bytes translate several times as fast as text. Each mark that ends a sentence becomes a line break.
_ENDS = bytes.maketrans(b".;:!?()", b"\n" * 7)
_LETTERS = bytes(byte if byte > 127 or byte == 10 or chr(byte).isalpha() else 32 for byte in range(256))


def plain_words(text: str) -> Words:
    """As `Method.words` has them. It is quicker than `split_words`, and joins no phrases."""
    return tuple(map(spelling, _encoded(text).translate(_LETTERS).decode().split()))


def _encoded(text: str) -> bytes:
    return fold(text if text.isascii() else text.translate(_PLAIN_MARKS)).encode(errors="replace")


class Method:
    def __init__(self, steps: Sequence[str]) -> None:
        self._sentences = []
        for step in steps:
            text = _encoded(step).translate(_ENDS)
            letters = text.translate(_LETTERS).decode().split("\n")
            for sentence, words in zip(text.split(b"\n"), letters, strict=True):
                if words:
                    self._sentences.append((step, sentence, list(map(spelling, words.split()))))
        #: Of all the steps, in order.
        self.words = list(chain.from_iterable([words for _, _, words in self._sentences]))
        self.vocabulary = frozenset(self.words)

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(self.words)

    def sentences_with(self, wanted: Set[str]) -> list[tuple[str, str]]:
        """Each folded sentence that has one of these words, after its step."""
        if not wanted:
            return []
        return [
            (step, text.decode()) for step, text, words in self._sentences if not wanted.isdisjoint(words)
        ]

    def clauses_with(self, wanted: Set[str]) -> Iterator[tuple[str, Words]]:
        for step, sentence in self.sentences_with(wanted):
            for words in map(split_words, sentence.split(",")):
                if not wanted.isdisjoint(words):
                    yield step, words
