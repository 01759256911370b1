"""A dish's nutrients as a weighted mean over the terms that name it.

    nutrient = sum(weight * term's nutrient) / sum(weight),    weight = term's pull * role's weight

scripts/train_dishes.py fits the roles' weights, and a factor on each term's pull, to chain menus.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from math import log
from statistics import NormalDist, fmean

from platewise.dining.dishes.mentions import Mention, claimed_diets, mentions
from platewise.dining.dishes.terms import DATA, DISH_NUTRIENTS, words
from platewise.foods.vocabulary import ALLERGENS, DIETS
from platewise.health.amounts import SALT_G_PER_SODIUM_MG
from platewise.health.fsa import FAT, SALT, SATURATES, SUGARS, Lights

#: Errors are measured in log(nutrient + offset), so that traces far below the green limits do not matter.
OFFSETS = (3.0, 1.5, 5.0, 120.0)


@dataclass(frozen=True, slots=True)
class Fitted:
    #: The standard deviation of the errors.
    spread: float
    #: In the order of `Role`.
    roles: Sequence[float]
    #: A factor on the pull of each term that the menus had.
    factors: Mapping[str, float]


@dataclass(frozen=True, slots=True)
class DishEstimate:
    """Every field is an estimate. The first three are `None` if no word names a known dish or food."""

    per_100g: dict[str, float] | None
    #: Allows for error, so it can differ from the sum of the lights.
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
    fitted = fitted or _shipped()
    fat, saturates, sugars, sodium = _nutrients(found, fitted)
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
    return DishEstimate(per_100g, _expected_fsa(list(per_100g.values()), fitted.spread), lights, *hints)


def names_food(found: Sequence[Mention]) -> bool:
    return any(mention.term.pull and not mention.term.style for mention in found)


def _nutrients(found: Sequence[Mention], fitted: Fitted) -> list[float]:
    weights = [m.term.pull * fitted.factors.get(m.name, 1) * fitted.roles[m.role] for m in found]
    return [fmean(amounts, weights) for amounts in zip(*(m.term.nutrients for m in found), strict=True)]


def _expected_fsa(nutrients: Sequence[float], spread: float) -> int:
    """Four points plus the chance of passing each limit: just under three limits is likely over one."""
    points = 4.0
    grams_per_unit = (1, 1, 1, SALT_G_PER_SODIUM_MG)
    for amount, offset, limits, unit in zip(
        nutrients, OFFSETS, (FAT, SATURATES, SUGARS, SALT), grams_per_unit, strict=True
    ):
        truth = NormalDist(log(amount + offset), spread)
        points += sum(1 - truth.cdf(log(limit / unit + offset)) for limit in (limits.green, limits.red))
    return round(points)


@cache
def _shipped() -> Fitted:
    return Fitted(**json.loads((DATA / "fitted.json").read_bytes()))
