"""A plan's pyramid shares and nutrients against their targets, with its sides and leftovers."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from platewise.catalog.catalog import Catalog
from platewise.foods.vocabulary import AMOUNTS, TIERS
from platewise.health.pyramid import DINNER, pyramid_score
from platewise.planning.dishes import Dishes
from platewise.planning.meals import Meal
from platewise.planning.needs import TARGETS

#: How far from an "about" target still meets it.
_LEEWAY = 0.15

#: From the foot of the pyramid up.
TIER_NAMES = {
    "bottom": "Vegetables, potatoes, pulses",
    "middle": "Grains, fruit, milk",
    "top2": "Fish, poultry, eggs, cheese, oil",
    "top1": "Red meat, butter, sugar",
}
#: Each nutrient's name, unit, and the factor to that unit.
_NUTRIENTS = {
    "kcal": ("Energy", "kcal", 1),
    "sodium_mg": ("Salt", "g", 0.0025),
    "saturates_g": ("Saturates", "g", 1),
    "sugars_g": ("Sugars", "g", 1),
    "fibre_g": ("Fibre", "g", 1),
    "protein_g": ("Protein", "g", 1),
}


@dataclass(frozen=True)
class TierShare:
    tier: str
    share: float
    target: float


@dataclass(frozen=True)
class NutrientLevel:
    nutrient: str
    #: The mean over the meals, for one adult portion. `None` if any dish leaves it unknown.
    amount: float | None
    target: float
    #: "about", "at most" or "at least".
    aim: str
    met: bool | None

    def in_words(self) -> tuple[str, str, str]:
        """Return the name, the amount and the target: "Salt", "1.6 g" and "at most 1.8 g"."""
        name, unit, factor = _NUTRIENTS[self.nutrient]
        places = 0 if unit == "kcal" else 1
        amount = "?" if self.amount is None else f"{self.amount * factor:.{places}f} {unit}"
        return name, amount, f"{self.aim} {self.target * factor:.{places}f} {unit}"


@dataclass(frozen=True)
class Balance:
    pyramid_score: float
    pyramid: list[TierShare]
    nutrients: list[NutrientLevel]


def balance(catalog: Catalog, meals: Sequence[Meal]) -> Balance | None:
    eaten = [meal for meal in meals if meal.at_home and meal.recipe_key is not None]
    mains = catalog.positions([meal.recipe_key or -1 for meal in eaten])
    sides = catalog.positions([meal.side_key or -1 for meal in eaten])
    mains, sides = mains[mains >= 0], sides[(mains >= 0) & (sides >= 0)]
    if not len(mains):
        return None
    rows = np.concatenate([mains, sides])
    portions = np.concatenate([Dishes.of(catalog).portion[mains], np.ones(len(sides))])
    grams = portions @ np.nan_to_num(catalog.pyramid_g[rows])
    means = portions @ catalog.per_serving[rows] / len(mains)
    shares = (grams / (grams.sum() or 1)).tolist()
    return Balance(
        float(pyramid_score(grams)),
        [TierShare(*tier) for tier in zip(TIERS, shares, DINNER, strict=True)],
        [_level(name, float(means[AMOUNTS.index(name)]), *target) for name, target in TARGETS.items()],
    )


def _level(nutrient: str, amount: float, target: float, aim: str) -> NutrientLevel:
    if np.isnan(amount):
        return NutrientLevel(nutrient, None, target, aim, None)
    met = {
        "about": abs(amount / target - 1) <= _LEEWAY,
        "at most": amount <= target,
        "at least": amount >= target,
    }
    return NutrientLevel(nutrient, round(amount, 1), target, aim, met[aim])
