"""A dish's nutrients as a weighted mean over the terms that name it.

    nutrient = sum(weight * term's nutrient) / sum(weight),    weight = term's pull * role's weight

scripts/train_dishes.py fits the roles' weights, and factors on each term's figures, to chain menus.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from platewise.dining.dishes.mentions import Mention, claimed_diets, mentions
from platewise.dining.dishes.terms import DATA, DISH_NUTRIENTS, words
from platewise.foods.vocabulary import ALLERGENS, DIETS
from platewise.health.amounts import SALT_G_PER_SODIUM_MG
from platewise.health.fsa import FAT, SALT, SATURATES, SUGARS, Lights, fsa_points

_UNCHANGED = (1.0,) * (1 + len(DISH_NUTRIENTS))


@dataclass(frozen=True, slots=True)
class Fitted:
    #: In the order of `Role`.
    roles: Sequence[float]
    #: For a term: a factor on its pull, then one on each nutrient.
    factors: Mapping[str, Sequence[float]]


@dataclass(frozen=True, slots=True)
class DishEstimate:
    """Every field is an estimate. The first three are `None` if no word names a known dish or food."""

    per_100g: dict[str, float] | None
    fsa: int | None
    lights: Lights | None
    #: An allergen that is not listed may still be present.
    likely_allergens: tuple[str, ...]
    #: Diets that the dish probably does not suit. It may not suit the others either.
    unlikely_diets: tuple[str, ...]
    #: Diets that its name claims.
    claimed_diets: tuple[str, ...]


def estimate_dish(name: str, description: str = "", fitted: Fitted | None = None) -> DishEstimate:
    named = words(name)
    found = mentions(named, words(description))
    claimed = claimed_diets(named)
    allergens = {allergen for mention in found for allergen in mention.term.allergens}
    broken = {diet for mention in found for diet in mention.term.breaks_diets} - claimed
    hints = (
        tuple(allergen for allergen in ALLERGENS if allergen in allergens),
        tuple(diet for diet in DIETS if diet in broken),
        tuple(diet for diet in DIETS if diet in claimed),
    )
    if not names_food(found):
        return DishEstimate(None, None, None, *hints)
    fat, saturates, sugars, sodium = _nutrients(found, fitted or _shipped())
    fat, saturates, sugars, sodium = (
        round(fat, 1),
        round(min(saturates, fat), 1),
        round(sugars, 1),
        round(sodium, 0),
    )
    lights = Lights(
        FAT.light(fat, 100),
        SATURATES.light(saturates, 100),
        SUGARS.light(sugars, 100),
        SALT.light(sodium * SALT_G_PER_SODIUM_MG, 100),
    )
    per_100g = dict(zip(DISH_NUTRIENTS, (fat, saturates, sugars, sodium), strict=True))
    return DishEstimate(per_100g, int(fsa_points(fat, saturates, sugars, sodium)), lights, *hints)


def names_food(found: Sequence[Mention]) -> bool:
    return any(mention.term.pull and not mention.term.style for mention in found)


def _nutrients(found: Sequence[Mention], fitted: Fitted) -> list[float]:
    total, sums = 0.0, [0.0] * len(DISH_NUTRIENTS)
    for mention in found:
        pull, *factors = fitted.factors.get(mention.name, _UNCHANGED)
        weight = mention.term.pull * pull * fitted.roles[mention.role]
        total += weight
        sums = [s + weight * n * f for s, n, f in zip(sums, mention.term.nutrients, factors, strict=True)]
    return [amount / total for amount in sums]


@cache
def _shipped() -> Fitted:
    return Fitted(**json.loads((DATA / "fitted.json").read_bytes()))
