"""The foods that make a dish what it is: its main protein and its key ingredients."""

from functools import lru_cache

from platewise.foods.food import Food
from platewise.foods.vocabulary import NUTRIENTS
from platewise.ingredients.qualifiers import FLESH_GROUPS
from platewise.ingredients.results import Analysis
from platewise.ingredients.traits.words import words
from platewise.recipes.kinds import PROTEINS

_PROTEIN = NUTRIENTS.index("protein_g")
#: A serving needs this much protein from a kind of food for that to be its main one.
_LEAST_PROTEIN_G = 3.0
#: People call chicken under a lot of cheese a chicken dish.
_FLESH_WEIGHT = 2.5
_CURED_FROM = dict(
    zip(
        words("turkey chicken duck beef pastrami bresaola lamb merguez venison"),
        ["poultry"] * 3 + ["beef"] * 3 + ["lamb"] * 2 + ["game"],
        strict=True,
    )
)

_KEY_INGREDIENTS = 5
_BACKGROUND_GROUPS = frozenset({"water", "salt", "oil", "fat", "stock", "spice", "herb", "vinegar", "other"})


def weighed_foods(analysis: Analysis) -> dict[Food, float]:
    """Return the grams in a serving of each food that is not optional; 0 where it is not weighed."""
    grams = analysis.food_grams
    return {
        part.food: grams.get(part.food.index, 0.0)
        for line in analysis.lines
        if not line.optional
        for part in line.parts
    }


def main_protein(foods: dict[Food, float]) -> str:
    """Return one of `PROTEINS`."""
    supplied: dict[str, float] = {}
    for food, grams in foods.items():
        kind = _cured_from(food.name) if food.group == "processed_meat" else food.group
        if kind in PROTEINS and (protein := grams * food.nutrients[_PROTEIN] / 100) > 0:
            weight = _FLESH_WEIGHT if food.group in FLESH_GROUPS else 1
            supplied[kind] = supplied.get(kind, 0.0) + weight * protein
    best = max(supplied, key=supplied.__getitem__, default=None)
    return best if best and supplied[best] >= _LEAST_PROTEIN_G else "none"


@lru_cache(maxsize=1024)
def _cured_from(name: str) -> str:
    return next((_CURED_FROM[word] for word in words(name) if word in _CURED_FROM), "pork")


def key_ingredients(title: str, foods: dict[Food, float]) -> tuple[str, ...]:
    """Return up to five `Food.name`s: first those that the title names, then the heaviest."""
    title_words = set(words(title))
    ranked = []
    for food, grams in foods.items():
        named = food.group != "stock" and not title_words.isdisjoint(_name_words(food.name))
        if named or not (food.staple or food.group in _BACKGROUND_GROUPS):
            ranked.append((not named, -grams, food.name))
    return tuple(name for _, _, name in sorted(ranked)[:_KEY_INGREDIENTS])


_VAGUE_WORDS = frozenset(words("and of sauce white black red green brown sweet hot dried fresh baked ground"))


@lru_cache(maxsize=1 << 14)
def _name_words(name: str) -> frozenset[str]:
    return frozenset(words(name.partition(",")[0])) - _VAGUE_WORDS
