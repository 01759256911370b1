"""Allergens and broken diets as the bits of one number, and the words that raise them."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache

from platewise.foods.food import Food
from platewise.foods.vocabulary import ALLERGENS, DIETS, from_mask, to_mask
from platewise.ingredients.words import read_data, spelling

_NAMES = ALLERGENS + DIETS


def flags(*names: str) -> int:
    return to_mask(names, _NAMES)


FLESH = flags("vegetarian", "vegan")
MEAT = FLESH | flags("pescatarian")
_RAISED_BY = {allergen: flags(allergen) for allergen in ALLERGENS} | {
    "crustacean": flags("crustacean") | FLESH,
    "fish": flags("fish") | FLESH,
    "mollusc": flags("mollusc") | FLESH,
    "egg": flags("egg", "vegan"),
    "milk": flags("milk", "vegan"),
    "meat": MEAT,
    "pork": MEAT | flags("no-pork"),
    "alcohol": flags("no-alcohol"),
    "honey": flags("vegan"),
    "rennet": FLESH,
}
_ANIMAL = MEAT | flags("no-pork", "fish", "crustacean", "mollusc")

#: For each free-from word, the flags that it clears and those that the usual substitutes bring.
FREE_FROM_FLAGS = {
    "glutenfree": (flags("gluten"), flags("egg", "soy", "lupin", "vegan")),
    "dairyfree": (flags("milk"), flags("soy", "tree_nut", "gluten")),
    "eggfree": (flags("egg"), flags("soy")),
    "vegan": (_ANIMAL | flags("milk", "egg"), flags("soy", "tree_nut", "gluten")),
    "vegetarian": (_ANIMAL & ~flags("vegan"), flags("soy", "gluten", "egg")),
    "soyfree": (flags("soy"), 0),
}


def flags_of(food: Food) -> int:
    return _mask(food.allergens, food.breaks_diets)


@cache
def _mask(allergens: frozenset[str] | None, diets: frozenset[str] | None) -> int:
    return flags(*allergens or (), *diets or ())


@cache
def split_flags(mask: int) -> tuple[frozenset[str], frozenset[str]]:
    """The allergens, and the diets that are broken."""
    names = frozenset(from_mask(mask, _NAMES))
    return names.intersection(ALLERGENS), names.intersection(DIETS)


def _telltales(*sections: str) -> dict[str, int]:
    found: dict[str, int] = {}
    for section in sections:
        for kind, words in _DATA[section].items():
            for word in map(spelling, words.split()):
                found[word] = found.get(word, 0) | _RAISED_BY[kind]
    return found


_DATA = tomllib.loads(read_data("telltales.toml"))
TITLE_WORDS = _telltales("anywhere")
STEP_WORDS = _telltales("anywhere", "beyond_titles")
BRAND_WORDS = _telltales("brands")
_LINE_WORDS = _telltales("anywhere", "beyond_titles", "unknown_lines")


@cache
def _stems() -> re.Pattern[str]:
    return re.compile(
        "|".join(sorted((word for word in _LINE_WORDS if len(word) > 3), key=len, reverse=True))
    )


def revealed_by(unknown_words: Iterable[str]) -> int:
    """What words that the food table lacks give away."""
    mask = 0
    for word in unknown_words:
        for stem in (word,) if word in _LINE_WORDS else _stems().findall(word):
            mask |= _LINE_WORDS[stem]
    return mask
