"""What a recipe's lines list, to tell a step that refers to one of them from a step that adds a food."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from platewise.foods.food import Food
from platewise.ingredients.flags import STEP_WORDS
from platewise.ingredients.names import Words
from platewise.ingredients.qualifiers import FLESH_GROUPS
from platewise.ingredients.reader import Reading
from platewise.ingredients.words import DESCRIPTIVE, FORMS, FREE_FROM, NEIGHBOURS, PREPARATION, split_words

#: The general words by which a step may call any food of a group: "the noodles" for rice vermicelli.
_GENERAL = {
    "noodle": {"pasta"},
    "pasta": {"pasta"},
    "nut": {"nut"},
    "meat": FLESH_GROUPS,
    "steak": FLESH_GROUPS,
    "dripping": FLESH_GROUPS,
    "fish": {"fish"},
    "seafood": {"fish", "shellfish"},
    "sausage": {"processed_meat"},
    "bread": {"bread"},
    "cheese": {"cheese"},
    "stock": {"stock"},
    "broth": {"stock", "water"},
    "liqueur": {"alcohol"},
    "liquor": {"alcohol", "stock", "shellfish"},
    "cereal": {"grain"},
}
#: Less flour than this thickens or coats, and makes no crust.
_DOUGH_GRAMS = 100
_SAME_FOOD = PREPARATION | FORMS | NEIGHBOURS["cooked"]
_NO_NUT = re.compile("butter|coconut|flour")


def uncooked(name: Words) -> Words:
    """Without the words for what the cook has done to it."""
    return tuple([word for word in name if word not in _SAME_FOOD]) or name


class Listed:
    def __init__(self, readings: Sequence[Reading], title: str) -> None:
        self._readings, self._title = readings, split_words(title)

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset[str]().union(*[reading.words for reading in self._readings])

    @cached_property
    def own_words(self) -> frozenset[str]:
        return self.words.union(self._title)

    @cached_property
    def foods(self) -> frozenset[Food]:
        return frozenset([food for reading in self._readings for food in reading.line.foods])

    @cached_property
    def substitutes(self) -> frozenset[str]:
        """The words of free-from lines. With vegan cream cheese listed, any cream cheese is that one."""
        free = [reading.words for reading in self._readings if not FREE_FROM.isdisjoint(reading.words)]
        return frozenset[str]().union(*free)

    @cached_property
    def groups(self) -> frozenset[str]:
        """Peanut butter and coconut are not what a step means by nuts."""
        return frozenset([food.group for food in self.foods if not _NO_NUT.search(food.name)])

    @cached_property
    def has_dough(self) -> bool:
        flour = sum(
            share.grams
            for reading in self._readings
            for share in reading.shares
            if share.food.group == "flour"
        )
        return flour >= _DOUGH_GRAMS or not self.words.isdisjoint(
            ("crust", "dough", "pastry", "shell", "crumb")
        )

    def may_be_called(self, word: str) -> bool:
        """Oat milk is "the milk", but cream of tartar is no cream, and peanut butter no butter."""
        if word in _GENERAL and not self.groups.isdisjoint(_GENERAL[word]):
            return True
        return word != "butter" and word in self.words and word in self._last_words

    def covers(self, name: Words, food: Food | None) -> bool:
        """Whether a step's name for a food stands for a listed one, or for what the recipe makes of them."""
        name = uncooked(name)
        *kind, last = name
        if not kind:
            return self._covers_word(last, food)
        if self._has_line_with(name) or set(self._title).issuperset(name):
            return True
        if "and" in kind and self.words.issuperset(word for word in name if word != "and"):
            return True
        if (
            last in NEIGHBOURS["baked"]
            and self.has_dough
            and (kind[-1] not in STEP_WORDS or kind[-1] in self.words)
        ):
            return True
        if last in NEIGHBOURS["made_here"] and last in self._title:
            return True
        parts = [word for word in kind if word not in DESCRIPTIVE] or kind
        has_parts = (len(parts) > 1 and self._has_line_with(parts)) or all(
            self._covers_word(word, None) for word in parts
        )
        return has_parts and self._could_make(last)

    def _has_line_with(self, words: Sequence[str]) -> bool:
        return any(reading.words.issuperset(words) for reading in self._readings)

    def _could_make(self, dish: str) -> bool:
        if dish in ("broth", "stock"):
            return "water" in self.groups
        return dish != "soup" and (dish in NEIGHBOURS["made_here"] or dish in NEIGHBOURS["blended"])

    def _covers_word(self, word: str, food: Food | None) -> bool:
        if word in self._title and (word != "butter" or self._title[-1] == "butter"):
            return True
        if word in STEP_WORDS:
            return self.may_be_called(word)
        if word in self.words or self.may_be_called(word):
            return True
        if word in NEIGHBOURS["baked"] and self.has_dough:
            return True
        # "The mince" or "the sirloin" may be any cut that is listed.
        return bool(food and food.group in FLESH_GROUPS and food.group in self.groups)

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
