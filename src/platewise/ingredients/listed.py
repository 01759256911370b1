"""What a recipe's lines list, to tell a step that refers to one of them from a step that adds a food."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from platewise.foods.food import Food
from platewise.ingredients.names import Words
from platewise.ingredients.qualifiers import FLESH_GROUPS
from platewise.ingredients.reader import Reading
from platewise.ingredients.words import FORMS, FREE_FROM, split_words

#: The general words by which a step may call any food of a group: "the noodles" for rice vermicelli.
_GENERAL = {
    "noodle": {"pasta"},
    "pasta": {"pasta"},
    "nut": {"nut"},
    "meat": FLESH_GROUPS,
    "steak": FLESH_GROUPS,
}
_ALIKE = frozenset({"stock", "pasta", "cheese", "alcohol", "fruit", "vegetable", "spice", "bread", "nut"})
_NO_NUT = re.compile("butter|coconut|flour")


class Listed:
    def __init__(self, readings: Sequence[Reading]) -> None:
        self._readings = readings

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset[str]().union(*[reading.words for reading in self._readings])

    @cached_property
    def foods(self) -> frozenset[Food]:
        return frozenset([share.food for reading in self._readings for share in reading.shares])

    @cached_property
    def substitutes(self) -> frozenset[str]:
        """The words of free-from lines. With vegan cream cheese listed, any cream cheese is that one."""
        free = [reading.words for reading in self._readings if not FREE_FROM.isdisjoint(reading.words)]
        return frozenset[str]().union(*free)

    @cached_property
    def groups(self) -> frozenset[str]:
        """Peanut butter and coconut are not what a step means by nuts."""
        return frozenset([food.group for food in self.foods if not _NO_NUT.search(food.name)])

    def may_be_called(self, word: str) -> bool:
        """Oat milk is "the milk", but cream of tartar is no cream, and peanut butter no butter."""
        if word in _GENERAL and not self.groups.isdisjoint(_GENERAL[word]):
            return True
        return word != "butter" and word in self.words and word in self._last_words

    def has_one_like(self, food: Food) -> bool:
        """Whether a step may be using another name for a listed food: "the broth" for stock."""
        if food.group in FLESH_GROUPS:
            return not self.groups.isdisjoint(FLESH_GROUPS)
        return food in self.foods or (food.group in _ALIKE and food.group in self.groups)

    def is_quoted(self, words: Words, place: int) -> bool:
        """Whether a word and its neighbour are part of a listed name: "wine vinegar", "cream of"."""
        pairs = pairwise(words[max(0, place - 1) : place + 2])
        return words[place] in self.words and not self._pairs.isdisjoint(pairs)

    @cached_property
    def _names(self) -> list[Words]:
        return [split_words(reading.line.name or "") for reading in self._readings]

    @cached_property
    def _last_words(self) -> set[str]:
        return {next((word for word in reversed(name) if word not in FORMS), "") for name in self._names}

    @cached_property
    def _pairs(self) -> set[tuple[str, str]]:
        return {pair for name in self._names for pair in pairwise(name) if "and" not in pair}
