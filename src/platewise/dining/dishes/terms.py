"""The words that say something about a dish: the food table's names, and what menus mean by theirs."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache
from math import isnan
from pathlib import Path

from platewise.dining.phrases import Phrases
from platewise.foods.food import Food
from platewise.foods.table import load_food_table
from platewise.foods.vocabulary import ALLERGENS, NUTRIENTS
from platewise.recipes.words import stem

DATA = Path(__file__).parent / "data"
DISH_NUTRIENTS = ("fat_g", "saturates_g", "sugars_g", "sodium_mg")
#: The menu words give drinks at least this pull.
DRINK_PULL = 20

_FLESH = frozenset({"vegetarian", "vegan"})
_MEAT = _FLESH | {"pescatarian"}
_RULES_OUT = {
    "meat": _MEAT,
    "pork": _MEAT | {"no-pork"},
    "alcohol": frozenset({"no-alcohol"}),
    **dict.fromkeys(("fish", "crustacean", "mollusc"), _FLESH),
    **dict.fromkeys(("milk", "egg"), frozenset({"vegan"})),
}
_SEASONED_GROUPS = frozenset(
    {
        "potato",
        "pulse",
        "soy",
        "grain",
        "pasta",
        "rice",
        "beef",
        "pork",
        "lamb",
        "game",
        "poultry",
        "fish",
        "shellfish",
    }
)
#: Sodium per 100 g of a main ingredient once a kitchen has seasoned it.
_SEASONED_MG = 350.0
#: How much of a dish a named food tends to be, beside a main ingredient's 1.5.
_PULL = {
    **dict.fromkeys(_SEASONED_GROUPS | {"bread"}, 1.5),
    **dict.fromkeys(("processed_meat", "egg", "milk", "drink"), 0.8),
    **dict.fromkeys(("vegetable", "fruit", "cheese"), 0.5),
    **dict.fromkeys(("cream", "sweet", "sauce", "stock"), 0.3),
    **dict.fromkeys(("herb", "spice", "salt", "vinegar"), 0.0),
}
_SMALL_PULL = 0.15
#: Anything saltier than this per 100 g is used by the spoonful.
_CONDIMENT_MG = 2500

#: Names of the food table that no menu uses, or that mean something else there.
_NOT_ON_MENUS = re.compile(r"[,\d]|^(starter|bitter|lollipop|dripping|frank|foil|spice)s?$")
_WORD = re.compile(r"[^\W\d_]+|[,;:.()]")
_SHORTHAND = (
    ("w/out", " without "),
    ("w/o", " without "),
    ("w/", " with "),
    ("&", " and "),
    ("+", " and "),
    ("ø", "o"),
    ("æ", "ae"),
    ("'", ""),
    ("’", ""),
)


@dataclass(frozen=True, slots=True)
class Term:
    #: The word's weight in the mean that gives a dish's nutrients.
    pull: float
    #: Per 100 g, in the order of `DISH_NUTRIENTS`.
    nutrients: tuple[float, ...]
    allergens: frozenset[str]
    breaks_diets: frozenset[str]
    #: A way of cooking, which names no food.
    style: bool = False


def words(text: str) -> list[str]:
    """Lower-case words without accents or plural endings, and the punctuation between them."""
    text = text.lower()
    for short, full in _SHORTHAND:
        text = text.replace(short, full)
    plain = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return [stem(word) for word in _WORD.findall(plain)]


@cache
def known_terms() -> Phrases[Term]:
    foods = {
        " ".join(words(name)): _food_term(food)
        for name, food in load_food_table().names.items()
        if not _NOT_ON_MENUS.search(name)
    }
    return Phrases({**foods, **Phrases.read(DATA / "menu_words.txt", _menu_term, words).values})


def _menu_term(text: str) -> Term:
    fields = text.split()
    pull, *nutrients = map(float, fields[:5])
    tags = frozenset(fields[5:])
    diets = frozenset(diet for tag in tags for diet in _RULES_OUT.get(tag, ()))
    return Term(pull, tuple(nutrients), tags.intersection(ALLERGENS), diets, "style" in tags)


def _food_term(food: Food) -> Term:
    fat, saturates, sugars, sodium = (food.nutrients[NUTRIENTS.index(n)] / food.swell for n in DISH_NUTRIENTS)
    pull = _PULL.get(food.group, _SMALL_PULL)
    if sodium > _CONDIMENT_MG:
        pull = min(pull, 0.05)
    if food.group in _SEASONED_GROUPS:
        sodium = max(sodium, _SEASONED_MG)
    nutrients: tuple[float, ...] = (fat, saturates, sugars, sodium)
    if any(map(isnan, nutrients)):
        pull, nutrients = 0.0, (0.0,) * len(nutrients)
    return Term(pull, nutrients, food.allergens or frozenset(), food.breaks_diets or frozenset())
