"""What a diner is told of a dish, from its recipe if there is one and otherwise from its words."""

from dataclasses import dataclass
from functools import lru_cache
from math import isfinite
from typing import Any

from platewise.catalog.profile import Profile
from platewise.dining.dishes.estimate import DishEstimate, estimate_dish
from platewise.dining.dishes.mentions import mentions
from platewise.dining.dishes.terms import DISH_NUTRIENTS, DRINK_PULL, words
from platewise.dining.places import LISTED_DIETS, Dish
from platewise.foods.vocabulary import ALLERGENS

#: The highest FSA score, on the scale from 4 to 12, that counts as a healthier dish.
HEALTHIER_FSA = 6


@dataclass(frozen=True, slots=True)
class DishFacts:
    """Any dish may hold allergens that neither list names."""

    estimated: bool
    fsa: int | None
    per_100g: dict[str, float | None] | None
    lights: dict[str, str | None] | None
    #: Declared by the restaurant, or found in its recipe.
    allergens: tuple[str, ...]
    likely_allergens: tuple[str, ...]
    #: As the restaurant declares, or as the dish's name claims.
    diets: tuple[str, ...]
    drink: bool


def dish_facts(dish: Dish) -> DishFacts:
    guess, drink = _estimate(dish.name, dish.description)
    recipe = dish.recipe or {}
    known = {*dish.allergens, *recipe.get("allergens", ())}
    # A recipe may leave out the garnish that the description names.
    hinted = _estimate("", dish.description)[0] if recipe.get("exact") else guess
    likely = set(hinted.likely_allergens) - known
    diets = {*dish.diets, *guess.claimed_diets}
    if "vegan" in diets:
        diets.add("vegetarian")
    diets -= {*recipe.get("breaks_diets", ()), *(["gluten-free"] if "gluten" in known else [])}
    figures: Any = recipe or {
        "fsa": guess.fsa,
        "per_100g": guess.per_100g,
        "lights": guess.lights and guess.lights._asdict(),
    }
    return DishFacts(
        not recipe,
        figures["fsa"],
        figures["per_100g"],
        figures["lights"],
        tuple(allergen for allergen in ALLERGENS if allergen in known),
        tuple(allergen for allergen in ALLERGENS if allergen in likely),
        tuple(diet for diet in LISTED_DIETS if diet in diets),
        drink,
    )


def recipe_facts(profile: Profile) -> dict[str, Any]:
    """What a dish keeps of its recipe. Only the restaurant's managers see the ingredients."""
    amounts = profile.serving.per_100g()._asdict()
    return {
        "ingredients": [line.text for line in profile.analysis.lines],
        "servings": profile.analysis.servings,
        "fsa": profile.scores.fsa,
        "per_100g": {n: round(amounts[n], 1) if isfinite(amounts[n]) else None for n in DISH_NUTRIENTS},
        "lights": profile.scores.lights._asdict(),
        "allergens": profile.allergens,
        "breaks_diets": list(profile.analysis.breaks_diets),
        "exact": profile.analysis.exact,
    }


@lru_cache(maxsize=1 << 14)
def _estimate(name: str, description: str) -> tuple[DishEstimate, bool]:
    drink = any(mention.term.pull >= DRINK_PULL for mention in mentions(words(name), []))
    return estimate_dish(name, description), drink
