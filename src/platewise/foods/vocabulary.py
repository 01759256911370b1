"""The fixed words of the food table. Their order is the order of array columns and of bits in masks."""

from collections.abc import Iterable

NUTRIENTS = (
    "kcal",
    "protein_g",
    "fat_g",
    "saturates_g",
    "carbohydrate_g",
    "sugars_g",
    "fibre_g",
    "sodium_mg",
)
#: What is known of a serving: its weight, then its nutrients.
AMOUNTS = ("grams", *NUTRIENTS)

TIERS = ("top1", "top2", "middle", "bottom")

STATES = ("raw", "dry", "cooked", "canned", "drained", "ready")

ALLERGENS = (
    "gluten",
    "crustacean",
    "egg",
    "fish",
    "peanut",
    "soy",
    "milk",
    "tree_nut",
    "celery",
    "mustard",
    "sesame",
    "sulphite",
    "lupin",
    "mollusc",
)
DIETS = ("pescatarian", "vegetarian", "vegan", "no-pork", "no-alcohol")

GROUPS = (
    "vegetable",
    "potato",
    "pulse",
    "soy",
    "fruit",
    "grain",
    "pasta",
    "rice",
    "bread",
    "flour",
    "nut",
    "seed",
    "milk",
    "cheese",
    "cream",
    "egg",
    "beef",
    "pork",
    "lamb",
    "game",
    "processed_meat",
    "poultry",
    "fish",
    "shellfish",
    "oil",
    "fat",
    "sugar",
    "sweet",
    "herb",
    "spice",
    "salt",
    "sauce",
    "stock",
    "vinegar",
    "alcohol",
    "drink",
    "water",
    "other",
)
RED_MEAT_GROUPS = frozenset({"beef", "pork", "lamb", "game", "processed_meat"})
#: A group's usual tier. Groups that are missing here stay outside the pyramid.
GROUP_TIERS = {
    **dict.fromkeys((*sorted(RED_MEAT_GROUPS), "cream", "fat", "sugar", "sweet"), "top1"),
    **dict.fromkeys(("poultry", "fish", "shellfish", "egg", "cheese", "oil"), "top2"),
    **dict.fromkeys(("fruit", "milk", "grain", "pasta", "rice", "bread", "flour", "nut", "seed"), "middle"),
    **dict.fromkeys(("vegetable", "potato", "pulse", "soy", "herb"), "bottom"),
}

#: In the order of a walk through a shop.
AISLES = (
    "fruit and vegetables",
    "bakery",
    "meat and fish",
    "dairy and eggs",
    "chilled",
    "tins and jars",
    "pasta, rice and pulses",
    "oils and sauces",
    "herbs and spices",
    "baking",
    "nuts, snacks and cereals",
    "drinks",
    "frozen",
    "other",
)


def to_mask(names: Iterable[str], vocabulary: tuple[str, ...]) -> int:
    return sum(1 << vocabulary.index(name) for name in set(names))


def from_mask(mask: int, vocabulary: tuple[str, ...]) -> list[str]:
    return [name for bit, name in enumerate(vocabulary) if mask >> bit & 1]
