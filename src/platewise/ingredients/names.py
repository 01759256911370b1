"""Look foods up by name, whatever the order of the words that describe them."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from platewise.foods.food import Food
from platewise.foods.table import FoodTable
from platewise.ingredients.words import DESCRIPTIVE, FORMS, FREE_FROM, PREPARATION, split_words

Words = tuple[str, ...]

_LONGEST_NAME = 5
# Where two names fit, these words decide: "canned" says more about tomatoes than "red" does.
_WEIGHT = dict.fromkeys(FREE_FROM, 9.0) | dict.fromkeys(PREPARATION | FORMS, 0.8)
_WEIGHT |= {
    "cooked": 3.0,
    "canned": 2.5,
    "dried": 2.2,
    "ground": 1.5,
    "sweet": 1.3,
    "fresh": 0.9,
    "whole": 0.7,
}
#: A word that only repeats what kind of thing a food is ("penne pasta"), with the groups where it does.
_KINDS = {
    "cheese": {"cheese"},
    "pasta": {"pasta"},
    "noodle": {"pasta"},
    "rice": {"rice"},
    "bread": {"bread"},
    "nut": {"nut"},
    "bean": {"pulse"},
    "fish": {"fish"},
    "herb": {"herb"},
    "spice": {"spice"},
    "fruit": {"fruit"},
    "lettuce": {"vegetable"},
    "root": {"vegetable", "spice", "herb"},
    "meat": {"beef", "pork", "lamb", "game", "poultry", "shellfish"},
    "steak": {"beef", "pork", "lamb", "game", "poultry", "fish"},
    "roast": {"beef", "pork", "lamb", "game"},
    "sausage": {"processed_meat"},
    "liqueur": {"alcohol"},
    "wine": {"alcohol"},
    "cereal": {"grain", "sweet"},
    "candy": {"sweet"},
    "cookie": {"sweet"},
    "biscuit": {"sweet"},
    "soda": {"drink"},
    "powder": {"spice", "herb"},
    "seed": {"spice", "seed"},
    "flake": {"spice", "herb", "salt", "nut", "fish", "cheese"},
    "sauce": {"sauce"},
    "mix": {"spice", "herb", "vegetable", "fruit", "nut", "seed"},
    "seasoning": {"spice"},
    "crumb": {"sweet", "bread", "grain"},
    "pepper": {"spice"},
    "squash": {"vegetable"},
    "heart": {"vegetable", "seed"},
    "cutlet": {"beef", "pork", "lamb", "poultry"},
    "loin": {"fish"},
}
#: A mustard sauce is made with mustard and much else, where a pesto sauce is pesto.
_MADE_WITH = {
    "sauce": {"mustard", "wasabi", "miso", "harissa", "paste"},
    "sausage": {"ham", "bacon", "turkey", "chicken", "beef"},
    "liqueur": {"whisky", "rum", "tequila"},
}


class Found(NamedTuple):
    food: Food
    #: The line's descriptive words that the food's name does not account for.
    unused: frozenset[str]


class NameIndex:
    """A name is its defining words in order, and a set of descriptive ones."""

    def __init__(self, table: FoodTable) -> None:
        self.table = table
        self.whole: dict[Words, Food] = {}
        self._variants: dict[Words, dict[frozenset[str], Food]] = defaultdict(dict)
        for name, food in table.names.items():
            words = split_words(name)
            self.whole[words] = food
            self._variants[_defining(words)][DESCRIPTIVE.intersection(words)] = food
        self._first_words = {words[0] for words in self.whole if words}

    def find(self, words: Words, hints: frozenset[str] = frozenset()) -> Found | None:
        """The food that these words name, with nothing left over but description."""
        defining = _defining(words)
        said = DESCRIPTIVE.intersection(words)
        if found := self._best_variant(defining, said | hints if defining else said):
            return found
        if len(defining) > 1 and defining[-1] in _KINDS:
            shorter = defining[:-2] if defining[-2:] == ("spice", "mix") else defining[:-1]
            found = self._best_variant(defining[:-1], said | hints) or self._best_variant(shorter, said)
            if found and found.food.group in _KINDS[defining[-1]] and _stays_itself(found.food, defining[-1]):
                return found
        return None

    def _best_variant(self, defining: Words, said: frozenset[str]) -> Found | None:
        variants = self._variants.get(defining)
        fitting = [needed for needed in variants if needed <= said] if variants else None
        if not variants or not fitting:
            return None
        best = max(fitting, key=_weight) if len(fitting) > 1 else fitting[0]
        return Found(variants[best], said - best)

    def scan(self, words: Words, harmless: frozenset[str]) -> tuple[list[Food], list[str]]:
        """The longest names in running text, and the unknown words."""
        foods, unknown = [], []
        at = 0
        while at < len(words):
            length = 1
            food = None
            if words[at] in self._first_words:
                for length in range(min(_LONGEST_NAME, len(words) - at), 0, -1):
                    if food := self.whole.get(words[at : at + length]):
                        break
            if food and not harmless.issuperset(words[at : at + length]):
                foods.append(food)
            elif words[at] not in harmless:
                unknown.append(words[at])
            at += length
        return foods, unknown

    def respell(self, words: Words) -> Words:
        """Each word that no name has, replaced by a very like one."""

        def nearest(word: str) -> str:
            if len(word) < 5 or word in DESCRIPTIVE or word in self._by_word:
                return word
            return misspelling_of(word, self._by_letter[word[0]]) or word

        return tuple(map(nearest, words))

    def most_like(self, words: Words) -> Food | None:
        """The food of the table, or else of all SR28, that has the last defining word and most others."""
        defining = _defining(words)
        if not defining:
            return None
        said = frozenset(words)
        for postings in (self._by_word, None):
            rows = (postings or self._fallback_by_word).get(defining[-1], ())
            # One shared word is enough only where it says what the food is.
            fitting = [
                (len(said & row.words) - len(row.words) / 20, -row.food.index, row.food)
                for row in rows
                if defining[-1] in row.heads or len(row.words.intersection(defining)) > 1
            ]
            if fitting:
                return max(fitting, key=lambda fit: fit[:2])[2]
        return None

    @cached_property
    def _by_word(self) -> dict[str, list["_Row"]]:
        return _postings(
            _Row(frozenset(words), _defining(words)[-1:], food) for words, food in self.whole.items()
        )

    @cached_property
    def _fallback_by_word(self) -> dict[str, list["_Row"]]:
        described = ((split_words(food.name), food) for food in self.table.fallback)
        return _postings(_Row(frozenset(words), words[:2], food) for words, food in described)

    @cached_property
    def _by_letter(self) -> dict[str, list[str]]:
        letters = defaultdict(list)
        for word in self._by_word:
            letters[word[0]].append(word)
        return letters


def misspelling_of(word: str, known: Iterable[str]) -> str | None:
    """The known word that it is most likely a slip for, if any is close enough."""
    from rapidfuzz import fuzz, process

    like = process.extractOne(word, known, scorer=fuzz.ratio, score_cutoff=83)
    return like[0] if like else None


@cache
def _weight(words: frozenset[str]) -> float:
    return math.fsum(_WEIGHT.get(word, 1.0) for word in words)


def _stays_itself(food: Food, kind: str) -> bool:
    """A marshmallow cookie is no marshmallow, and pepper seasoning is more than pepper."""
    if kind in ("cookie", "biscuit", "cereal", "crumb"):
        return "gluten" in (food.allergens or ())
    if kind in _MADE_WITH:
        return kind in food.name or _MADE_WITH[kind].isdisjoint(food.name.split())
    return food.packaged or (kind != "seasoning" and (kind, food.group) != ("mix", "nut"))


class _Row(NamedTuple):
    words: frozenset[str]
    heads: Sequence[str]
    food: Food


def _postings(rows: Iterable[_Row]) -> dict[str, list[_Row]]:
    postings = defaultdict(list)
    for row in rows:
        for word in row.words:
            postings[word].append(row)
    return dict(postings)


def _defining(words: Words) -> Words:
    defining = tuple([word for word in words if word not in DESCRIPTIVE])
    # A tart apple is an apple, but an apple tart is not.
    return defining + words[-1:] if defining and words[-1] in ("tart", "crisp") else defining


@lru_cache(maxsize=8)
def name_index(table: FoodTable) -> NameIndex:
    return NameIndex(table)
